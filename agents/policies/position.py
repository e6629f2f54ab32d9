"""Where a negotiator stands: what it still hopes for, and what it would give up first.

Scorecards are additive, so everything here works issue by issue and never lists outcomes.
"""

import heapq
import math
from collections.abc import Mapping
from functools import cached_property

from agents.dialogue import ACCEPT, OFFER, QUIT, Value
from agents.games.issues import IssueView
from agents.policies.history import History

# The aspiration starts this share of the way from the best deal to the reservation value.
OPENING_SLACK = 0.05
# It gets there after this many exchanges, plus so many for each issue.
PATIENCE, PATIENCE_PER_ISSUE = 10, 3
# A threat to leave is worth this many exchanges, and works this many times.
THREAT_EXCHANGES, THREATS_HEEDED = 3, 2
# Sums of points differ by rounding when they are added in another order.
ROUNDING = 1e-9


class Position:
    """One side's reading of the game at one turn.

    `stand` is the whole deal that it would get if the partner gave way on everything that is
    open. Each offer and acceptance keeps that at or above `floor`, so that agreeing issue by issue
    cannot lead to a deal that it may not sign.
    """

    def __init__(self, view: IssueView, history: History, concession: float = 1.0) -> None:
        self.view, self.history, self.concession = view, history, concession
        card = self.card = view.scorecard
        self.issues = {issue.name: issue for issue in view.issues}
        self.points = {i.name: card.worths(i) for i in view.issues}
        self.best = {name: max(p, key=p.__getitem__) for name, p in self.points.items()}
        self.floor = card.floor
        self.open = [name for name in self.issues if name not in history.board.agreed]
        last_bids = {name: bids[-1] for name, bids in history.bids.items() if bids}
        self.stand = self.best | last_bids | history.settled | history.mine

    def worth(self, issue: str, value: Value) -> float:
        known = self.points[issue].get(value)
        return self.card.worth(issue, value) if known is None else known

    def total(self, changes: Mapping[str, Value]) -> float:
        """The points for `stand` with these changes."""
        return sum(self.worth(name, value) for name, value in (self.stand | dict(changes)).items())

    def allows(self, changes: Mapping[str, Value], level: float | None = None) -> bool:
        """Whether these changes leave at least `level` points, or else the reservation value."""
        return self.total(changes) >= (self.floor if level is None else level) - ROUNDING

    def cost(self, issue: str, value: Value) -> float:
        return self.worth(issue, self.stand[issue]) - self.worth(issue, value)

    def aspiration(self, ahead: int = 0) -> float:
        """The points that it holds out for, now or some exchanges from now."""
        history = self.history
        time = history.exchanges + ahead + THREAT_EXCHANGES * min(history.threats, THREATS_HEEDED)
        if len(self.open) == 1:
            # With nothing left to trade, each repeated refusal brings a breakdown nearer.
            time += max(history.refused[self.open[0], self.stand[self.open[0]]] - 1, 0)
        patience = PATIENCE + PATIENCE_PER_ISSUE * len(self.issues)
        top = self.total(self.best)
        bottom = max(self.floor, sum(min(points.values()) for points in self.points.values()))
        slack = (top - bottom) * (OPENING_SLACK + self.concession * time / patience)
        return max(self.floor, top - slack - self._gifts)

    @cached_property
    def _gifts(self) -> float:
        """Points given away to draw out an Accept. Winning them back would stall the deal."""
        gifts = {
            act.issue: self.worth(act.issue, self.best[act.issue])
            - self.worth(act.issue, act.value)
            for turn in self.history.said
            if turn.meta.get("solicited") == ACCEPT
            for act in turn.acts or ()
            if act.intent == OFFER and act.issue and act.value is not None
        }
        return sum(gifts.values())

    def priority(self, issue: str) -> float:
        """How much the partner seems to care: they repeat what matters, and move on the rest."""
        asks = self.history.asks[issue]
        refusals = sum(n for (name, _), n in self.history.refused.items() if name == issue)
        if not asks and not refusals:
            return 0.6
        moves = max(len(set(asks)) - 1, 0)
        repeats = max(len(asks), refusals) - 1 - moves
        return (1 + 0.75 * repeats) / (1 + moves)

    def ladder(self, issue: str) -> list[Value]:
        """The values from where it stands down to what the partner asks, and never beyond."""
        stand, asks = self.stand[issue], self.history.asks[issue][-1:]
        settled = self.history.settled.get(issue)
        if settled is not None and asks and self._goes_back(issue, settled):
            return list(dict.fromkeys((stand, settled)))
        top = self.worth(issue, stand)
        bottom = self.worth(issue, asks[0]) if asks else -math.inf
        # Leaving an issue at its default is only a way out of a deadlock.
        stuck = self.history.refused[issue, stand] > 1
        skip = (stand, *asks, None if stuck else self.issues[issue].default)
        points = self.points[issue]
        between = [v for v, worth in points.items() if bottom < worth <= top and v not in skip]
        between.sort(key=points.__getitem__, reverse=True)
        # What was just offered as part of a trade is not to be had for nothing.
        said = self.history.said
        withheld = bool(said) and issue in said[-1].meta.get("in_return", ())
        return [stand, *between, *(ask for ask in asks if ask != stand and not withheld)]

    def _goes_back(self, issue: str, settled: Value) -> bool:
        """Whether the partner has just tried, for the first time, to get more than was agreed."""
        asks = self.history.asks[issue]
        worse = self.worth(issue, asks[-1]) < self.worth(issue, settled)
        return worse and self.history.refused[issue, settled] < 2

    @cached_property
    def plan(self) -> dict[str, Value]:
        """The deal that meets the aspiration and seems best for the partner.

        It steps down the ladders, always where a point given up buys the partner most. Their gain
        is taken to be concave, which spreads concessions over the issues.
        """
        plan = dict(self.stand)
        slack = self.total({}) - self.aspiration() + ROUNDING
        ladders = {name: self.ladder(name) for name in self.open}
        priorities = {name: self.priority(name) for name in self.open}
        steps: list[tuple[float, str, int, float]] = []

        def queue(name: str, rung: int) -> None:
            if rung >= len(ladders[name]):
                return
            values = (self.best[name], *ladders[name][rung - 1 : rung + 1], ladders[name][-1])
            top, upper, lower, bottom = (self.worth(name, value) for value in values)
            loss, rate = upper - lower, math.inf
            if loss > 0 and top > bottom:
                gain = math.sqrt(max(top - lower, 0)) - math.sqrt(max(top - upper, 0))
                rate = priorities[name] * gain / math.sqrt(top - bottom) / loss
            heapq.heappush(steps, (-rate, name, rung, loss))

        for name in self.open:
            queue(name, 1)
        while steps:
            _, name, rung, loss = heapq.heappop(steps)
            if loss <= max(slack, 0):
                slack -= loss
                plan[name] = ladders[name][rung]
                queue(name, rung + 1)
        return plan

    def bid(self, issue: str) -> Value:
        """What to propose now: first its best, then at most half the way that is left."""
        history, stand = self.history, self.stand[issue]
        threatened = issue in history.mine and history.heard_any(QUIT)
        refusals = max(history.refused[issue, stand], threatened)
        unanswered = issue in history.mine and issue not in history.theirs
        if not refusals and (unanswered or not history.asks[issue]):
            return stand
        if not history.asks[issue] and len(set(history.bids[issue])) > 1 and refusals < 2:
            # It does not keep bidding against itself while the partner names nothing.
            return stand
        ladder = self.ladder(issue)
        rung = min(ladder.index(self.plan[issue]), len(ladder) // 2)
        if rung == 0 and refusals and len(ladder) > 1:
            # Saying the same thing again gets nowhere, so borrow the other issues' slack.
            rung = int(self.allows({issue: ladder[1]}, self.aspiration(ahead=refusals - 1)))
        return ladder[rung]

    def commit(self, changes: Mapping[str, Value]) -> None:
        """Count a concession of this very move, so that its next one is judged after it."""
        self.stand.update(changes)
        self.__dict__.pop("plan", None)

    def agree(self, terms: Mapping[str, Value]) -> None:
        self.commit(terms)
        self.open = [name for name in self.open if name not in terms]
