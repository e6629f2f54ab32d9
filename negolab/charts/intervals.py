"""Estimates as dots, each with a line over its interval."""

import math
from collections.abc import Sequence

from negolab.charts import figure
from negolab.charts.figure import WIDTH, Chart

_ROW, _NAME_LENGTH = 26, 32

Interval = tuple[str, float | None, float | None, float | None]


def interval_chart(
    title: str,
    rows: Sequence[Interval],
    *,
    span: tuple[float, float] = (0, 1),
    target: float | None = None,
) -> Chart:
    """A row is a name, a value, and its interval's ends. The axis covers at least `span`."""
    names = [figure.shorten(row[0], _NAME_LENGTH) for row in rows]
    known = [*span, *(value for row in rows for value in row[1:] if value is not None)]
    step = (span[1] - span[0]) / 5
    step *= math.ceil((max(known) - min(known)) / step / 7)
    first, last = math.floor(min(known) / step + 1e-9), math.ceil(max(known) / step - 1e-9)
    margin, bottom = 16 + max(map(len, names), default=0) * figure.CHARACTER, len(rows) * _ROW

    def x_of(value: float) -> float:
        return margin + (value / step - first) / (last - first) * (WIDTH - margin - 52)

    parts = []
    for tick in (n * step for n in range(first, last + 1)):
        parts.append(figure.line(x_of(tick), 0, x_of(tick), bottom))
        parts.append(figure.text(x_of(tick), bottom + 15, figure.number(tick), "middle", axis=True))
    if target is not None:
        parts.append(figure.line(x_of(target), 0, x_of(target), bottom, target=True))
    for index, (name, (_, value, low, high)) in enumerate(zip(names, rows, strict=True)):
        y = (index + 0.5) * _ROW
        parts.append(figure.text(margin - 12, y + 4, name, "end"))
        if value is None:
            parts.append(figure.text(WIDTH, y + 4, "undefined", "end", axis=True))
            continue
        shapes = f'<circle cx="{x_of(value):.1f}" cy="{y}" r="4.5"/>'
        if low is not None and high is not None:
            width = x_of(high) - x_of(low)
            shapes += f'<rect x="{x_of(low):.1f}" y="{y - 1}" width="{width:.1f}" height="2"/>'
        parts += [figure.in_colour(0, shapes), figure.text(WIDTH, y + 4, f"{value:z.3f}", "end")]
    table = [[row[0], *(None if v is None else round(v, 4) for v in row[1:])] for row in rows]
    picture = figure.picture(title, bottom + 22, parts)
    return Chart(title, picture, ["Name", "Value", "Low", "High"], table)
