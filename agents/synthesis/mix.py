"""The mix of intents, strategies and outcomes that a corpus aims at, and how flows are steered."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.games.travel.acts import INTENTS, STRATEGIES
from agents.synthesis.plan import Plan

MAX_WEIGHT = 100
# A label that is behind its share is drawn at most this many times as readily, and the reverse.
# One that was given a weight of its own may overrule the others.
_MAX_PULL, _MAX_NAMED_PULL = 8.0, 400.0
# Keeps the first few dialogues from swinging the pulls.
_PRIOR_TURNS = 40


@dataclass(frozen=True, slots=True)
class Mix:
    """A label's weight is its wanted share against the others'; one that is not named has 1.

    Without `steered`, flows are left to chance and only `deals`, the share that end in one, holds.
    """

    deals: float = 0.75
    steered: bool = True
    intents: Mapping[str, float] = field(default_factory=dict)
    strategies: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not 0 <= self.deals <= 1:
            raise InputError(f"The share of deals must be from 0 to 1, not {self.deals:g}.")
        for kind, known, given in (
            ("intent", INTENTS, self.intents),
            ("strategy", STRATEGIES, self.strategies),
        ):
            for name, weight in given.items():
                if name not in known:
                    raise InputError(unknown_name(kind, name, known))
                if not 0 <= weight <= MAX_WEIGHT:
                    raise InputError(f"The weight of “{name}” must be from 0 to {MAX_WEIGHT}.")
            if not any(given.get(name, 1) for name in known):
                raise InputError(f"At least one {kind} needs a weight above 0.")
        if not self.steered and (self.intents or self.strategies):
            raise InputError("A natural mix takes no weights. Choose the balanced mix to set some.")

    @property
    def intent_shares(self) -> dict[str, float]:
        return _shares(INTENTS, self.intents)

    @property
    def strategy_shares(self) -> dict[str, float]:
        return _shares(STRATEGIES, self.strategies)

    def ends_in_deal(self, index: int) -> bool:
        """Spreads the outcomes evenly, so that the first dialogues of a corpus have the mix too."""
        return math.floor((index + 1) * self.deals + 0.5) > math.floor(index * self.deals + 0.5)


class Steering:
    """Counts the labels planned so far, and favours those that are behind their share."""

    def __init__(self, mix: Mix) -> None:
        self._targets = (mix.intent_shares, mix.strategy_shares) if mix.steered else ()
        self._named = {*mix.intents, *mix.strategies}
        self._counts: Counter[str] = Counter()
        self._log_pulls: dict[str, float] = {}
        self.count(())

    def count(self, plans: Iterable[Plan]) -> None:
        for plan in plans:
            self._counts.update((*plan.intents, plan.strategy or ""))
        for shares in self._targets:
            total = sum(self._counts[name] for name in shares) + _PRIOR_TURNS
            for name, share in shares.items():
                if share:
                    limit = math.log(_MAX_NAMED_PULL if name in self._named else _MAX_PULL)
                    behind = share * total / (self._counts[name] + share * _PRIOR_TURNS)
                    self._log_pulls[name] = max(-limit, min(limit, 5 * math.log(behind)))
                else:
                    self._log_pulls[name] = -math.inf

    def pull(self, labels: Sequence[str]) -> float:
        """The factor on the odds of a move that brings these labels: 0 if one is unwanted."""
        total = 0.0
        # Its intents have one vote between them, or they would always outvote its one strategy.
        for shares in self._targets:
            if pulls := [self._log_pulls[label] for label in labels if label in shares]:
                total += sum(pulls) / len(pulls)
        return math.exp(total)


def _shares(names: Sequence[str], weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.get(name, 1) for name in names)
    return {name: weights.get(name, 1) / total for name in names}
