"""Decides whether an automatic reading can be trusted without a wizard."""

import math
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict

from agents.automation.choices import Cues, chances_of
from agents.dialogue import GREET, QUIT, Turn, intents_of
from agents.games.game import Game
from agents.games.issues import IssueGame
from agents.understanding.features import Features, features_of
from agents.understanding.manifest import ACTS
from agents.understanding.rules import Analysis, Rules, analyse
from agents.understanding.svm import Svm, Weights, with_terms
from agents.understanding.understander import SURE, Reading


class Gate(BaseModel):
    """`checker` reads the turn a second time, and `weights` make a probability of its cues.

    `threshold` is None when no turn can be trusted to the precision that was asked for.
    """

    model_config = ConfigDict(frozen=True)

    checker: Weights
    weights: dict[str, float]
    threshold: float | None

    def trust(self, game: Game, turns: Sequence[Turn], said: Turn, reading: Reading) -> float:
        """The chance that this reading has exactly the right intents, or 0 if it may not pass."""
        analysis = analyse(game, turns, said.speaker, said.text)
        features = features_of(analysis, turns, said.speaker, self.checker.groups)
        own, cues = second_opinion(self.checker, game, turns, said, analysis, features)
        agreed = set(intents_of(own.acts)) == set(intents_of(reading.acts))
        known = is_familiar(self.checker, features)
        return trust_in(cues, self.weights) if agreed and known and may_pass(reading) else 0

    def passes(self, trust: float) -> bool:
        return self.threshold is not None and trust >= self.threshold


def may_pass(reading: Reading) -> bool:
    """The agent would have to ask what was meant by any other, and a wizard may know."""
    return bool(reading.acts) and reading.confidence >= SURE and not reading.unclear


def is_familiar(checker: Weights, features: Features) -> bool:
    """A calibration says nothing of a turn that is mostly words it has never met."""
    words = features.get("words", [])
    return 2 * sum(word in checker.rarity for word in words) >= len(words)


def trust_in(cues: Cues, weights: dict[str, float]) -> float:
    return chances_of([cues, {}], weights)[0]


def second_opinion(
    checker: Weights,
    game: Game,
    turns: Sequence[Turn],
    said: Turn,
    analysis: Analysis,
    features: Features,
) -> tuple[Reading, Cues]:
    """The checker's reading, and what speaks for or against it."""
    decided, scores = checker.decide(features), checker.scores(features)
    if isinstance(game, IssueGame):
        reading, ruled = (
            Svm("", ACTS, checker).with_issues(game, analysis, *decided),
            analysis.reading,
        )
    else:
        reading = with_terms(game, turns, said.speaker, said.text, *decided)
        ruled = Rules().read(game, turns, said.speaker, said.text)
    intents = set(intents_of(reading.acts))
    margins = [
        score if label in intents else -score
        for label, score in zip(checker.labels, scores, strict=True)
        if label not in (GREET, QUIT)
    ]
    words = features.get("words", [])
    return reading, {
        "always": 1,
        "least margin": max(-2, min([2.0, *margins])),
        "rules agree": float(intents == set(intents_of(ruled.acts))),
        "rules' confidence": ruled.confidence,
        "several intents": float(len(intents) > 1),
        "length": math.log1p(len(words)),
        "new words": math.log1p(sum(word not in checker.rarity for word in words)),
        "names a value": float(any(act.value is not None for act in reading.acts)),
        **{f"says {intent}": 1 for intent in intents},
    }
