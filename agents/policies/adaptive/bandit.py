"""What a study has learnt of its moves, and the chance that this gives each of them."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Self

from agents.balance import intent_counts
from agents.dialogue import MAIN_INTENTS, Turn

# A label counts as wholly short, or wholly plentiful, about this far from its target share.
_SLACK = 0.015
# A move that is this much better than another is e times as likely.
_TEMPERATURE = 0.02
# The benefit of the doubt that a move gets before it has been tried.
_OPTIMISM = 0.8
# This share of the choices is spread evenly, so that no weight of a turn is unbounded.
EXPLORATION = 0.05
# A label that the model never gets wrong is still wanted a little.
_LEAST_ERROR = 0.02


@dataclass(frozen=True, slots=True)
class Beliefs:
    """`intents` counts the workers' messages with each intent, and `answers` those after each move.

    `target` holds weights, which need not add up to 1.
    """

    target: Mapping[str, float] = field(default_factory=lambda: dict.fromkeys(MAIN_INTENTS, 1))
    intents: Mapping[str, int] = field(default_factory=dict)
    answers: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        answers = {arm: dict(counts) for arm, counts in self.answers.items()}
        return {"target": dict(self.target), "intents": dict(self.intents), "answers": answers}

    def after(self, turns: Sequence[Turn], worker: str) -> Self:
        """With what this dialogue adds."""
        answers = dict(self.answers)
        for asked, answer in pairwise(turn for turn in turns if turn.text):
            if (arm := asked.meta.get("arm")) and (got := intent_counts([answer], worker)):
                answers[arm] = dict(got + Counter(answers.get(arm, {})))
        intents = dict(intent_counts(turns, worker) + Counter(self.intents))
        return replace(self, intents=intents, answers=answers)

    def needs(self) -> dict[str, float]:
        """From 1 for a label that is short to -1: the slope of the total variation, smoothed."""
        wanted = sum(self.target.values())
        got = sum(self.intents.get(intent, 0) for intent in MAIN_INTENTS) or 1
        gaps = {
            intent: self.target.get(intent, 0) / wanted - self.intents.get(intent, 0) / got
            for intent in MAIN_INTENTS
        }
        return {intent: math.tanh(gap / _SLACK) for intent, gap in gaps.items()}

    def chances(self, aims: Mapping[str, str | None]) -> dict[str, float]:
        """For each move on offer. Its aim counts as one answer that it has already brought."""
        needs = self.needs()

        def worth(arm: str, aim: str | None) -> float:
            seen = {i: self.answers.get(arm, {}).get(i, 0) for i in MAIN_INTENTS}
            guess = {i: count + 0.25 + (i == aim) for i, count in seen.items()}
            mean = sum(needs[i] * count for i, count in guess.items()) / sum(guess.values())
            return mean + _OPTIMISM / math.sqrt(1 + sum(seen.values()))

        odds = {arm: math.exp(worth(arm, aim) / _TEMPERATURE) for arm, aim in aims.items()}
        total = sum(odds.values())
        return {
            arm: (1 - EXPLORATION) * own / total + EXPLORATION / len(odds)
            for arm, own in odds.items()
        }


def target_of_errors(f1: Mapping[str, float]) -> dict[str, float]:
    """More of what a model gets wrong. A label that it was not tested on counts as its worst."""
    errors = {i: max(1 - f1[i], _LEAST_ERROR) for i in MAIN_INTENTS if i in f1}
    worst = max(errors.values(), default=1)
    return {intent: round(errors.get(intent, worst), 4) for intent in MAIN_INTENTS}
