"""Ranks labels by how strongly a model that has not seen their dialogue disagrees with them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.progress import Progress
from agents.understanding.svm import Weights
from training.ml.examples import Selection, folds_of
from training.ml.svm import Example, Settings, examples_of, fit

FOLDS = 5


@dataclass(frozen=True, slots=True)
class Doubt:
    """`strength` is 1 less the model's probability of exactly the `given` labels."""

    dialogue: str
    turn: int
    given: tuple[str, ...]
    predicted: tuple[str, ...]
    strength: float


def doubts_of(
    dialogues: Sequence[Dialogue],
    selection: Selection,
    seed: int = 0,
    progress: Progress = lambda done, step: None,
) -> list[Doubt]:
    """Every labelled turn, the most doubted first."""
    settings = Settings(seed=seed)
    examples = [replace(e, weight=1) for e in examples_of(dialogues, selection, settings)]
    numbers = [n for d in dialogues for n, turn in enumerate(d.turns) if selection.counts(turn)]
    fold_of = folds_of((example.dialogue for example in examples), FOLDS, seed)
    if len(fold_of) < FOLDS:
        raise InputError(f"This needs at least {FOLDS} labelled dialogues, and has {len(fold_of)}.")

    def judged() -> Iterator[tuple[float, Doubt]]:
        for fold in range(FOLDS):
            progress(fold / FOLDS, f"Fold {fold + 1} of {FOLDS}")
            model = fit([e for e in examples if fold_of[e.dialogue] != fold], settings)
            for example, number in zip(examples, numbers, strict=True):
                if fold_of[example.dialogue] == fold:
                    log, names = _log_chance(model, example), model.decide(example.features)[0]
                    strength = round(-math.expm1(log), 4)
                    yield log, Doubt(example.dialogue, number, example.names, (*names,), strength)

    return [doubt for _, doubt in sorted(judged(), key=lambda pair: pair[0])]


def _log_chance(model: Weights, example: Example) -> float:
    """A label that no other fold has counts as scored at -1, the margin's far side."""
    scores = dict.fromkeys(example.names, -1.0)
    scores |= zip(model.labels, model.scores(example.features), strict=True)
    if model.single and len(example.names) == 1:
        odds = sum(math.exp(model.slope * score) for score in scores.values())
        return model.slope * scores[example.names[0]] - math.log(odds)
    signed = (score if label in example.names else -score for label, score in scores.items())
    return -sum(math.log1p(math.exp(-model.slope * score)) for score in signed)
