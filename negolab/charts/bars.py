"""Horizontal bars, which leave room for long label names."""

from collections.abc import Mapping, Sequence

from negolab.charts import figure
from negolab.charts.figure import WIDTH, Chart

_BAR, _GAP, _NAME_LENGTH = 18, 8, 28


def bar_chart(
    title: str,
    categories: Sequence[str],
    series: Mapping[str, Sequence[float | None]],
    *,
    percent: bool = False,
    target: float | None = None,
    target_name: str = "target",
) -> Chart:
    """One bar for each category and series. With `percent`, values are shares of 1."""
    names = [figure.shorten(category, _NAME_LENGTH) for category in categories]
    known = [value for values in series.values() for value in values if value is not None]
    low, high = min([0, *known]), max([0, target or 0, *known])
    margin = 18 + max(map(len, names), default=0) * figure.CHARACTER

    def x_of(value: float) -> float:
        return margin + (value - low) / ((high - low) or 1) * (WIDTH - margin - 56)

    parts, top = figure.legend(list(series))
    y = top + _GAP / 2
    for row, name in enumerate(names):
        parts.append(figure.text(margin - 8, y + len(series) * _BAR / 2 + 3, name, "end"))
        for index, values in enumerate(series.values()):
            value = values[row]
            left, right = sorted((x_of(0), x_of(value or 0)))
            bar = f'<rect x="{left:.1f}" y="{y}" width="{right - left:.1f}" height="16" rx="2"/>'
            label = "–" if value is None else figure.number(value, percent=percent)
            parts += [figure.in_colour(index, bar), figure.text(right + 5, y + 12, label)]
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
    rows = [
        [
            category,
            *(None if (v := values[row]) is None else round(v, 4) for values in series.values()),
        ]
        for row, category in enumerate(categories)
    ]
    return Chart(title, figure.picture(title, y, parts), ["Category", *series], rows)
