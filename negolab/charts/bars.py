"""Horizontal bars, which leave room for long label names."""

import textwrap
from collections.abc import Mapping, Sequence

from negolab.charts import figure
from negolab.charts.figure import INK, WIDTH, Chart

_BAR, _GAP, _LINE, _NAME_LENGTH = 18, 8, 13, 28

Bounds = tuple[float, float]


def bar_chart(
    title: str,
    categories: Sequence[str],
    series: Mapping[str, Sequence[float | None]],
    *,
    percent: bool = False,
    target: float | None = None,
    target_name: str = "target",
    intervals: Mapping[str, Sequence[Bounds | None]] | None = None,
    scale: Bounds | None = None,
) -> Chart:
    """One bar for each category and series. With `percent`, values are shares of 1.

    `intervals` gives a series its error bars. `scale` is the least and the most that a value can
    be: the axis covers it, and error bars are cut there in the picture, though not in its table.
    """
    intervals = intervals or {}
    names = [_lines(category, len(series)) for category in categories]
    known = [value for values in series.values() for value in values if value is not None]
    known += scale or [end for spans in intervals.values() for span in spans for end in span or ()]
    low, high = min([0, *known]), max([0, target or 0, *known])
    least, most = scale or (low, high)
    margin = 18 + max((len(line) for name in names for line in name), default=0) * figure.CHARACTER

    def x_of(value: float) -> float:
        return margin + (value - low) / ((high - low) or 1) * (WIDTH - margin - 56)

    # Paler bars let the error bars show through.
    look = ' opacity=".65"' if intervals else ""
    parts, top = figure.legend(list(series), look)
    y = top + _GAP / 2
    for row, name in enumerate(names):
        first = y + (len(series) * _BAR - (len(name) - 1) * _LINE) / 2 + 3
        parts += [figure.text(margin - 8, first + n * _LINE, s, "end") for n, s in enumerate(name)]
        for index, (key, values) in enumerate(series.items()):
            value = values[row]
            left, right = sorted((x_of(0), x_of(value or 0)))
            box = f'x="{left:.1f}" y="{y}" width="{right - left:.1f}" height="16" rx="2"'
            parts.append(figure.in_colour(index, f"<rect {box}{look}/>"))
            if key in intervals and (span := intervals[key][row]):
                start, end = x_of(max(span[0], least)), x_of(min(span[1], most))
                parts.append(_error_bar(start, end, y + 8))
                right = max(right, end)
            label = "–" if value is None else figure.number(value, percent=percent)
            parts.append(figure.text(right + 5, y + 12, label))
            y += _BAR
        y += _GAP
    parts.append(figure.line(x_of(0), top, x_of(0), y))
    if target is not None:
        caption = f"{target_name} {figure.number(target, percent=percent)}"
        parts.append(figure.line(x_of(target), top, x_of(target), y, target=True))
        parts.append(
            figure.text(min(x_of(target), WIDTH - 60), y + 13, caption, "middle", axis=True)
        )
        y += 18
    if scale:
        parts.append(figure.line(x_of(least), y, x_of(most), y))
        for end in scale:
            mark = figure.number(end, percent=percent)
            parts.append(figure.text(x_of(end), y + 14, mark, "middle", axis=True))
        y += 20
    return Chart(title, figure.picture(title, y, parts), *_table(categories, series, intervals))


def _lines(name: str, bars: int) -> list[str]:
    """Beside two bars or more, a long name has room for three lines."""
    if bars < 2:
        return [figure.shorten(name, _NAME_LENGTH)]
    return textwrap.wrap(name, _NAME_LENGTH, max_lines=3, placeholder="…")


def _error_bar(start: float, end: float, y: float) -> str:
    path = f"M{start:.1f} {y - 4}v8m0 -4H{end:.1f}m0 -4v8"
    return f'<path class="error-bar" d="{path}" fill="none" stroke="{INK}" stroke-width="1.3"/>'


def _table(
    categories: Sequence[str],
    series: Mapping[str, Sequence[float | None]],
    intervals: Mapping[str, Sequence[Bounds | None]],
) -> tuple[list[str], list[list[object]]]:
    columns: list[tuple[str, Sequence[float | None]]] = []
    for key, values in series.items():
        columns.append((key, values))
        if key in intervals:
            for side, name in enumerate(("low", "high")):
                columns.append((f"{key} {name}", [s[side] if s else None for s in intervals[key]]))
    rows: list[list[object]] = [
        [category, *(None if (v := values[row]) is None else round(v, 4) for _, values in columns)]
        for row, category in enumerate(categories)
    ]
    return ["Category", *(name for name, _ in columns)], rows
