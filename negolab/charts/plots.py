"""Lines and points on two numeric axes."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from negolab.charts import figure
from negolab.charts.figure import WIDTH, Chart

_LEFT, _RIGHT, _HEIGHT = 52, 20, 250


class Point(NamedTuple):
    """`low` and `high` bound the interval around `y`, where there is one."""

    x: float
    y: float
    low: float | None = None
    high: float | None = None


Series = Mapping[str, Sequence[Point | tuple[float, float]]]


@dataclass(frozen=True)
class _Axis:
    ticks: list[float]
    start: float
    end: float

    def at(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def line_chart(
    title: str, series: Series, *, x_label: str, y_label: str, dashed: Sequence[str] = ()
) -> Chart:
    """A line for each series, with a band where its points have intervals. Some may be `dashed`."""

    def draw(name: str, points: Sequence[Point], x: _Axis, y: _Axis) -> str:
        bounded = [(p.x, p.low, p.high) for p in points if p.low is not None and p.high is not None]
        edge = [(at, low) for at, low, _ in bounded] + [(at, up) for at, _, up in bounded[::-1]]
        band = " ".join(f"{x.at(at)},{y.at(value)}" for at, value in edge)
        dots = _dots(points, x, y, 'r="3"') if len(points) <= 40 else ""
        path = _path(points, x, y)
        path = f'<g stroke-dasharray="6 4">{path}</g>' if name in dashed else path
        return f'<polygon points="{band}" opacity=".18"/>{path}{dots}'

    return _plot(title, series, x_label, y_label, draw)


def scatter_chart(
    title: str,
    series: Series,
    *,
    x_label: str,
    y_label: str,
    joined: Sequence[str] = (),
    faint: Sequence[str] = (),
) -> Chart:
    """Points, later series on top. Name series to have them `joined` by a line, or `faint`."""

    def draw(name: str, points: Sequence[Point], x: _Axis, y: _Axis) -> str:
        if name in joined:
            return _path(points, x, y) + _dots(points, x, y, 'r="3"')
        return _dots(
            points, x, y, 'r="1.8" opacity=".3"' if name in faint else 'r="5" opacity=".8"'
        )

    return _plot(title, series, x_label, y_label, draw)


def _dots(points: Sequence[Point], x: _Axis, y: _Axis, look: str) -> str:
    places = dict.fromkeys((x.at(point.x), y.at(point.y)) for point in points)
    return "".join(f'<circle cx="{cx}" cy="{cy}" {look}/>' for cx, cy in places)


def _path(points: Sequence[Point], x: _Axis, y: _Axis) -> str:
    places = " ".join(f"{x.at(point.x)},{y.at(point.y)}" for point in points)
    return f'<polyline points="{places}" fill="none" stroke="currentColor" stroke-width="2"/>'


def _ticks(values: Sequence[float], least_step: float = 0) -> list[float]:
    """About five round numbers that span the values."""
    low, high = min(values, default=0), max(values, default=1)
    if math.isclose(low, high) and 0 <= low <= 1:
        # One share or score, on its natural scale.
        low, high = 0, 1
    elif math.isclose(low, high):
        low, high = (max(0, low - 1) if low >= 0 else low - 1), high + 1
    rough = (high - low) / 5
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough)
    step = max(step, least_step)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _plot(
    title: str,
    given: Series,
    x_label: str,
    y_label: str,
    draw: Callable[[str, Sequence[Point], _Axis, _Axis], str],
) -> Chart:
    series = {name: [Point(*point) for point in points] for name, points in given.items()}
    every = [point for points in series.values() for point in points]
    parts, top = figure.legend(list(series))
    top += 26
    bottom = top + _HEIGHT
    whole = bool(every) and all(float(point.x).is_integer() for point in every)
    x = _Axis(_ticks([point.x for point in every], least_step=int(whole)), _LEFT, WIDTH - _RIGHT)
    y = _Axis(_ticks([v for point in every for v in point[1:] if v is not None]), bottom, top)
    for tick in y.ticks:
        parts.append(figure.line(x.start, y.at(tick), x.end, y.at(tick)))
        parts.append(figure.text(_LEFT - 6, y.at(tick) + 4, figure.number(tick), "end", axis=True))
    for tick in x.ticks:
        parts.append(figure.text(x.at(tick), bottom + 17, figure.number(tick), "middle", axis=True))
    parts.append(figure.text(0, top - 13, y_label))
    parts.append(figure.text((x.start + x.end) / 2, bottom + 36, x_label, "middle"))
    for index, (name, points) in enumerate(series.items()):
        parts.append(figure.in_colour(index, draw(name, points, x, y)))

    columns = 4 if any(point.low is not None for point in every) else 2
    rows = [
        [name, *(None if value is None else round(value, 4) for value in point[:columns])]
        for name, points in series.items()
        for point in points
    ]
    header = ["Series", x_label, y_label, "Low", "High"][: columns + 1]
    return Chart(title, figure.picture(title, bottom + 42, parts), header, rows)
