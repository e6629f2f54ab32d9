"""Fine-tuning as one function. `agents.neural.classifier.Classifier` opens what it writes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from agents.errors import InputError
from agents.neural.pretrained import plain_memory
from training.ml.encoder.examples import Example, merged
from training.ml.encoder.ranks import ADVICE, learn_together
from training.ml.encoder.settings import Settings
from training.ml.encoder.steps import Task, learn

MAX_LABELS = 200


@dataclass(frozen=True)
class Tuned:
    """`curves` has `training`, a list of epoch and loss, and `validation`, a list of scores."""

    labels: Sequence[str]
    single: bool
    epochs: int
    learning_rate: float
    kept_epoch: float
    curves: dict[str, Any]
    resumed_at: int


def fine_tune(
    train: Sequence[Example],
    validation: Sequence[Example],
    settings: Settings,
    folder: Path,
    work: Path,
    progress: Callable[[float, str], None] = lambda done, step: None,
    *,
    single: bool | None = None,
    watch: Callable[[dict[str, Any]], None] = lambda curves: None,
) -> Tuned:
    """Write to `folder` the weights that did best on `validation`. `work` holds the checkpoint.

    By default the model is `single`-label if every example has one name. `watch` is shown the
    curves whenever they grow.
    """
    train = merged(train)
    labels = sorted({name for example in train for name in example.names})
    if not 0 < len(labels) <= MAX_LABELS:
        raise InputError(
            f"The turns to learn from have {len(labels):,} different labels. "
            f"An encoder needs from 1 to {MAX_LABELS}."
        )
    if not validation:
        raise InputError("There is no labelled turn to validate on.")
    if single is None:
        single = len(labels) > 1 and all(len(example.names) == 1 for example in train)
    _check_hardware(settings)
    shown: dict[str, Any] = {}

    def report(done: float, step: str, curves: dict[str, Any]) -> None:
        progress(done, step)
        if curves and curves != shown:
            shown.update(curves)
            watch(curves)

    work.mkdir(parents=True, exist_ok=True)
    task = Task(train, validation, labels, single, settings)
    with plain_memory(ADVICE):
        learner = learn_together if settings.processes > 1 else learn
        tuned = Tuned(**learner(task, folder, work, report))
    watch(tuned.curves)
    return tuned


def _check_hardware(settings: Settings) -> None:
    if settings.device == "cpu":
        return
    if not (found := torch.cuda.device_count()):
        raise InputError("This preset needs a CUDA GPU, and none was found. Use the preset “cpu”.")
    if settings.processes > found:
        raise InputError(f"{settings.processes} GPUs were asked for, and there are {found}.")
    if settings.precision == "bf16" and not torch.cuda.is_bf16_supported():
        raise InputError(
            "This preset needs a GPU with bf16, such as an A100. Use the preset “cpu”."
        )
