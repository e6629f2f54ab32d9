"""An order for an encoder, handed to the learner."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from agents.neural.pretrained import plain_memory
from agents.understanding.manifest import Manifest
from negolab.jobs import Run
from training.ml.encoder.ranks import ADVICE
from training.ml.encoder.settings import PRESETS, Preset
from training.ml.encoder.turns import fit_encoder
from training.ml.predictions import write_predictions
from training.ml.scorecard import comparison_lines, rules_note
from training.trained.card import write_card
from training.trained.curves import keep_curves
from training.trained.data import Data, validation_split
from training.trained.orders import Order

_SETTINGS = ("base", "epochs", "batch", "learning_rate", "balance", "tokens", "frozen_layers")


def train(order: Order, data: Data, folder: Path, manifest: Manifest, run: Run) -> Manifest:
    preset, selection = preset_of(order), data.selection
    learn, validation = validation_split(data, order.seed)
    run.log(f"Fine-tuning {preset.settings.base}. {len(validation):,} dialogues validate it.")
    with plain_memory(ADVICE):
        fitted = fit_encoder(
            order.name,
            learn,
            validation,
            selection,
            preset,
            folder,
            run.folder / "checkpoint",
            weights=data.weights,
            progress=run.progress,
            watch=lambda curves: keep_curves(run.job, curves),
        )
        if fitted.tuned.resumed_at:
            run.log(f"Resumed at step {fitted.tuned.resumed_at:,}.")
        for row in fitted.tuned.curves["validation"]:
            run.log(", ".join(f"{name.replace('_', ' ')} {value:g}" for name, value in row.items()))
        run.progress(0.97, "Reading the test dialogues")
        metrics, predictions = fitted.assessed(data.test, selection)
    model, test = fitted.model, data.test
    metrics |= {
        "note": rules_note(model.partner, test, metrics),
        "train_dialogues": len(learn),
        "train_turns": fitted.turns,
        "validation_dialogues": len(validation),
        "dialogues": len(test),
        "curves": fitted.tuned.curves,
        "kept_epoch": fitted.tuned.kept_epoch,
        "validation_by_blend": fitted.validation,
    }
    used: dict[str, Any] = asdict(preset.settings) | {
        "epochs": fitted.tuned.epochs,
        "learning_rate": fitted.tuned.learning_rate,
        "context": preset.window.context,
        "pairs": preset.window.pairs,
        "blend": model.decision.blend,
    }
    base, seed = used.pop("base"), used.pop("seed")
    manifest = manifest.model_copy(
        update={
            "scheme": selection.scheme,
            "labels": model.decision.labels,
            # A model is passed on, and the path of its base is the operator's own business.
            "base_model": Path(base).name if Path(base).is_absolute() else base,
            "settings": used,
            "seed": seed,
            "metrics": metrics,
        }
    )
    write_predictions(folder, predictions)
    write_card(folder, manifest, fitted.alone)
    manifest.write(folder)
    for line in comparison_lines(metrics):
        run.log(line)
    return manifest


def preset_of(order: Order) -> Preset:
    preset = PRESETS[order.preset]
    given = {name: getattr(order, name) for name in (*_SETTINGS, "processes", "seed")}
    settings = replace(preset.settings, **{k: v for k, v in given.items() if v is not None})
    window, blends = preset.window, preset.blends
    if order.context is not None:
        window = replace(window, context=order.context)
    if order.pairs:
        # The SVM's bag of words cannot tell what follows from a premise.
        window, blends = replace(window, context=1, pairs=True), (0,)
    return Preset(settings, window, blends if order.blend is None else (order.blend,))
