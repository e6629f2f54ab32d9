"""The space of outcomes and its Pareto front, found without listing the outcomes."""

import itertools
import math
import random
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from agents.dialogue import Terms, Value
from agents.games.domain import Domain, Issue

Scores = tuple[float, float]

# A range of whole numbers is taken in full up to this many; a wider or real one, on a grid.
WHOLE_NUMBERS = 1000
# The most pairs of scores that are compared for one issue. Past it, the front is thinned.
CANDIDATES = 200_000
DECIMALS = 6


@dataclass(frozen=True, slots=True)
class Front:
    """The pairs of scores that no outcome improves on, by rising score of the first role.

    `outcomes` counts the outcomes that have one of these pairs. Unless it is `exact`, the front
    rests on a grid or was thinned: its points can all be reached, but there may be better ones.
    """

    points: tuple[Scores, ...]
    outcomes: int
    exact: bool

    def holds(self, scores: Scores) -> bool:
        """Whether no point of the front is as good for both sides, and better for one."""
        slack = 10 ** (2 - DECIMALS)
        rivals = self.points[bisect_left(self.points, (scores[0] - slack,)) :][:2]
        return not any(
            b >= scores[1] - slack and a + b > sum(scores) + 2 * slack for a, b in rivals
        )


def outcome_count(issues: Sequence[Issue]) -> int | None:
    """How many deals there are, or None with a real-valued issue."""
    sizes = [_size(issue) for issue in issues]
    return None if None in sizes else math.prod(size or 1 for size in sizes)


def _size(issue: Issue) -> int | None:
    if issue.range is None:
        return len(issue.values)
    return int(issue.range.high - issue.range.low) + 1 if issue.range.integer else None


def scores_of(domain: Domain, terms: Terms) -> Scores:
    """Each role's points for these terms, before any effect of time."""
    first, second = (round(domain.scorecard(role).total(terms), DECIMALS) for role in domain.roles)
    return first, second


def _values(domain: Domain, issue: Issue) -> Sequence[Value]:
    if issue.range is None:
        return issue.choices
    low, high, size = issue.range.low, issue.range.high, _size(issue)
    if size and size <= WHOLE_NUMBERS:
        return range(int(low), int(high) + 1)
    knots = [float(at) for card in domain.scorecards for at in card.points[issue.name]]
    inside = [round(at) if issue.range.integer else at for at in knots if low <= at <= high]
    return list(dict.fromkeys([*issue.choices, *inside]))


def _options(domain: Domain) -> list[list[Scores]]:
    return [
        [scores_of(domain, {issue.name: value}) for value in _values(domain, issue)]
        for issue in domain.issues
    ]


def score_bounds(domain: Domain) -> tuple[Scores, Scores]:
    """The lowest and the highest score of the first role, and of the second."""
    options = _options(domain)

    def bounds(side: int) -> Scores:
        low, high = (sum(f(pair[side] for pair in issue) for issue in options) for f in (min, max))
        return round(low, DECIMALS), round(high, DECIMALS)

    return bounds(0), bounds(1)


def pareto_front(domain: Domain) -> Front:
    """The front under the first scorecard of each role.

    Scores add up, so an optimal deal is optimal on any subset of its issues. The front is therefore
    built one issue at a time, and what is dominated is dropped at each step.
    """
    front, counts, exact = np.zeros((1, 2)), np.ones(1, dtype=object), True
    for issue, options in zip(domain.issues, _options(domain), strict=True):
        exact &= len(options) == _size(issue)
        room = CANDIDATES // len(options)
        if len(front) > room:
            kept = np.linspace(0, len(front) - 1, room).round().astype(int)
            front, counts, exact = front[kept], counts[kept], False
        sums = (front[:, None] + np.array(options)).reshape(-1, 2).round(DECIMALS)
        order = np.lexsort((-sums[:, 1], -sums[:, 0]))
        sums, counts = sums[order], np.repeat(counts, len(options))[order]
        distinct = np.flatnonzero(np.r_[True, (sums[1:] != sums[:-1]).any(axis=1)])
        sums, counts = sums[distinct], np.add.reduceat(counts, distinct)
        optimal = np.r_[True, sums[1:, 1] > np.maximum.accumulate(sums[:-1, 1])]
        front, counts = sums[optimal], counts[optimal]
    return Front(tuple((a, b) for a, b in front[::-1].tolist()), int(counts.sum()), exact)


def outcome_scores(domain: Domain, limit: int, rng: random.Random) -> list[Scores]:
    """The scores of every outcome, or of `limit` outcomes drawn at random if there are more."""
    options = _options(domain)
    if math.prod(map(len, options)) <= limit:
        deals = list(itertools.product(*options))
    else:
        deals = [tuple(rng.choice(issue) for issue in options) for _ in range(limit)]
    return [(sum(a for a, _ in deal), sum(b for _, b in deal)) for deal in deals]
