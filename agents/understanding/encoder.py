"""A fine-tuned encoder as an understander. An SVM may have a share in its decisions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from agents.dialogue import GREET, Act, Dialogue, Turn
from agents.errors import InputError
from agents.games.game import Game
from agents.games.issues import IssueGame
from agents.neural.pretrained import missing_transformers
from agents.understanding import svm
from agents.understanding.division.questions import question_from
from agents.understanding.features import features_of
from agents.understanding.manifest import ACTS, Manifest, read_manifest
from agents.understanding.passages import Passage, Window
from agents.understanding.rules import analyse
from agents.understanding.understander import Reading

DECISION = "decision.json"
Floats = NDArray[np.float64]


class Scorer(Protocol):
    labels: tuple[str, ...]
    single: bool

    def logits(self, passages: Sequence[Passage]) -> Floats: ...


class Decision(BaseModel):
    """A label's score is (1 − `blend`) × its logit + `blend` × the SVM's − its threshold.

    The best score wins, or with several labels a turn, every positive one. `slope` makes a
    probability of a score.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    window: Window
    labels: tuple[str, ...]
    blend: float
    thresholds: tuple[float, ...]
    slope: float

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len(self.labels) != len(self.thresholds):
            raise ValueError("the thresholds do not match the labels")
        return self


@dataclass(frozen=True)
class Encoder:
    """In a game, the rules find the issues and values of its intents, as they do for the SVM."""

    name: str
    scheme: str
    classifier: Scorer
    decision: Decision
    partner: svm.Svm
    known: Mapping[Passage, Floats] = field(default_factory=dict)

    def prepared(self, dialogues: Sequence[Dialogue], wanted: Callable[[Turn], bool]) -> "Encoder":
        passages = dict.fromkeys(
            self.decision.window.passage(dialogue.turns[:number], turn.speaker, turn.text)
            for dialogue in dialogues
            for number, turn in enumerate(dialogue.turns)
            if wanted(turn)
        )
        if not (new := [passage for passage in passages if passage not in self.known]):
            return self
        found = zip(new, self.classifier.logits(new), strict=True)
        return replace(self, known={**self.known, **dict(found)})

    def logits(self, turns: Sequence[Turn], speaker: str, text: str) -> Floats:
        passage = self.decision.window.passage(turns, speaker, text)
        known = self.known.get(passage)
        return self.classifier.logits([passage])[0] if known is None else known

    def partner_logits(
        self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str
    ) -> Floats:
        turns = turns if self.scheme == ACTS else without_acts(turns)
        weights, analysis = self.partner.weights, analyse(game, turns, speaker, text)
        scores = weights.scores(features_of(analysis, turns, speaker, weights.groups))
        by_label = dict(zip(weights.labels, scores, strict=True))
        return np.array([weights.slope * by_label.get(n, -1) for n in self.decision.labels])

    def label(
        self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str
    ) -> tuple[list[str], float]:
        decision = self.decision
        scores = (1 - decision.blend) * self.logits(turns, speaker, text) - decision.thresholds
        if decision.blend:
            scores += decision.blend * self.partner_logits(game, turns, speaker, text)
        rule = decision.slope, self.classifier.single, self.partner.weights.never_none
        return svm.verdict(decision.labels, scores.tolist(), *rule)

    def read(self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str) -> Reading:
        if self.scheme != ACTS:
            raise InputError(f"The model “{self.name}” labels “{self.scheme}”, and not acts.")
        answer = self.label(game, turns, speaker, text)
        if not isinstance(game, IssueGame):
            return svm.with_terms(game, turns, speaker, text, *answer)
        analysis = analyse(game, turns, speaker, text)
        if len(analysis.clauses) == 1 and analysis.reading.acts == (Act(GREET),):
            return analysis.reading  # Corpora have few greetings, and one must not accept an offer.
        return self.partner.with_issues(game, analysis, *answer)

    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """For the model process."""
        return self.read(*question_from(request)).to_json()


def without_acts(turns: Sequence[Turn]) -> tuple[Turn, ...]:
    """A model of another scheme goes by the text alone, so it needs no acts in new dialogues."""
    return tuple(replace(turn, acts=None) for turn in turns)


def load(folder: Path, manifest: Manifest | None = None, device: str = "cpu") -> Encoder:
    if missing := missing_transformers():
        raise InputError(missing)
    from agents.neural.classifier import Classifier

    manifest, path = manifest or read_manifest(folder), folder / DECISION
    try:
        decision = Decision.model_validate_json(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except ValidationError as error:
        raise InputError(f"{path} is not usable: {error.errors()[0]['msg']}.") from error
    classifier = Classifier(folder, device)
    if classifier.labels != decision.labels:
        raise InputError(f"{path} is not usable: its labels are not those of config.json.")
    return Encoder(manifest.name, manifest.scheme, classifier, decision, svm.load(folder, manifest))
