"""The training loop, as each process runs it: one on a CPU, or one for each GPU."""

import hashlib
import json
import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState
from accelerate.utils import DistributedDataParallelKwargs, gather_object
from torch.nn import functional

from agents.errors import InputError
from agents.neural.classifier import Tokens, logits_of, padded, tokens_of
from training.ml.checkpoint import Checkpoint
from training.ml.encoder.examples import Example, batches_of, truth_of
from training.ml.encoder.network import (
    Start,
    head_of,
    optimiser_of,
    rate_of,
    revive_pooler,
    start_from,
)
from training.ml.encoder.settings import Settings
from training.ml.encoder.validation import (
    Floats,
    average_precision,
    lacks_a_label,
    log_loss,
    macro_f1,
)

# Told the share that is done, the step at hand, and the curves so far.
Report = Callable[[float, str, dict[str, Any]], None]

CHECKPOINT_SECONDS = 120
_WARMUP = 0.06
_POINTS = 60
_MOST_STEPS_UNCHECKED = 1000
_MOST_BOOST = 20
_SAMPLE = 64


@dataclass(frozen=True)
class Task:
    train: Sequence[Example]
    validation: Sequence[Example]
    labels: Sequence[str]
    single: bool
    settings: Settings

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Task":
        train, validation = (
            [Example(**e | {"names": tuple(e["names"])}) for e in data[part]]
            for part in ("train", "validation")
        )
        return cls(train, validation, data["labels"], data["single"], Settings(**data["settings"]))

    @property
    def identity(self) -> str:
        """A run may go on with another number of GPUs."""
        alone = replace(self, settings=replace(self.settings, processes=1))
        return hashlib.sha256(json.dumps(alone.to_json()).encode()).hexdigest()


class Loss:
    """Cross-entropy with class weights, summed over a share of a batch."""

    def __init__(self, task: Task, labels: Sequence[str], device: torch.device) -> None:
        truth = truth_of(task.train, labels)
        weights = np.array([example.weight for example in task.train])
        weights /= weights.mean()
        self.share = np.clip(weights @ truth / len(weights), 1e-4, 1 - 1e-4)
        boosts = np.clip(((1 - self.share) / self.share) ** task.settings.balance, 1, _MOST_BOOST)
        self.single, self.boosts = task.single, boosts
        if self.single:
            weights = weights * (truth @ boosts) / (self.share @ boosts)
        self.truth, self.weights, self.positive = (
            torch.tensor(part, dtype=torch.float32, device=device)
            for part in (truth, weights, boosts)
        )

    def prior(self) -> Floats:
        """The logits of a model that knows only how common each label is."""
        return np.asarray(np.log(self.share * self.boosts / (1 if self.single else 1 - self.share)))

    def __call__(self, logits: torch.Tensor, rows: list[int]) -> tuple[torch.Tensor, float]:
        """The weighted sum to learn from, and the plain mean, which the validation loss matches."""
        truth = self.truth[rows]
        if self.single:
            plain = weighted = functional.cross_entropy(logits, truth, reduction="none")
        else:
            entropy = functional.binary_cross_entropy_with_logits
            plain = entropy(logits.detach(), truth)
            weighted = entropy(logits, truth, pos_weight=self.positive, reduction="none").sum(1)
        return (weighted * self.weights[rows]).sum(), plain.mean().item()


def learn(task: Task, folder: Path, work: Path, report: Report) -> dict[str, Any]:
    """Write the model to `folder`, and return what `tuning.Tuned` holds."""
    settings = task.settings
    # accelerate keeps the first run's device and precision for the whole process.
    AcceleratorState._reset_state(reset_partial_state=True)
    accelerator = Accelerator(
        cpu=settings.device == "cpu",
        mixed_precision=settings.precision,
        # Some encoders carry a pooler that their classifier never calls.
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )
    # Tiny gradients would otherwise slow a CPU many times over.
    torch.set_flush_denormal(True)
    report(0, f"Loading {settings.base}", {})
    with accelerator.main_process_first():
        start = start_from(settings, task.labels, task.single)
    network, loss = start.network, Loss(task, start.labels, accelerator.device)
    sample = random.Random(settings.seed).sample(task.train, min(len(task.train), _SAMPLE))
    revive_pooler(start, [example.passage for example in sample])
    name, head = head_of(network)
    if f"{name}.bias" in start.fresh and head.bias is not None:
        head.bias.data = torch.tensor(loss.prior(), dtype=torch.float32)
    optimiser = optimiser_of(replace(start, network=network.to(accelerator.device)), settings)
    checkpoint = Checkpoint(work / "encoder.safetensors", task.identity, network, optimiser)
    resumed_at = checkpoint.history[-1]["step"] if checkpoint.history else 0
    _Loop(task, start, accelerator, loss, optimiser, checkpoint, report).run()
    if not accelerator.is_main_process:
        return {}
    checkpoint.restore_best()
    accelerator.unwrap_model(network, keep_fp32_wrapper=False).save_pretrained(folder)
    start.tokenizer.save_pretrained(folder)
    kept = next(row for row in reversed(checkpoint.history) if row["best"])
    return {
        "labels": start.labels,
        "single": task.single,
        "epochs": settings.epochs_for(len(task.train)),
        "learning_rate": rate_of(network, settings),
        "kept_epoch": kept["validation"]["epoch"],
        "curves": curves_of(checkpoint.history),
        "resumed_at": resumed_at,
    }


def curves_of(history: Sequence[dict[str, Any]]) -> dict[str, Any]:
    return {
        "training": [point for row in history for point in row["training"]],
        "validation": [row["validation"] for row in history if row["validation"]],
    }


class _Loop:
    """Batches, dropout and the rate depend only on the step, so a resumed run ends the same."""

    def __init__(
        self,
        task: Task,
        start: Start,
        accelerator: Accelerator,
        loss: Loss,
        optimiser: torch.optim.Optimizer,
        checkpoint: Checkpoint,
        report: Report,
    ) -> None:
        self.task, self.start, self.accelerator, self.loss = task, start, accelerator, loss
        self.checkpoint, self.report = checkpoint, report
        self.model, self.optimiser = accelerator.prepare(start.network, optimiser)
        self.rows = tokens_of(start.tokenizer, [example.passage for example in task.train])
        self.held = tokens_of(start.tokenizer, [example.passage for example in task.validation])
        self.per_epoch = math.ceil(len(self.rows) / task.settings.batch)
        self.epochs = task.settings.epochs_for(len(self.rows))
        self.steps = self.per_epoch * self.epochs
        # Rare labels are learnt last. A validation split without one would stop before that.
        self.unjudged = lacks_a_label(
            *(truth_of(e, start.labels) for e in (task.train, task.validation))
        )

    def run(self) -> None:
        settings, history = self.task.settings, self.checkpoint.history
        lengths = [len(row["input_ids"]) for row in self.rows]
        first = history[-1]["step"] if history else 0
        between_points = max(1, self.steps // _POINTS)
        between_checks = math.ceil(
            self.per_epoch / math.ceil(self.per_epoch / _MOST_STEPS_UNCHECKED)
        )
        saved_at, pause = time.monotonic(), float(CHECKPOINT_SECONDS)
        batches: list[list[int]] = []
        losses: list[float] = []
        points: list[list[float]] = []
        for step in range(first, self.steps):
            if self._has_stalled():
                break
            epoch, place = divmod(step, self.per_epoch)
            if not place or not batches:
                rng = random.Random(f"{settings.seed}:{epoch}")
                batches = batches_of(lengths, settings.batch, rng)
            curves = curves_of([*history, {"training": points, "validation": None}])
            resumed = f", resumed at step {first:,}" if first else ""
            self.report(step / self.steps, f"Epoch {epoch + 1} of {self.epochs}{resumed}", curves)
            losses.append(self._step(step, batches[place]))
            at = round((step + 1) / self.per_epoch, 3)
            checks = (place + 1) % between_checks == 0 or place + 1 == self.per_epoch
            if len(losses) == between_points or checks:
                points.append([at, round(fmean(losses), 4)])
                losses = []
            if checks or (time.monotonic() - saved_at > pause):
                scores = {"epoch": at, **self._validate()} if checks else None
                began = time.monotonic()
                self._record({"step": step + 1, "training": points, "validation": scores})
                # A large model takes long to write, so it is written less often.
                saved_at, points = time.monotonic(), []
                pause = max(CHECKPOINT_SECONDS, 20 * (saved_at - began))

    def _step(self, step: int, batch: list[int]) -> float:
        accelerator, settings = self.accelerator, self.task.settings
        torch.manual_seed(
            random.Random(f"{settings.seed}:{step}:{accelerator.process_index}").getrandbits(62)
        )
        warm = max(1, round(_WARMUP * self.steps))
        scale = min((step + 1) / warm, (self.steps - step) / max(1, self.steps - warm), 1)
        for group in self.optimiser.param_groups:
            group["lr"] = group["peak"] * scale
        # Every process must take part in every step, even one for which no example is left.
        own = batch[accelerator.process_index :: accelerator.num_processes]
        rows = own or batch[:1]
        self.model.train()
        inputs = padded(self.start.tokenizer, [self.rows[n] for n in rows], accelerator.device)
        weighted, plain = self.loss(self.model(**inputs).logits.float(), rows)
        if not math.isfinite(plain):
            raise InputError("The loss is no longer a number. Try a lower learning rate.")
        # The processes' gradients are averaged.
        accelerator.backward(weighted * (bool(own) * accelerator.num_processes / len(batch)))
        accelerator.clip_grad_norm_(self.model.parameters(), 1.0)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return plain

    def _validate(self) -> dict[str, float]:
        count, network = self.accelerator.num_processes, self.start.network.eval()
        own: Sequence[Tokens] = self.held[self.accelerator.process_index :: count]
        logits = np.zeros((len(self.held), len(self.start.labels)))
        for rank, part in enumerate(gather_object([logits_of(network, self.start.tokenizer, own)])):
            logits[rank::count] = part
        given = logits, truth_of(self.task.validation, self.start.labels), self.task.single
        scores = {"loss": log_loss, "macro_f1": macro_f1, "average_precision": average_precision}
        return {name: round(score(*given), 4) for name, score in scores.items()}

    def _record(self, row: dict[str, Any]) -> None:
        earlier = [v["average_precision"] for v in curves_of(self.checkpoint.history)["validation"]]
        scores = row["validation"]
        best = bool(scores) and (
            self.unjudged or scores["average_precision"] >= max(earlier, default=0)
        )
        if self.accelerator.is_main_process:
            self.checkpoint.record(row, best=best)
        else:
            self.checkpoint.history.append(row | {"best": best})

    def _has_stalled(self) -> bool:
        recent = [row["best"] for row in self.checkpoint.history if row["validation"]]
        patience = self.task.settings.patience
        return len(recent) > patience and not any(recent[-patience:])
