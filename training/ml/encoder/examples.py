"""What an encoder learns from, and the batches that it comes in."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from agents.understanding.passages import Passage

# Lengths are sorted within this many batches: little padding, and new batches in each epoch.
_POOL = 12


@dataclass(frozen=True, slots=True)
class Example:
    """`pair` is the second segment: a turn's context, or a premise's hypothesis."""

    text: str
    pair: str | None
    names: tuple[str, ...]
    weight: float = 1.0

    @property
    def passage(self) -> Passage:
        return self.text, self.pair


def merged(examples: Sequence[Example]) -> list[Example]:
    """Exact repeats cost one pass and keep their summed weight. Weightless examples go."""
    weights: dict[tuple[str, str | None, tuple[str, ...]], float] = defaultdict(float)
    for example in examples:
        weights[example.text, example.pair, tuple(sorted(example.names))] += example.weight
    return [Example(*key, weight) for key, weight in weights.items() if weight > 0]


def truth_of(examples: Sequence[Example], labels: Sequence[str]) -> NDArray[np.bool_]:
    """Examples by labels."""
    rows = [[label in example.names for label in labels] for example in examples]
    return np.array(rows, bool).reshape(len(examples), len(labels))


def batches_of(lengths: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
    """One epoch: every position once, in batches of similar length."""
    order = rng.sample(range(len(lengths)), len(lengths))
    batches = []
    for start in range(0, len(order), size * _POOL):
        pool = sorted(order[start : start + size * _POOL], key=lengths.__getitem__)
        batches += [pool[at : at + size] for at in range(0, len(pool), size)]
    rng.shuffle(batches)
    return batches
