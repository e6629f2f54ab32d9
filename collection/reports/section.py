"""One part of the report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from collection.reports.inference import Interval, summarise
from collection.reports.tables import Samples, Table
from negolab.charts import Chart, bar_chart


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    method: str
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()
    warnings: Sequence[str] = ()


def means_chart(
    title: str,
    measures: Mapping[str, Samples],
    *,
    percent: bool = False,
    scale: Interval | None = None,
) -> Chart:
    """The means, with the intervals of `means_table` as error bars."""
    conditions = next(iter(measures.values()))
    found = {c: [summarise(by[c]) for by in measures.values()] for c in conditions}
    return bar_chart(
        title,
        list(measures),
        {condition: [each.mean for each in row] for condition, row in found.items()},
        percent=percent,
        intervals={condition: [each.interval for each in row] for condition, row in found.items()},
        scale=(0, 1) if percent else scale,
    )
