"""The intent classifier of "Collecting Better Training Data using Biased Agent Policies"."""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from agents.dialogue import INTENTS, Dialogue, Turn
from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.progress import Progress, within
from agents.understanding.features import GROUPS, Features, features_of, vector_of
from agents.understanding.manifest import Manifest
from agents.understanding.replay import game_in, names_of
from agents.understanding.rules import analyse
from agents.understanding.svm import WEIGHTS, Svm, Weights
from training.ml.examples import Selection, folds_of
from training.ml.margins import fit_margins
from training.ml.predictions import write_predictions
from training.ml.scorecard import assessed, majority_of, rules_note
from training.ml.scores import Pair, readings

MAX_LABELS = 200
MAX_WEIGHT = 1000
# Turns a score into a probability. benchmarks/understanding.py shows how well it is calibrated.
SLOPE = 3.5
# Told the share that is done and the step at hand. It may raise, which stops the work.


def _quiet(done: float, step: str) -> None:
    pass


@dataclass(frozen=True)
class Settings:
    """`cost` is the SVM's C.

    A label's turns weigh (other turns / its turns) ** `balance`, so 0 leaves the corpus as it is
    and 1 evens it out. `class_weights` replaces that figure for the labels that it names.
    """

    cost: float = 0.3
    balance: float = 0.5
    class_weights: Mapping[str, float] = field(default_factory=dict)
    groups: tuple[str, ...] = GROUPS
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Example:
    dialogue: str
    features: Features
    names: tuple[str, ...]
    weight: float = 1.0


def examples_of(
    dialogues: Sequence[Dialogue],
    selection: Selection,
    settings: Settings,
    weights: Mapping[str, float] | None = None,
    progress: Progress = _quiet,
) -> list[Example]:
    examples = []
    for done, dialogue in enumerate(dialogues):
        progress(done / len(dialogues), "Finding features")
        game = game_in(dialogue)
        for index, turn in enumerate(dialogue.turns):
            if selection.counts(turn):
                before = dialogue.turns[:index]
                analysis = analyse(game, before, turn.speaker, turn.text)
                features = features_of(analysis, before, turn.speaker, settings.groups)
                weight = weight_of(dialogue, turn, weights)
                names = names_of(turn, selection.scheme) or ()
                examples.append(Example(dialogue.id, features, names, weight))
    return examples


def weight_of(dialogue: Dialogue, turn: Turn, weights: Mapping[str, float] | None) -> float:
    """Its dialogue's in `weights`, times its own `meta["weight"]`."""
    given = ((weights or {}).get(dialogue.id, 1), turn.meta.get("weight", 1))
    return math.prod(_weight(part, dialogue) for part in given)


def _weight(value: object, dialogue: Dialogue) -> float:
    if isinstance(value, int | float) and 0 <= value <= MAX_WEIGHT:
        return value
    raise InputError(
        f"Dialogue “{dialogue.id}”: a weight is a number from 0 to {MAX_WEIGHT:,}, not “{value}”."
    )


def fit(examples: Sequence[Example], settings: Settings, progress: Progress = _quiet) -> Weights:
    examples = _repeated(examples, random.Random(settings.seed))
    labels = sorted({name for example in examples for name in example.names})
    if not 0 < len(labels) <= MAX_LABELS:
        raise InputError(
            f"The turns to learn from have {len(labels):,} different labels. "
            f"An SVM needs from 1 to {MAX_LABELS}."
        )
    rarity = _rarity(examples)
    truth = np.array([[label in example.names for label in labels] for example in examples])
    boosts = [
        settings.class_weights.get(label, max(1, (len(truth) - n) / n) ** settings.balance)
        for label, n in zip(labels, truth.sum(axis=0), strict=True)
    ]
    steps = iter(enumerate(labels))

    def tick() -> None:
        done, label = next(steps)
        progress(done / len(labels), f"Fitting “{label}”")

    weights, biases = fit_margins(_rows(examples, rarity), truth, settings.cost, boosts, tick)
    # A turn of a game may have any number of acts, however few a small corpus shows.
    one_each = all(len(example.names) == 1 for example in examples)
    rounded = zip(rarity.items(), np.round(weights, 4).tolist(), strict=True)
    return Weights(
        labels=tuple(labels),
        turns=dict(zip(labels, truth.sum(axis=0).tolist(), strict=True)),
        single=len(labels) > 1 and one_each and not set(labels) <= set(INTENTS),
        never_none=bool(truth.any(axis=1).all()) and not set(labels) <= set(INTENTS),
        groups=settings.groups,
        slope=SLOPE,
        bias=tuple(np.round(biases, 4).tolist()),
        features={name: (rare, tuple(row)) for (name, rare), row in rounded},
    )


def _repeated(examples: Sequence[Example], rng: random.Random) -> list[Example]:
    """libsvm has no weight for a row, so a row is repeated: 1.5 means twice, half the time."""
    return [e for e in examples for _ in range(math.floor(e.weight + rng.random()))]


def _rarity(examples: Sequence[Example]) -> dict[str, float]:
    """Smoothed inverse document frequency. A large corpus drops features that it has only once."""
    seen = Counter(name for e in examples for names in e.features.values() for name in names)
    least = 2 if len(examples) > 2000 else 1
    return {
        name: round(1 + math.log((1 + len(examples)) / (1 + count)), 3)
        for name, count in sorted(seen.items())
        if count >= least
    }


def _rows(examples: Sequence[Example], rarity: Mapping[str, float]) -> Any:
    column = {name: place for place, name in enumerate(rarity)}
    sizes: list[float] = []
    columns: list[int] = []
    starts = [0]
    for example in examples:
        vector = vector_of(example.features, rarity)
        sizes += vector.values()
        columns += (column[name] for name in vector)
        starts.append(len(sizes))
    rows = sparse.csr_matrix((sizes, columns, starts), shape=(len(examples), len(column)))
    rows.sort_indices()
    return rows


def cross_readings(
    dialogues: Sequence[Dialogue], selection: Selection, settings: Settings, folds: int = 10
) -> dict[str, list[Pair]]:
    """Each dialogue as read by a model that was fitted on the other folds."""
    examples = examples_of(dialogues, selection, settings)
    fold_of = folds_of((dialogue.id for dialogue in dialogues), folds, settings.seed)
    read: dict[str, list[Pair]] = {}
    for fold in sorted(set(fold_of.values())):
        weights = fit([e for e in examples if fold_of[e.dialogue] != fold], settings)
        model = Svm("svm", selection.scheme, weights)
        read |= {d.id: readings(model, [d], selection) for d in dialogues if fold_of[d.id] == fold}
    return read


def train_svm(
    train: Sequence[Dialogue],
    test: Sequence[Dialogue],
    selection: Selection,
    folder: Path,
    manifest: Manifest,
    settings: Settings,
    *,
    weights: Mapping[str, float] | None = None,
    progress: Progress = _quiet,
) -> Manifest:
    """Fit on `train`, score on `test`, and write the model to `folder` with its manifest."""
    examples = examples_of(train, selection, settings, weights, within(progress, 0, 0.25))
    known = {name for example in examples for name in example.names}
    for name in settings.class_weights.keys() - known:
        raise InputError(unknown_name("label", name, sorted(known)))
    fitted = fit(examples, settings, within(progress, 0.25, 0.9))
    progress(0.9, "Reading the test dialogues")
    return keep_svm(fitted, examples, test, selection, folder, manifest, settings)


def keep_svm(
    fitted: Weights,
    examples: Sequence[Example],
    test: Sequence[Dialogue],
    selection: Selection,
    folder: Path,
    manifest: Manifest,
    settings: Settings,
) -> Manifest:
    """Score the weights that these examples gave, and write the model's folder."""
    train = {example.dialogue for example in examples}
    model = Svm(manifest.name, selection.scheme, fitted)
    metrics, predictions = assessed(model, test, selection, majority_of(e.names for e in examples))
    metrics["note"] = rules_note(model, test, metrics)
    counts = {"train_dialogues": len(train), "train_turns": len(examples), "dialogues": len(test)}
    manifest = manifest.model_copy(
        update={
            "scheme": selection.scheme,
            "labels": fitted.labels,
            "settings": manifest.settings
            | {k: v for k, v in asdict(settings).items() if k != "seed"},
            "seed": settings.seed,
            "metrics": metrics | counts,
        }
    )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS).write_text(fitted.model_dump_json(), encoding="utf-8")
    write_predictions(folder, predictions)
    manifest.write(folder)
    return manifest
