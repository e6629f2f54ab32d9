"""Supervised fine-tuning of a causal language model on the agent's words."""

import math
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from agents.neural.travel_agent import open_causal
from agents.progress import Progress
from training.ml.checkpoint import Checkpoint
from training.ml.encoder.examples import batches_of
from training.ml.trip.exchanges import Passage
from training.ml.trip.policy import (
    UNSCORED,
    Row,
    descend,
    learner_of,
    logprobs_of,
    optimiser_of,
    save_causal,
)
from training.ml.trip.settings import Supervised

CHECKPOINT_EVERY_S = 60
_WARM_UP = 0.05


def fine_tune_causal(
    train: Sequence[Passage],
    validation: Sequence[Passage],
    settings: Supervised,
    folder: Path,
    work: Path,
    progress: Progress,
) -> list[dict[str, Any]]:
    """Write to `folder` the epoch that did best on `validation`, and return each epoch's scores."""
    base, tokenizer = open_causal(settings.base, settings.device)
    room = getattr(base.config, "max_position_embeddings", 2048)
    learn, held = ([_row(tokenizer, p, room) for p in part] for part in (train, validation))
    network = learner_of(base, settings.lora, settings.seed)
    optimiser = optimiser_of(network, settings.learning_rate)
    checkpoint = Checkpoint(work / "checkpoint.safetensors", repr(settings), network, optimiser)
    lengths, rng = [len(row.tokens) for row, _ in learn], random.Random(settings.seed)
    batches = [b for _ in range(settings.epochs) for b in batches_of(lengths, settings.batch, rng)]
    per_epoch, saved_at = len(batches) // settings.epochs, time.monotonic()

    def epochs() -> list[dict[str, Any]]:
        return [row for row in checkpoint.history if "epoch" in row]

    for step in range(checkpoint.history[-1]["step"] if checkpoint.history else 0, len(batches)):
        if not any(row["best"] for row in [{"best": True}, *epochs()][-settings.patience :]):
            break
        done = step / len(batches)
        progress(done, f"epoch {step // per_epoch + 1} of at most {settings.epochs}")
        share = min((step + 1) / (_WARM_UP * len(batches) + 1), 1 - done)
        optimiser.param_groups[0]["lr"] = settings.learning_rate * share
        torch.manual_seed(settings.seed + step)
        # Adapters learn too little to need dropout, which takes a tenth of a step on a CPU.
        network.train(not settings.lora)
        descend(_loss(network, [learn[n] for n in batches[step]])[0], network, optimiser)
        if (step + 1) % per_epoch == 0:
            perplexity = _perplexity(network.eval(), held, settings.batch)
            row = {"step": step + 1, "epoch": (step + 1) // per_epoch, "perplexity": perplexity}
            checkpoint.record(row, best=all(perplexity < r["perplexity"] for r in epochs()))
        elif time.monotonic() - saved_at > CHECKPOINT_EVERY_S:
            checkpoint.record({"step": step + 1}, best=False)
            saved_at = time.monotonic()
    checkpoint.restore_best()
    save_causal(network, tokenizer, folder)
    return epochs()


def _row(tokenizer: Any, passage: Passage, room: int) -> tuple[Row, list[float]]:
    """The row, and the weight of each of its scored tokens."""
    weighed = [
        (token, weight)
        for text, weight in passage
        for token in tokenizer.encode(text, add_special_tokens=False)
    ][-room:]
    targets = [token if weight else UNSCORED for token, weight in weighed[1:]]
    tokens = [token for token, _ in weighed[:-1]]
    row = Row(tokens, targets, list(range(len(tokens))), [0] * len(tokens))
    return row, [weight for _, weight in weighed[1:] if weight]


def _loss(network: Any, batch: Sequence[tuple[Row, list[float]]]) -> tuple[torch.Tensor, float]:
    weights = torch.tensor([w for _, own in batch for w in own], device=network.device)
    logprobs = logprobs_of(network, [row for row, _ in batch], rough=torch.is_grad_enabled())
    total = -(logprobs * weights).sum()
    return total / weights.sum(), float(weights.sum())


@torch.no_grad()
def _perplexity(network: Any, rows: Sequence[tuple[Row, list[float]]], size: int) -> float:
    rows = sorted(rows, key=lambda row: len(row[0].tokens))
    parts = [_loss(network, rows[at : at + size]) for at in range(0, len(rows), size)]
    return math.exp(sum(float(loss) * n for loss, n in parts) / sum(n for _, n in parts))
