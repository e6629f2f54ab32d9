"""A fine-tuned encoder that scores texts, or pairs of texts."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import expit, softmax
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging

from agents.neural.pretrained import plain_loading
from agents.understanding.passages import Passage

Floats = NDArray[np.float64]
Tokens = dict[str, list[int]]

MULTI_LABEL, SINGLE_LABEL = "multi_label_classification", "single_label_classification"
_BATCH_TOKENS = {"cpu": 512, "cuda": 16_384}


def hush() -> None:
    """transformers' bars and its report on a new head would fill a job's log."""
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]


def tokens_of(tokenizer: Any, passages: Sequence[Passage]) -> list[Tokens]:
    return [
        dict(tokenizer(_encodable(text), pair and _encodable(pair), truncation=True))
        for text, pair in passages
    ]


def _encodable(text: str) -> str:
    """JSON can carry half of an emoji, which a tokeniser refuses."""
    return text.encode(errors="replace").decode()


def padded(tokenizer: Any, rows: Sequence[Tokens], device: torch.device) -> dict[str, torch.Tensor]:
    return dict(tokenizer.pad(list(rows), return_tensors="pt").to(device))


@torch.no_grad()
def logits_of(network: Any, tokenizer: Any, rows: Sequence[Tokens]) -> Floats:
    logits = np.zeros((len(rows), network.config.num_labels))
    for batch in _by_length(rows, _BATCH_TOKENS.get(network.device.type, 512)):
        inputs = padded(tokenizer, [rows[n] for n in batch], network.device)
        logits[batch] = network(**inputs).logits.float().cpu().numpy()
    return logits


def _by_length(rows: Sequence[Tokens], most_tokens: int) -> Iterator[list[int]]:
    batch: list[int] = []
    for n in sorted(range(len(rows)), key=lambda n: len(rows[n]["input_ids"])):
        if batch and (len(batch) + 1) * len(rows[n]["input_ids"]) > most_tokens:
            yield batch
            batch = []
        batch.append(n)
    if batch:
        yield batch


class Classifier:
    """Opens a folder that `training.ml.encoder.tuning.fine_tune` wrote, or a name on the Hub."""

    def __init__(self, folder: Path | str, device: str = "cpu") -> None:
        hush()
        with plain_loading(folder.resolve() if isinstance(folder, Path) else folder):
            self.tokenizer = AutoTokenizer.from_pretrained(folder)
            network = AutoModelForSequenceClassification.from_pretrained(folder)
        self.network = network.to(device).eval()
        config = network.config
        self.labels: tuple[str, ...] = tuple(config.id2label[n] for n in range(config.num_labels))
        self.single: bool = config.problem_type != MULTI_LABEL

    def logits(self, passages: Sequence[Passage]) -> Floats:
        """Passages by labels."""
        return logits_of(self.network, self.tokenizer, tokens_of(self.tokenizer, passages))

    def probabilities(self, passages: Sequence[Passage]) -> Floats:
        logits = self.logits(passages)
        return np.asarray(softmax(logits, axis=1) if self.single else expit(logits))
