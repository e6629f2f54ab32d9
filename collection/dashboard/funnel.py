"""How far people got in each condition, and how their parts ended."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q

from collection.dashboard.cohorts import Cohort
from collection.models import Stage, WayOut
from negolab.charts import Chart, bar_chart

_STEPS = {
    "Consented": Q(consented_at__isnull=False),
    "Passed the instructions": Q(reached__has_key=Stage.WAITING.value),
    "Began a game": Q(reached__has_key=Stage.GAME.value),
    "Completed": Q(way_out=WayOut.COMPLETED),
}


@dataclass(frozen=True, slots=True)
class Funnel:
    """`columns` are the conditions, after "" for those who got none, if any did.

    `places` holds each condition's name, the places taken and its quota.
    """

    chart: Chart
    columns: list[str]
    ways_out: list[tuple[str, list[int]]]
    places: list[tuple[str, int, int | None]]


def funnel(cohort: Cohort) -> Funnel:
    names = list(cohort.conditions)
    counted = [Count("pk", filter=test) for test in (Q(holds_place=True), *_STEPS.values())]
    rows = cohort.participants.values_list("condition").annotate(
        **{f"count_{number}": count for number, count in enumerate(counted)}
    )
    counts = {name: [0] * len(counted) for name in names} | {name: rest for name, *rest in rows}
    series = {name: counts[name][1:] for name in names}

    ends = cohort.participants.values_list("way_out", "condition").annotate(Count("pk"))
    ended = Counter({(way_out, name): count for way_out, name, count in ends})
    columns = ["", *names] if "" in counts else names
    ways_out = [
        (str(label), [ended[way_out, name] for name in columns])
        for way_out, label in [("", "Not finished"), *WayOut.choices]
    ]
    return Funnel(
        bar_chart("People who reached each step", list(_STEPS), series),
        columns,
        [(label, row) for label, row in ways_out if any(row)],
        [(name, counts[name][0], cohort.conditions[name].quota) for name in names],
    )
