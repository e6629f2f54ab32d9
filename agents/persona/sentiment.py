"""Whether a text likes or dislikes one of its aspects: by an ABSA model, or else by NLI."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from agents.errors import InputError
from agents.persona import absa_model, nli_model

_BATCH, _MOST_TOKENS = 32, 256
_LIKES = ("I want {}.", "I like {}.", "Please add {}.")
_DISLIKES = ("I do not want {}.", "Please remove {}.")


class Leaning(NamedTuple):
    """Each from 0 to 1. Where both are low, the aspect is only mentioned."""

    likes: float
    dislikes: float


class Sentiment(Protocol):
    @property
    def name(self) -> str: ...

    def leanings(self, pairs: Sequence[tuple[str, str]]) -> list[Leaning]:
        """For each text and aspect."""


class _PairClassifier:
    def __init__(self, name: str, variable: str, labels: tuple[str, ...]) -> None:
        self.name = Path(name).name if Path(name).is_absolute() else name
        try:
            self.tokenizer: Any = AutoTokenizer.from_pretrained(name)
            self.network: Any = AutoModelForSequenceClassification.from_pretrained(
                name, use_safetensors=True
            ).eval()
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"“{name}” cannot be loaded. Check {variable}. {cause}") from None
        known = {label.lower(): n for n, label in self.network.config.id2label.items()}
        if lacking := [label for label in labels if label not in known]:
            raise InputError(f"“{name}” has no label “{lacking[0]}”. Check {variable}.")
        self.columns = [known[label] for label in labels]

    @torch.inference_mode()
    def chances(self, pairs: Sequence[tuple[str, str]]) -> list[list[float]]:
        """For each pair, the probability of each of the labels."""
        found: dict[tuple[str, str], list[float]] = {}
        distinct = sorted(set(pairs), key=lambda pair: (len(pair[0]), pair))
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            tokens = self.tokenizer(
                *map(list, zip(*batch, strict=True)),
                padding=True,
                truncation=True,
                max_length=_MOST_TOKENS,
                return_tensors="pt",
            )
            rows = self.network(**tokens).logits.softmax(1)[:, self.columns].tolist()
            found.update(zip(batch, rows, strict=True))
        return [found[pair] for pair in pairs]


class Absa(_PairClassifier):
    """For a model that reads a text and an aspect, as yangheng/deberta-v3-base-absa-v1.1 does."""

    def __init__(self, name: str) -> None:
        super().__init__(name, "NEGOLAB_ABSA_MODEL", ("positive", "negative"))

    def leanings(self, pairs: Sequence[tuple[str, str]]) -> list[Leaning]:
        return [Leaning(*row) for row in self.chances(pairs)]


class Nli(_PairClassifier):
    def __init__(self, name: str) -> None:
        super().__init__(name, "NEGOLAB_NLI_MODEL", ("entailment",))

    def leanings(self, pairs: Sequence[tuple[str, str]]) -> list[Leaning]:
        sides = (self._entailed(pairs, claims) for claims in (_LIKES, _DISLIKES))
        return [Leaning(*both) for both in zip(*sides, strict=True)]

    def _entailed(self, pairs: Sequence[tuple[str, str]], claims: Sequence[str]) -> list[float]:
        """For each pair, how surely its text entails one of these claims about its aspect."""
        asked = ([(text, claim.format(aspect)) for text, aspect in pairs] for claim in claims)
        return [max(rows)[0] for rows in zip(*map(self.chances, asked), strict=True)]


def load_sentiment() -> Sentiment:
    return Absa(name) if (name := absa_model()) else Nli(nli_model())
