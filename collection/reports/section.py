"""One part of the report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from collection.reports.tables import Samples, Table
from negolab.charts import Chart, bar_chart


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    method: str
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()
    warnings: Sequence[str] = ()


def means_chart(title: str, measures: Mapping[str, Samples], *, percent: bool = False) -> Chart:
    conditions = next(iter(measures.values()))
    series = {
        condition: [fmean(by[condition]) if by[condition] else None for by in measures.values()]
        for condition in conditions
    }
    return bar_chart(title, list(measures), series, percent=percent)
