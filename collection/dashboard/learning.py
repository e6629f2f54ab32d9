"""The learning curve beside the cost, the stopping rules, and what the bandit has found."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from agents.balance import total_variation
from agents.dialogue import MAIN_INTENTS
from collection.dashboard.cohorts import Cohort
from collection.dashboard.costs import cost_of
from collection.dashboard.intents import Tally
from collection.learning.learners import beliefs_of, latest_round
from collection.models import Learner, Round
from negolab.charts import Chart, bar_chart, line_chart

_ROUNDS_LISTED = 5


@dataclass(frozen=True, slots=True)
class Progress:
    """`quotas` has each label's count and its quota."""

    cost: Decimal
    currency: str
    budget: Decimal | None
    labels: int
    quotas: list[tuple[str, int, int]]
    chart: Chart | None
    rounds: list[Round]
    automatic_labels: bool

    @property
    def cost_of_100(self) -> Decimal | None:
        return 100 * self.cost / self.labels if self.labels and self.cost else None


def progress(cohort: Cohort, tally: Tally) -> Progress:
    design, counts = (
        next(iter(cohort.designs.values())),
        sum(tally.by_condition.values(), Counter[str]()),
    )
    own = Round.objects.filter(learner__study=cohort.study, learner__cohort=cohort.name)
    rounds = list(own.defer("gate", "ranker").select_related("learner", "reader").order_by("pk"))
    tested = [one for one in rounds if "macro_f1" in one.figures]
    curves: dict[str, dict[float, float]] = {}
    for one in tested:
        name = one.learner.condition + ("" if one.figures["by_people"] else ", automatic labels")
        curves.setdefault(name, {})[one.figures["learnt"]] = one.figures["macro_f1"]
    chart = line_chart(
        "Macro F1 of a new SVM on held-out dialogues",
        {name: sorted(points.items()) for name, points in curves.items()},
        x_label="Labelled messages learnt from",
        y_label="Macro F1",
    )
    return Progress(
        cost_of(cohort),
        design.pay.currency,
        design.stop.budget,
        counts.total(),
        [(quota.name, counts[quota.name], quota.count) for quota in design.stop.labels],
        chart if curves else None,
        rounds[::-1][:_ROUNDS_LISTED],
        any(not one.figures["by_people"] for one in tested),
    )


@dataclass(frozen=True, slots=True)
class Steering:
    """`moves` has for each move its answers' count, and the percentage of each intent."""

    condition: str
    chart: Chart
    variation: float
    intents: tuple[str, ...]
    moves: list[tuple[str, int, list[float]]]


def steering(cohort: Cohort) -> list[Steering]:
    found = []
    for learner in cohort.study.learners.filter(cohort=cohort.name).order_by("pk"):
        condition = cohort.conditions.get(learner.condition)
        if condition and condition.game == learner.game and condition.chat.agent.adaptive.enabled:
            found.append(_steering(learner, cohort))
    return found


def _steering(learner: Learner, cohort: Cohort) -> Steering:
    setup = cohort.conditions[learner.condition].chat.agent.adaptive
    beliefs = beliefs_of(learner, setup, latest_round(learner))
    series = {"Collected": _shares(beliefs.intents), "Target": _shares(beliefs.target)}
    moves = [
        (arm, sum(counts.get(i, 0) for i in MAIN_INTENTS), [100 * s for s in _shares(counts)])
        for arm, counts in sorted(beliefs.answers.items())
    ]
    return Steering(
        learner.condition,
        bar_chart("Share of each intent, and its target", MAIN_INTENTS, series, percent=True),
        total_variation(beliefs.intents, target=beliefs.target),
        MAIN_INTENTS,
        moves,
    )


def _shares(counts: Mapping[str, float]) -> list[float]:
    total = sum(counts.get(intent, 0) for intent in MAIN_INTENTS) or 1
    return [counts.get(intent, 0) / total for intent in MAIN_INTENTS]
