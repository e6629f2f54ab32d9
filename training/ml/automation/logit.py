"""Fits the conditional logit of `agents.automation.choices`, and the threshold to act on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from agents.automation.choices import Cues

# A threshold has to clear the precision by this many standard errors.
_CAUTION = 1.0
# What was observed may fall short of it by this many, which chance does one time in twenty.
_CHANCE = 1.645
FEWEST_PASSED = 30


def fit_logit(
    choices: Sequence[Sequence[Cues]], chosen: Sequence[int], penalty: float
) -> dict[str, float]:
    """The weights that make the `chosen` options likeliest, under a ridge `penalty`."""
    options = [cues for choice in choices for cues in choice]
    columns = {
        name: n for n, name in enumerate(sorted({name for cues in options for name in cues}))
    }
    cells = [
        (r, columns[name], size) for r, cues in enumerate(options) for name, size in cues.items()
    ]
    at_row, at_column, sizes = zip(*cells, strict=True)
    rows = sparse.csr_matrix(
        (sizes, (at_row, at_column)), (len(options), len(columns)), dtype=float
    )
    lengths = np.array([len(choice) for choice in choices])
    starts = np.cumsum(lengths) - lengths
    picked = starts + np.array(chosen)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = rows @ weights
        logs = scores - np.repeat(np.logaddexp.reduceat(scores, starts), lengths)
        slopes = np.exp(logs)
        slopes[picked] -= 1
        ridge = penalty * weights @ weights / 2
        return ridge - logs[picked].sum(), penalty * weights + rows.T @ slopes

    found = optimize.minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    return {name: round(float(found[n]), 4) for name, n in columns.items()}


@dataclass(frozen=True, slots=True)
class Trial:
    """A decision by a model that had not seen it. An audit stands for `weight` of its like."""

    trust: float
    right: bool
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Cut:
    """`share` of the trials pass `threshold`, and `precision` of those were right."""

    threshold: float | None = None
    share: float = 0
    precision: float | None = None


def cut_for(trials: Sequence[Trial], precision: float, *, calibrated: bool = True) -> Cut:
    """The lowest threshold above which the precision can be expected.

    If the trust is `calibrated`, that is its forecast, plus half of how far it was off. The error
    is not weighted, or one wrong audit would count as ten and shut the gate. Many wrong ones do.
    """
    ordered = sorted((t for t in trials if t.trust > 0), key=lambda trial: -trial.trust)
    total, best = sum(trial.weight for trial in trials), Cut()
    weight = squares = expected = right = error = 0.0
    spread = math.sqrt(precision * (1 - precision))
    for count, trial in enumerate(ordered, 1):
        weight += trial.weight
        squares += trial.weight**2
        expected += trial.weight * trial.trust
        right += trial.weight * trial.right
        error += trial.right - trial.trust
        tied = count < len(ordered) and ordered[count].trust == trial.trust
        observed = right / weight
        forecast = expected / weight + error / count / 2 if calibrated else observed
        holds = forecast - _CAUTION * spread / math.sqrt(count) >= precision
        refuted = observed + _CHANCE * spread * math.sqrt(squares) / weight < precision
        if holds and not refuted and count >= FEWEST_PASSED and not tied:
            best = Cut(trial.trust, weight / total, observed)
    return best
