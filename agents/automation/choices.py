"""A conditional logit: the chance of each of several options, from their features."""

import math
from collections.abc import Mapping, Sequence

Cues = Mapping[str, float]


def chances_of(options: Sequence[Cues], weights: Mapping[str, float]) -> list[float]:
    scores = [sum(weights.get(name, 0) * size for name, size in cues.items()) for cues in options]
    odds = [math.exp(score - max(scores)) for score in scores]
    return [own / sum(odds) for own in odds]
