"""An encoder that labels turns: fine-tuned on dialogues, and given its decision rule."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from agents.dialogue import INTENTS, Dialogue
from agents.neural.classifier import Classifier
from agents.progress import Progress
from agents.understanding.encoder import DECISION, Decision, Encoder, without_acts
from agents.understanding.manifest import ACTS
from agents.understanding.passages import Window
from agents.understanding.replay import game_in, names_of, replayed
from agents.understanding.svm import WEIGHTS, Svm
from agents.understanding.understander import Understander
from training.ml import svm
from training.ml.encoder.deciding import best_blend, slope_for, thresholds_for
from training.ml.encoder.examples import Example, truth_of
from training.ml.encoder.settings import Preset
from training.ml.encoder.tuning import Tuned, fine_tune
from training.ml.encoder.validation import Floats, Truth, macro_f1
from training.ml.examples import Selection
from training.ml.predictions import Prediction
from training.ml.scorecard import assessed, majority_of


@dataclass(frozen=True)
class Fitted:
    """`alone` is the same encoder with no share for the SVM. `validation` is macro F1 by blend."""

    model: Encoder
    alone: Encoder
    tuned: Tuned
    majority: tuple[str, ...]
    turns: int
    validation: dict[str, float]

    def assessed(
        self, test: Sequence[Dialogue], selection: Selection
    ) -> tuple[dict[str, Any], list[Prediction]]:
        test = as_seen(test, selection.scheme)
        model = self.model.prepared(test, selection.hears)
        baselines: dict[str, Understander] = {"svm": model.partner}
        if model.decision.blend:
            baselines["encoder"] = replace(self.alone, known=model.known)
        return assessed(model, test, selection, self.majority, baselines)


def examples_of(
    dialogues: Sequence[Dialogue],
    selection: Selection,
    window: Window,
    weights: Mapping[str, float] | None = None,
) -> list[Example]:
    return [
        Example(
            *window.passage(dialogue.turns[:number], turn.speaker, turn.text),
            names_of(turn, selection.scheme) or (),
            svm.weight_of(dialogue, turn, weights),
        )
        for dialogue in dialogues
        for number, turn in enumerate(dialogue.turns)
        if selection.counts(turn)
    ]


def as_seen(dialogues: Sequence[Dialogue], scheme: str) -> list[Dialogue]:
    return [d if scheme == ACTS else replace(d, turns=without_acts(d.turns)) for d in dialogues]


def fit_encoder(
    name: str,
    train: Sequence[Dialogue],
    validation: Sequence[Dialogue],
    selection: Selection,
    preset: Preset,
    folder: Path,
    work: Path,
    *,
    weights: Mapping[str, float] | None = None,
    progress: Progress = lambda done, step: None,
    watch: Callable[[dict[str, Any]], None] = lambda curves: None,
) -> Fitted:
    """Write to `folder` all of a model but its manifest. It never sees a test dialogue."""
    scheme, settings, window = selection.scheme, preset.settings, preset.window
    train, validation = as_seen(train, scheme), as_seen(validation, scheme)
    learn, held = (examples_of(part, selection, window, weights) for part in (train, validation))
    # A turn of a game may have any number of acts, however few a small corpus shows.
    single = False if {n for e in learn for n in e.names} <= set(INTENTS) else None
    tuned = fine_tune(
        learn,
        held,
        settings,
        folder,
        work,
        lambda done, step: progress(0.9 * done, step),
        single=single,
        watch=watch,
    )

    progress(0.9, "Fitting the SVM")
    plain = svm.Settings(seed=settings.seed)
    first, rest = (svm.examples_of(part, selection, plain, weights) for part in (train, validation))
    classifier = Classifier(folder, settings.device)
    labels = classifier.labels
    neutral = Decision(
        window=window, labels=labels, blend=0, thresholds=(0,) * len(labels), slope=1
    )
    model = Encoder(name, scheme, classifier, neutral, Svm(name, scheme, svm.fit(first, plain)))

    progress(0.94, "Choosing the thresholds")
    own, truth = classifier.logits([e.passage for e in held]), truth_of(held, labels)
    theirs = _partner_logits(model, validation, selection)
    blend = best_blend(own, theirs, truth, classifier.single, preset.blends)
    mixes = {share: (1 - share) * own + share * theirs for share in {0, *preset.blends}}
    # Validation has done its work, so the SVM may now learn from it, as `train svm` does.
    model = replace(model, partner=Svm(name, scheme, svm.fit([*first, *rest], plain)))
    model, alone = (_decided(model, share, mixes[share], truth) for share in (blend, 0))
    (folder / DECISION).write_text(model.decision.model_dump_json(indent=2), encoding="utf-8")
    (folder / WEIGHTS).write_text(model.partner.weights.model_dump_json(), encoding="utf-8")
    scores = {f"{b:g}": round(macro_f1(mixes[b], truth, tuned.single), 4) for b in sorted(mixes)}
    majority = majority_of(example.names for example in (*learn, *held))
    return Fitted(model, alone, tuned, majority, len(learn), scores)


def _partner_logits(model: Encoder, dialogues: Sequence[Dialogue], selection: Selection) -> Floats:
    """As in use, a person's earlier acts are a model's guesses."""
    rows = []
    for dialogue in dialogues:
        game, read = game_in(dialogue), replayed(dialogue, model.partner, selection.hears).turns
        rows += [
            model.partner_logits(game, read[:number], turn.speaker, turn.text)
            for number, turn in enumerate(dialogue.turns)
            if selection.counts(turn)
        ]
    return np.array(rows)


def _decided(model: Encoder, blend: float, scores: Floats, truth: Truth) -> Encoder:
    thresholds = thresholds_for(scores, truth, model.classifier.single).round(3)
    chosen = {
        "blend": float(blend),
        "thresholds": tuple(thresholds.tolist()),
        "slope": round(slope_for(scores - thresholds, truth, model.classifier.single), 3),
    }
    return replace(model, decision=model.decision.model_copy(update=chosen))
