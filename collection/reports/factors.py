"""Confirmatory factor analysis by maximum likelihood, with lavaan's conventions.

Each item loads on one factor, and the factors correlate freely. The Python packages for this
either lack the SRMR or are under the GPL.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

ADVISED_PEOPLE = 200
ADVISED_PER_PARAMETER = 5
_LEAST_UNIQUENESS = 1e-4


@dataclass(frozen=True, slots=True)
class FactorFit:
    """`loadings` are standardised, one for each item."""

    people: int
    chi_square: float
    df: int
    p: float
    rmsea: float
    srmr: float
    cfi: float
    tli: float
    loadings: tuple[float, ...]
    correlations: tuple[tuple[float, ...], ...]
    warnings: tuple[str, ...]


def confirmatory_fit(rows: Sequence[Sequence[float]], factor_of: Sequence[int]) -> FactorFit | str:
    """The fit, or the reason why there is none. `factor_of` numbers each item's factor from 0."""
    from scipy import stats

    n, items, factors = len(rows), len(factor_of), len(set(factor_of))
    parameters = 2 * items + factors * (factors - 1) // 2
    df = items * (items + 1) // 2 - parameters
    if df < 1:
        return "It needs a dimension of four items, or two dimensions of two."
    if n <= items:
        return f"It needs more complete answers than its {items} items, and there are {n}."
    data = np.array(rows, dtype=float)
    if (np.ptp(data, axis=0) == 0).any():
        return "Everyone gave the same answer to one of the items."
    observed = np.corrcoef(data, rowvar=False)
    if np.linalg.eigvalsh(observed)[0] < 1e-8:
        return "The answers to one item follow exactly from the answers to others."

    model = _Model(observed, np.eye(factors)[list(factor_of)])
    estimate = model.estimate()
    if estimate is None:
        return "The estimates did not converge. More answers, or fewer dimensions, may help."
    loadings, correlations, uniqueness = model.parts(estimate)
    implied = loadings @ correlations @ loadings.T + np.diag(uniqueness)

    chi_square = max(0.0, n * model.discrepancy(estimate)[0])
    null_chi_square, null_df = -n * np.linalg.slogdet(observed)[1], items * (items - 1) / 2
    misfit = max(0.0, chi_square - df)
    null_ratio = null_chi_square / null_df
    # A factor's sign is arbitrary, so each is turned to agree with its items.
    signs = np.where(loadings.sum(axis=0) < 0, -1, 1)
    standardised = (loadings * signs).sum(axis=1) / np.sqrt(np.diag(implied))
    return FactorFit(
        people=n,
        chi_square=chi_square,
        df=df,
        p=float(stats.chi2.sf(chi_square, df)),
        rmsea=math.sqrt(misfit / (df * n)),
        srmr=math.sqrt(np.mean((observed - implied)[np.tril_indices(items)] ** 2)),
        cfi=float(1 - misfit / max(misfit, null_chi_square - null_df, 1e-12)),
        tli=float((null_ratio - chi_square / df) / (null_ratio - 1)),
        loadings=tuple(standardised.tolist()),
        correlations=tuple(map(tuple, (correlations * np.outer(signs, signs)).tolist())),
        warnings=_warnings(n, parameters, correlations, uniqueness, null_ratio),
    )


def _warnings(
    n: int, parameters: int, correlations: Matrix, uniqueness: Matrix, null_ratio: float
) -> tuple[str, ...]:
    found = []
    if n < (advised := max(ADVISED_PEOPLE, ADVISED_PER_PARAMETER * parameters)):
        found.append(
            f"The sample is too small to trust this fit: {n} people for {parameters} parameters, "
            f"where {advised} or more are advised."
        )
    if uniqueness.min() < 2 * _LEAST_UNIQUENESS:
        found.append("An item's own variance was estimated at zero, so the solution is improper.")
    if np.linalg.eigvalsh(correlations)[0] < 0.01:
        found.append("The factors cannot be told apart in these answers.")
    if null_ratio < 2:
        found.append("The items hardly correlate, so CFI and TLI mean little.")
    return tuple(found)


@dataclass(frozen=True)
class _Model:
    """The parameters are the loadings, the uniquenesses, and a root of the factors' correlations.

    Its rows are scaled to length 1, so that every step of the search is a valid model.
    """

    observed: Matrix
    pattern: Matrix

    def _root(self, x: Matrix) -> tuple[Matrix, Matrix]:
        items, factors = self.pattern.shape
        root = x[2 * items :].reshape(factors, factors)
        lengths = np.linalg.norm(root, axis=1, keepdims=True)
        return root / lengths, lengths

    def parts(self, x: Matrix) -> tuple[Matrix, Matrix, Matrix]:
        items, (root, _) = len(self.pattern), self._root(x)
        return self.pattern * x[:items, None], root @ root.T, x[items : 2 * items]

    def discrepancy(self, x: Matrix) -> tuple[float, Matrix]:
        """log|Σ| + tr(SΣ⁻¹) − log|S| − p, and its gradient."""
        (loadings, correlations, uniqueness), (root, lengths) = self.parts(x), self._root(x)
        implied = loadings @ correlations @ loadings.T + np.diag(uniqueness)
        ratio = np.linalg.solve(implied, self.observed)
        value = np.trace(ratio) - np.linalg.slogdet(ratio)[1] - len(ratio)
        slope = (np.eye(len(ratio)) - ratio) @ np.linalg.inv(implied)
        by_loading = (2 * slope @ loadings @ correlations * self.pattern).sum(axis=1)
        by_root = 2 * loadings.T @ slope @ loadings @ root
        by_root = (by_root - root * (by_root * root).sum(axis=1, keepdims=True)) / lengths
        return float(value), np.concatenate([by_loading, np.diag(slope), by_root.ravel()])

    def estimate(self) -> Matrix | None:
        from scipy.optimize import minimize

        items, factors = self.pattern.shape
        start = np.concatenate([[0.7] * items, [0.5] * items, (np.eye(factors) + 0.1).ravel()])
        free, positive = (None, None), (_LEAST_UNIQUENESS, None)
        bounds = [free] * items + [positive] * items + [free] * factors**2
        options = {"ftol": 1e-13, "gtol": 1e-7, "maxiter": 5000}
        found = minimize(
            self.discrepancy, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options
        )
        return found.x if found.success else None
