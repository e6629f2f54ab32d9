"""Charts drawn on the server as SVG: they follow the theme, need no script, and download."""

from negolab.charts.bars import bar_chart
from negolab.charts.figure import Chart
from negolab.charts.heat import heat_chart
from negolab.charts.intervals import interval_chart
from negolab.charts.plots import Point, line_chart, scatter_chart

__all__ = [
    "Chart",
    "Point",
    "bar_chart",
    "heat_chart",
    "interval_chart",
    "line_chart",
    "scatter_chart",
]
