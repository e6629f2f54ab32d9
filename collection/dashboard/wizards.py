"""How long a study's steps waited for wizards, and how many ran without one."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass

from agents.estimates import percentile
from collection.dashboard.cohorts import Cohort
from collection.live.steps import NOBODY_ON_DUTY
from collection.models import Label, Step, Turn
from negolab.charts import Chart, bar_chart

_EDGES = (2, 5, 10, 20)
_BANDS = ("Under 2 s", "2 to 5 s", "5 to 10 s", "10 to 20 s", "20 s or more")


@dataclass(frozen=True, slots=True)
class Pace:
    """Seconds from a step's opening to its decision, which is what the worker waits."""

    wizard: str
    kind: str
    steps: int
    median: float | None
    p95: float | None


@dataclass(frozen=True, slots=True)
class WizardWork:
    """`unattended` steps ran by themselves because nobody was on duty."""

    chart: Chart | None
    paces: list[Pace]
    steps: int
    timed_out: int
    unattended: int


def wizard_work(cohort: Cohort) -> WizardWork | None:
    designs = cohort.designs.values()
    if not any(c.chat.wizard.needed for design in designs for c in design.conditions):
        return None
    chats = cohort.chats.values("pk")
    steps = Step.objects.filter(chat__in=chats)
    decided = steps.filter(status=Step.Status.DECIDED)
    waits: dict[tuple[str, str], list[float]] = defaultdict(list)
    for name, kind, opened, closed in decided.values_list(
        "wizard__username", "kind", "opened_at", "closed_at"
    ):
        waits[name or "A former member", kind].append(((closed or opened) - opened).total_seconds())
    paces = [
        Pace(name, kind, len(own), percentile(sorted(own), 50), percentile(sorted(own), 95))
        for (name, kind), own in sorted(waits.items())
    ]
    bands = Counter(bisect_right(_EDGES, wait) for own in waits.values() for wait in own)
    timed_out = steps.filter(status=Step.Status.TIMED_OUT).count()
    counts = [*(bands[band] for band in range(len(_BANDS))), timed_out]
    chart = bar_chart("Steps by response time", [*_BANDS, "Timed out"], {"Steps": counts})
    alone = {"dialogue__in": chats, "meta__instead_of_wizard": NOBODY_ON_DUTY}
    unattended = Label.objects.filter(**alone).count() + Turn.objects.filter(**alone).count()
    return WizardWork(chart if any(counts) else None, paces, sum(counts), timed_out, unattended)
