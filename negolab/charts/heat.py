"""A square table of counts, shaded by size."""

import math
from collections.abc import Sequence

from negolab.charts import figure
from negolab.charts.figure import WIDTH, Chart

_NAME_LENGTH, _WIDEST_CELL = 22, 56


def shade(count: int, largest: int) -> float:
    """From 0 to 1. The root keeps small cells visible beside a heavy diagonal."""
    return math.sqrt(count / largest) if count else 0.0


def heat_chart(title: str, labels: Sequence[str], counts: Sequence[Sequence[int]]) -> Chart:
    names = [figure.shorten(label, _NAME_LENGTH) for label in labels]
    margin = 10 + max(map(len, names), default=0) * figure.CHARACTER
    size = min(_WIDEST_CELL, (WIDTH - margin) / max(1, len(names)))
    largest = max((count for row in counts for count in row), default=0)
    parts, numbers = [], []
    for row, name in enumerate(names):
        middle = margin + (row + 0.5) * size
        parts.append(figure.text(margin - 6, middle + 4, name, "end"))
        upright = figure.text(6 - margin, middle + 4, name)
        parts.append(f'<g transform="rotate(-90)">{upright}</g>')
        for column, count in enumerate(counts[row]):
            x, y = margin + column * size, margin + row * size
            square = (
                f'<rect x="{x:.1f}" y="{y:.1f}" width="{size - 1:.1f}" height="{size - 1:.1f}" '
                f'opacity="{0.04 + 0.5 * shade(count, largest):.2f}"/>'
            )
            parts.append(figure.in_colour(0, square))
            if count:
                numbers.append(figure.text(x + size / 2, middle + size / 10, str(count), "middle"))
    letters = min(12, 1.5 * size / max(2, len(str(largest))))
    parts = [
        f'<g font-size="{min(12, size):.1f}">{"".join(parts)}</g>',
        f'<g font-size="{letters:.1f}">{"".join(numbers)}</g>',
    ]
    rows = [[label, *row] for label, row in zip(labels, counts, strict=True)]
    picture = figure.picture(title, margin + size * len(names), parts)
    return Chart(title, picture, ["Label", *labels], rows)
