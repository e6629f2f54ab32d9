"""The outcome space of a domain as a chart. `domains/space.html` shows one as `space`."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from agents.dialogue import Terms
from agents.errors import InputError
from agents.games.domain import Domain
from agents.games.pareto import (
    Front,
    Scores,
    outcome_count,
    outcome_scores,
    pareto_front,
    scores_of,
)
from negolab.charts import Chart, scatter_chart

DRAWN_OUTCOMES = 1500
DRAWN_FRONT = 400
FRONT = "Pareto front"


@dataclass(frozen=True)
class OutcomeSpace:
    """`misfits` counts the deals whose terms the domain no longer has. `possible` says whether any
    deal is worth signing for both sides."""

    chart: Chart
    outcomes: int | None
    sampled: bool
    front: Front
    best_sum: float
    possible: bool
    deals: int
    optimal_deals: int
    misfits: int


def outcome_space(domain: Domain, deals: Mapping[str, Iterable[Terms]]) -> OutcomeSpace:
    """The space under the first scorecard of each role. Each key of `deals` names a series."""
    front, count = pareto_front(domain), outcome_count(domain.issues)
    scored = {name: [_scores(domain, terms) for terms in each] for name, each in deals.items()}
    series = {name: [pair for pair in pairs if pair] for name, pairs in scored.items()}
    reached = [pair for pairs in series.values() for pair in pairs]
    sampled = count is None or count > DRAWN_OUTCOMES
    cloud = "Sample of outcomes" if sampled else "All outcomes"
    step = len(front.points) // DRAWN_FRONT + 1
    chart = scatter_chart(
        f"Outcomes of {domain.name}",
        {
            FRONT: list(dict.fromkeys([*front.points[::step], front.points[-1]])),
            cloud: outcome_scores(domain, DRAWN_OUTCOMES, random.Random(0)),
            **{name: pairs for name, pairs in series.items() if pairs},
        },
        x_label=f"Points for {domain.roles[0]}",
        y_label=f"Points for {domain.roles[1]}",
        joined=[FRONT],
        faint=[cloud],
    )
    first, second = (domain.scorecard(role).floor for role in domain.roles)
    return OutcomeSpace(
        chart=chart,
        outcomes=count,
        sampled=sampled,
        front=front,
        best_sum=max(map(sum, front.points)),
        possible=any(a >= first and b >= second for a, b in front.points),
        deals=len(reached),
        optimal_deals=sum(map(front.holds, reached)),
        misfits=sum(map(len, scored.values())) - len(reached),
    )


def _scores(domain: Domain, terms: Terms) -> Scores | None:
    try:
        return scores_of(domain, {i.name: i.canonical(terms[i.name]) for i in domain.issues})
    except (InputError, KeyError, TypeError):
        return None
