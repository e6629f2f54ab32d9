"""A trained linear SVM as an understander. Its weights are plain JSON, so libsvm is not needed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, PositiveFloat, ValidationError, model_validator

from agents.dialogue import ACCEPT, GREET, OFFER, QUERY, QUIT, REJECT, Act, Turn
from agents.errors import InputError
from agents.games.game import Game
from agents.games.issues import IssueGame
from agents.understanding.features import GROUPS, VERSION, Features, features_of, vector_of
from agents.understanding.findings import DOUBTFUL, LOST
from agents.understanding.manifest import ACTS, Manifest
from agents.understanding.rules import Analysis, Rules, analyse
from agents.understanding.understander import Reading

WEIGHTS = "weights.json"
_ENOUGH = 20


class Weights(BaseModel):
    """For each feature its rarity, and one weight for each label.

    With `single`, the best label wins; otherwise each label with a positive score applies, and
    with `never_none` at least the best. `slope` makes a probability of a score. `turns` counts
    each label's examples.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    version: int = VERSION
    labels: tuple[str, ...]
    turns: dict[str, int]
    single: bool
    never_none: bool = False
    groups: tuple[str, ...]
    slope: float
    bias: tuple[float, ...]
    features: dict[str, tuple[PositiveFloat, tuple[float, ...]]]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.version != VERSION or not set(self.groups) <= set(GROUPS):
            raise ValueError("another version of negolab wrote it; train the model again")
        rows = (self.bias, *(row for _, row in self.features.values()))
        if not self.labels or any(len(row) != len(self.labels) for row in rows):
            raise ValueError("the weights do not match the labels")
        return self

    @cached_property
    def rarity(self) -> Mapping[str, float]:
        return {name: rarity for name, (rarity, _) in self.features.items()}

    def scores(self, features: Features) -> list[float]:
        scores = list(self.bias)
        for name, size in vector_of(features, self.rarity).items():
            scores = [s + size * w for s, w in zip(scores, self.features[name][1], strict=True)]
        return scores

    def decide(self, features: Features) -> tuple[list[str], float]:
        return verdict(self.labels, self.scores(features), self.slope, self.single, self.never_none)


def verdict(
    labels: Sequence[str], scores: Sequence[float], slope: float, single: bool, never_none: bool
) -> tuple[list[str], float]:
    """The labels that apply, and the probability that exactly these do."""
    if single:
        top = max(scores)
        share = 1 / sum(math.exp(slope * (score - top)) for score in scores)
        return [labels[scores.index(top)]], share
    chosen = [label for label, score in zip(labels, scores, strict=True) if score > 0]
    confidence = math.prod(1 / (1 + math.exp(-slope * abs(s))) for s in scores)
    if never_none and not chosen:
        return [labels[scores.index(max(scores))]], confidence * math.exp(slope * max(scores))
    return chosen, confidence


@dataclass(frozen=True)
class Svm:
    """As in the paper, the SVM decides the intents and the rules find issues and values."""

    name: str
    scheme: str
    weights: Weights

    def label(
        self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str
    ) -> tuple[list[str], float]:
        analysis = analyse(game, turns, speaker, text)
        return self.weights.decide(features_of(analysis, turns, speaker, self.weights.groups))

    def read(self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str) -> Reading:
        if self.scheme != ACTS:
            raise InputError(f"The model “{self.name}” labels “{self.scheme}”, and not acts.")
        analysis = analyse(game, turns, speaker, text)
        features = features_of(analysis, turns, speaker, self.weights.groups)
        known = any(name in self.weights.rarity for name in features.get("words", ()))
        if game and not known and not (ruled := Rules().read(game, turns, speaker, text)).acts:
            return ruled  # The context alone would be deciding.
        if not isinstance(game, IssueGame):
            return with_terms(game, turns, speaker, text, *self.weights.decide(features))
        return self.with_issues(game, analysis, *self.weights.decide(features))

    def with_issues(
        self, game: IssueGame, analysis: Analysis, intents: Sequence[str], confidence: float
    ) -> Reading:
        """These intents as acts, with the issues and values that the rules found."""
        ruled = analysis.reading
        legal = game.vocabulary()["intents"]
        intents = [name for name in intents if name in legal and not self.defers(name)]
        intents += [act.intent for act in ruled.acts if self.defers(act.intent)]
        acts = _acts(intents, analysis)
        return Reading(acts, _confidence(confidence, acts, ruled), ruled.unclear)

    def defers(self, intent: str) -> bool:
        """Whether training had too little of an intent for the SVM to overrule the rules.

        A model made without the rules' cues stands alone on the main intents, as the paper's does.
        """
        if intent in (GREET, QUIT):
            return True
        return "rules" in self.weights.groups and self.weights.turns.get(intent, 0) < _ENOUGH


def with_terms(
    game: Game | None,
    turns: Sequence[Turn],
    speaker: str,
    text: str,
    intents: Sequence[str],
    confidence: float,
) -> Reading:
    """These intents as acts. A game with rules of its own gives them their items and prices."""
    if game is None:
        return Reading(tuple(map(Act, intents)), confidence)
    ruled, legal = Rules().read(game, turns, speaker, text), game.vocabulary()["intents"]
    kept = [act for act in ruled.acts if act.intent in intents]
    found = {act.intent for act in kept}
    bare = [Act(intent) for intent in intents if intent in legal and intent not in found]
    # An agent must not answer a message as if the price or item in it had not been said.
    if any(act.value is not None and act not in kept for act in ruled.acts):
        confidence = min(confidence, DOUBTFUL)
    return replace(ruled, acts=(*bare, *kept), confidence=confidence)


def _confidence(own: float, acts: Sequence[Act], ruled: Reading) -> float:
    kept = {(act.issue, act.value) for act in acts}
    dropped = any(a.intent == OFFER and (a.issue, a.value) not in kept for a in ruled.acts)
    # Without its exception, "yes to all but the car" would accept the car.
    dropped |= Act(ACCEPT) in acts and any(
        a.intent == REJECT and a.issue and a not in acts for a in ruled.acts
    )
    if dropped or (ruled.acts and not acts) or LOST < ruled.confidence <= DOUBTFUL:
        return min(own, DOUBTFUL)
    if ruled.confidence == LOST:
        # With no cue that the rules know, only a very clear verdict is acted on.
        return own**4 if acts else LOST
    return max(own, ruled.confidence) if set(acts) == set(ruled.acts) else own


def _acts(intents: Sequence[str], analysis: Analysis) -> tuple[Act, ...]:
    """The rules' acts, brought into line with these intents."""
    ruled, offered = analysis.reading.acts, analysis.context.offered
    acts: list[Act] = []
    for act in ruled:
        # Offering the partner's own value and accepting it are one move under two names.
        echoes = act.value is not None and offered.get(act.issue or "") == act.value
        if echoes and act.intent == OFFER and ACCEPT in intents:
            others = [a for a in ruled if a.intent == ACCEPT]
            act = act if others else replace(act, intent=ACCEPT)
        elif act.value is not None and act.intent == ACCEPT and ACCEPT not in intents:
            act = replace(act, intent=OFFER)
        if act.intent in intents:
            acts.append(act)
    found = {act.intent for act in acts}
    missing = [Act(intent) for intent in intents if intent not in found and intent != OFFER]
    named = (m for clause in analysis.clauses for _, m in clause.mentions if not m.names_value)
    topic = next((mention.issue for mention in named), None)
    missing = [Act(QUERY, topic) if act.intent == QUERY else act for act in missing]
    return tuple(dict.fromkeys((*missing, *acts)))


def load(folder: Path, manifest: Manifest) -> Svm:
    path = folder / WEIGHTS
    try:
        return Svm(manifest.name, manifest.scheme, Weights.model_validate_json(path.read_bytes()))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except ValidationError as error:
        raise InputError(f"{path} is not usable: {error.errors()[0]['msg']}.") from error
