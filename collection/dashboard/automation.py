"""How many of the wizard's steps a study does by itself, how well, and the time that saves."""

from dataclasses import dataclass
from statistics import median
from typing import Any

from agents.estimates import wilson
from collection.dashboard.cohorts import Cohort
from collection.live.automation import CONFIDENT
from collection.live.steps import NOBODY_ON_DUTY
from collection.models import Label, Step, Turn

_TIMED_STEPS = 500


@dataclass(frozen=True, slots=True)
class Automated:
    """`seconds` is a wizard's median time for an audited step, or without any for all steps."""

    title: str
    asked: float
    automatic: int
    for_wizards: int
    audited: int
    right: int
    seconds: float | None

    @property
    def percent(self) -> float:
        return 100 * self.automatic / max(self.automatic + self.for_wizards, 1)

    @property
    def accuracy(self) -> tuple[float, float, float] | None:
        """In percent, with Wilson's 95% interval."""
        if not self.audited:
            return None
        low, high = wilson(self.right, self.audited)
        return 100 * self.right / self.audited, 100 * low, 100 * high

    @property
    def falls_short(self) -> bool:
        return self.accuracy is not None and self.accuracy[2] < self.asked

    @property
    def minutes_saved(self) -> float | None:
        return None if self.seconds is None else self.automatic * self.seconds / 60


def automation(cohort: Cohort) -> list[Automated]:
    wizards, found = [condition.chat.wizard for condition in cohort.conditions.values()], []
    if asked := [wizard.precision for wizard in wizards if wizard.automate]:
        names = [name for name, c in cohort.conditions.items() if c.chat.wizard.automate]
        found.append(_automated(cohort, names, Step.Kind.UNDERSTAND, min(asked)))
    if asked := [wizard.agreement for wizard in wizards if wizard.rank == "take_over"]:
        names = [name for name, c in cohort.conditions.items() if c.chat.wizard.rank == "take_over"]
        found.append(_automated(cohort, names, Step.Kind.CHOOSE, min(asked)))
    return found


def _automated(cohort: Cohort, conditions: list[str], kind: Step.Kind, asked: float) -> Automated:
    chats = cohort.chats.filter(dialogue__condition__in=conditions).values("pk")
    reads = kind == Step.Kind.UNDERSTAND
    records = (Label if reads else Turn).objects.filter(dialogue__in=chats)
    automatic, unattended = (
        records.filter(meta__instead_of_wizard=why).count() for why in (CONFIDENT, NOBODY_ON_DUTY)
    )
    steps = Step.objects.filter(chat__in=chats, kind=kind).exclude(status=Step.Status.SUPERSEDED)
    decided = steps.filter(status=Step.Status.DECIDED).order_by("-pk")
    audits = decided.filter(shown__has_key="audit")
    verdicts = [_agrees(*row, reads) for row in audits.values_list("shown", "chosen")]
    timed = (audits if verdicts else decided).values_list("opened_at", "claimed_at", "closed_at")
    times = [
        (closed - (claimed or opened)).total_seconds()
        for opened, claimed, closed in timed[:_TIMED_STEPS]
        if closed
    ]
    return Automated(
        "Reading messages" if reads else "Choosing replies",
        100 * asked,
        automatic,
        steps.count() + unattended,
        len(verdicts),
        sum(verdicts),
        median(times) if times else None,
    )


def _agrees(shown: Any, chosen: Any, reads: bool) -> bool:
    """The wizard gave the same intents, or picked the same strategy."""
    if reads:
        return {a["intent"] for a in shown["reading"]["acts"]} == {
            a["intent"] for a in chosen["acts"]
        }
    return bool(shown.get("earlier", [shown])[0]["wordings"][0]["group"] == chosen["strategy"])
