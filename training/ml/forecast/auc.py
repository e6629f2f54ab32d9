"""ROC AUC with intervals and paired tests, from a bootstrap over groups of dialogues."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from training.ml.resampling import draws

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Estimate:
    """A figure, and what it came to in each resample."""

    value: float
    resampled: Floats

    def to_json(self) -> dict[str, float]:
        """With its 95% percentile interval."""
        low, high = np.nanpercentile(np.append(self.resampled, self.value), [2.5, 97.5]).tolist()
        return {"value": round(self.value, 4), "low": round(low, 4), "high": round(high, 4)}

    def against(self, other: "Estimate") -> dict[str, float]:
        """The difference from a figure of the same resamples, with a two-sided p value."""
        gain = Estimate(self.value - other.value, self.resampled - other.resampled)
        error = float(np.nanstd(np.append(gain.resampled, gain.value)))
        p = 2 * NormalDist().cdf(-abs(gain.value) / error) if error else float(not gain.value)
        return gain.to_json() | {"p": float(f"{p:.3g}")}


class Bootstrap:
    """Draws whole groups, since their rows are not independent. Both outcomes must occur."""

    def __init__(
        self,
        outcomes: Sequence[bool],
        groups: Sequence[int],
        seed: int,
        folds: Sequence[int] | None = None,
    ) -> None:
        self.outcomes = np.asarray(outcomes, dtype=bool)
        names, members = np.unique(groups, return_inverse=True)
        # The first column is the sample itself.
        self._weights = draws(len(names), seed).astype(np.float32).T[members]
        fold_of = np.zeros(len(members)) if folds is None else np.asarray(folds)
        self._folds = [np.flatnonzero(fold_of == fold) for fold in np.unique(fold_of)]

    def mean(self, values: Floats) -> Estimate:
        means = np.einsum("r,rs->s", values, self._weights) / self._weights.sum(axis=0)
        return Estimate(float(means[0]), means[1:])

    def auc(self, scores: Floats) -> Estimate:
        """The mean over the folds that hold both outcomes. Two folds' scores are never compared."""
        areas = np.array([self._area(scores, rows) for rows in self._folds])
        with np.errstate(invalid="ignore"):
            means = np.nansum(areas, axis=0) / np.isfinite(areas).sum(axis=0)
        return Estimate(float(means[0]), means[1:])

    def _area(self, scores: Floats, rows: NDArray[np.intp]) -> Floats:
        rows = rows[np.argsort(scores[rows])]
        deals, breakdowns = rows[~self.outcomes[rows]], rows[self.outcomes[rows]]
        below = np.zeros((len(deals) + 1, self._weights.shape[1]), dtype=np.float32)
        np.cumsum(self._weights[deals], axis=0, out=below[1:])
        # A tie counts half.
        first = np.searchsorted(scores[deals], scores[breakdowns], "left")
        last = np.searchsorted(scores[deals], scores[breakdowns], "right")
        weights = self._weights[breakdowns]
        wins = (weights * (below[first] + below[last])).sum(axis=0, dtype=float) / 2
        with np.errstate(invalid="ignore"):
            return np.asarray(wins / (weights.sum(axis=0, dtype=float) * below[-1]))
