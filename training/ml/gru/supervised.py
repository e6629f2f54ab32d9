"""Supervised learning: token negative log-likelihood plus alpha times the outcome loss."""

import math
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from agents.neural.network import NO_DEAL, SLOTS, Network
from agents.neural.tokens import PAD
from agents.progress import Progress
from training.ml.checkpoint import Checkpoint
from training.ml.gru.examples import Example
from training.ml.gru.settings import Settings

_UNKNOWN = -100
_CLIP = 1.0


def batches_of(examples: Sequence[Example], size: int, rng: random.Random) -> list[list[Example]]:
    """Shuffled batches, each of dialogues of much the same length."""
    ordered = sorted(examples, key=lambda example: len(example.tokens) + rng.uniform(0, 4))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def _losses(network: Network, batch: Sequence[Example]) -> tuple[Tensor, Tensor, Tensor]:
    """The summed loss of the tokens, that of the outcomes, and how many outcomes were right."""
    goals = network.encode_goals([example.goal for example in batch])
    tokens = network.padded([example.tokens for example in batch])
    states, _ = network.read(goals, tokens)
    words = network.word_logits(states[:, :-1]).flatten(0, 1)
    wanted = torch.tensor([_slots(example) for example in batch], device=network.device)
    slots = network.outcome_logits([example.goal for example in batch], tokens)
    return (
        cross_entropy(words, tokens[:, 1:].flatten(), ignore_index=PAD, reduction="sum"),
        cross_entropy(slots.transpose(1, 2), wanted, ignore_index=_UNKNOWN, reduction="sum")
        / SLOTS,
        (slots.argmax(2) == wanted).all(1).sum(),
    )


def _slots(example: Example) -> list[int]:
    return example.outcome or [_UNKNOWN if example.outcome is None else NO_DEAL] * SLOTS


def mean_length(examples: Sequence[Example]) -> float:
    return sum(len(example.tokens) - 1 for example in examples) / len(examples)


def supervised_loss(
    network: Network, batch: Sequence[Example], settings: Settings, length: float
) -> Tensor:
    """Divided by a full batch of the mean `length`, so a token weighs the same in any batch."""
    network.train()
    words, outcomes, _ = _losses(network, batch)
    return (words / length + settings.alpha * outcomes) / settings.batch_size


def descend(network: Network, optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(network.parameters(), _CLIP)
    optimiser.step()


@torch.no_grad()
def fit_of(network: Network, examples: Sequence[Example], alpha: float) -> dict[str, float]:
    network.eval()
    ordered = sorted(examples, key=lambda example: len(example.tokens))
    sums = [_losses(network, ordered[n : n + 128]) for n in range(0, len(ordered), 128)]
    words, outcomes, right = (float(sum(column)) for column in zip(*sums, strict=True))
    words /= mean_length(examples) * len(examples)
    known = max(1, sum(example.outcome is not None for example in examples))
    return {
        "loss": words + alpha * outcomes / known,
        "perplexity": math.exp(words),
        "outcome_accuracy": right / known,
    }


def train_supervised(
    network: Network,
    train: Sequence[Example],
    validation: Sequence[Example],
    settings: Settings,
    path: Path,
    identity: str,
    progress: Progress,
) -> list[dict[str, Any]]:
    """Leaves the network at its best epoch on validation, and returns a row for each epoch."""
    optimiser = torch.optim.AdamW(network.parameters(), fused=True)
    checkpoint = Checkpoint(path, identity, network, optimiser)
    history, length = checkpoint.history, mean_length(train)
    for epoch in range(len(history), settings.epochs):
        if history and not any(row["best"] for row in history[-settings.patience :]):
            break
        began = time.process_time()
        # Seeded by the epoch, so that a resumed run ends where an unbroken one would.
        rng = random.Random(f"{settings.seed}:{epoch}")
        torch.manual_seed(rng.getrandbits(32))
        message = f"Epoch {epoch + 1} of at most {settings.epochs}"
        if history:
            message += f"; validation perplexity {history[-1]['perplexity']:.2f}"
        batches = batches_of(train, settings.batch_size, rng)
        for number, batch in enumerate(batches):
            done = (epoch + number / len(batches)) / settings.epochs
            progress(done, message)
            optimiser.param_groups[0]["lr"] = settings.learning_rate * min(1, 2 * (1 - done))
            descend(network, optimiser, supervised_loss(network, batch, settings, length))
        fit = fit_of(network, validation, settings.alpha)
        row = {"epoch": epoch + 1, **fit, "cpu_seconds": time.process_time() - began}
        checkpoint.record(row, best=all(fit["loss"] < earlier["loss"] for earlier in history))
    checkpoint.restore_best()
    return history
