"""Percentile intervals from resampling whole dialogues, whose turns are not independent.

Every coefficient is a function of a few sums over units. A resample only weights each dialogue's
sums, so a thousand resamples are one matrix product.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from annotation.agreement.ratings import Floats, Sparse

FEWEST_CLUSTERS = 5
# An interval from the defined resamples alone would be too narrow if many were not.
_MOST_UNDEFINED = 0.1
_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value with its 95% interval, or the reason why it has no value."""

    value: float | None
    low: float | None = None
    high: float | None = None
    undefined: str = ""


@dataclass(frozen=True)
class Statistic:
    """`formula` turns totals of `sums` (features by resamples) into a value for each resample.

    `sums` is features by clusters. Where the formula gives NaN, `undefined` says why. `library`
    computes the value on the data as they are, where a library can.
    """

    sums: Sparse
    formula: Callable[[Floats], Floats]
    undefined: str
    library: Callable[[], float] | None = None


def estimates(
    statistics: Sequence[Statistic | Estimate], resamples: int, seed: int
) -> list[Estimate]:
    """All the statistics share their clusters and their resamples. An estimate passes through."""
    with np.errstate(divide="ignore", invalid="ignore"):
        values = [s if isinstance(s, Estimate) else _value(s) for s in statistics]
        defined = {
            n: statistic
            for n, statistic in enumerate(statistics)
            if isinstance(statistic, Statistic) and values[n].value is not None
        }
        for n, drawn in zip(defined, _draws([*defined.values()], resamples, seed), strict=False):
            finite = drawn[np.isfinite(drawn)]
            if len(finite) >= (1 - _MOST_UNDEFINED) * resamples:
                low, high = np.percentile(finite, [2.5, 97.5])
                values[n] = Estimate(values[n].value, float(low), float(high))
    return values


def _value(statistic: Statistic) -> Estimate:
    value = statistic.formula(statistic.sums @ np.ones((statistic.sums.shape[1], 1)))[0]
    if not np.isfinite(value):
        return Estimate(None, undefined=statistic.undefined)
    return Estimate(float(statistic.library() if statistic.library else value))


def _draws(statistics: list[Statistic], resamples: int, seed: int) -> list[Floats]:
    if not statistics or not resamples or statistics[0].sums.shape[1] < FEWEST_CLUSTERS:
        return []
    clusters = statistics[0].sums.shape[1]
    sums = [for_products(statistic.sums) for statistic in statistics]
    step = max(1, _CELLS_AT_ONCE // max(max(matrix.shape) for matrix in sums))
    rng, draws = np.random.default_rng(seed), np.empty((len(statistics), resamples))
    for start in range(0, resamples, step):
        drawn = [
            np.bincount(rng.integers(clusters, size=clusters), minlength=clusters)
            for _ in range(min(step, resamples - start))
        ]
        weights = np.ascontiguousarray(np.array(drawn, float).T)
        for row, statistic, matrix in zip(draws, statistics, sums, strict=True):
            row[start : start + step] = statistic.formula(matrix @ weights)
    return list(draws)


def for_products(matrix: Sparse) -> Sparse:
    """The form in which it multiplies fastest."""
    rows, columns = matrix.shape
    dense = rows * columns < (25 if rows * columns < _CELLS_AT_ONCE else 8) * matrix.nnz
    return matrix.toarray() if dense else matrix.tocsr()
