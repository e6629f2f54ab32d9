"""Figures that several reports give, defined once."""

import math
from collections.abc import Sequence
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wilson(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share. `total` is above 0."""
    centre, scale = count + Z_95**2 / 2, total + Z_95**2
    reach = Z_95 * math.sqrt(count * (total - count) / total + Z_95**2 / 4)
    return max(0.0, (centre - reach) / scale), min(1.0, (centre + reach) / scale)


def percentile(ordered: Sequence[float], rank: int) -> float | None:
    """By nearest rank, so that it is a value that occurred."""
    return ordered[math.ceil(len(ordered) * rank / 100) - 1] if ordered else None
