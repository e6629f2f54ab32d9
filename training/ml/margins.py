"""Linear SVMs, one label against the rest, solved by libsvm."""

from collections.abc import Callable, Sequence
from ctypes import POINTER, c_double
from typing import Any

import numpy as np
from libsvm.svmutil import svm_parameter, svm_problem, svm_train
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Up to this many rows, their products are worked out once for all labels. libsvm keeps 16 bytes
# for each, so this is about 400 MB; above it, libsvm works them out as it goes, far more slowly.
_MOST_PRECOMPUTED = 5000


def fit_margins(
    rows: Any,
    truth: NDArray[np.bool_],
    cost: float,
    boosts: Sequence[float],
    tick: Callable[[], None],
) -> tuple[Floats, Floats]:
    """Weights (feature by label) and biases for sparse `rows` and `truth` (row by label).

    A mistake on a row that has label k costs `boosts[k]` times as much as one on any other.
    """
    count = rows.shape[0]
    precomputed = count <= _MOST_PRECOMPUTED
    problem = svm_problem(np.zeros(count), _products(rows) if precomputed else rows, precomputed)
    weights, biases = np.zeros((rows.shape[1], len(boosts))), np.zeros(len(boosts))
    for label, boost in enumerate(boosts):
        tick()
        signs = np.where(truth[:, label], 1.0, -1.0)
        if len(set(signs)) == 1:
            biases[label] = signs[0]
            continue
        problem.y = signs.ctypes.data_as(POINTER(c_double))
        options = f"-s 0 -t {4 if precomputed else 0} -c {cost} -w1 {boost} -m 200 -q"
        model = svm_train(problem, svm_parameter(options))
        # libsvm's scores are positive for whichever class it lists first.
        first = model.get_labels()[0]
        support = np.array(model.get_sv_indices()) - 1
        weights[:, label] = first * (rows[support].T @ np.array(model.get_sv_coef())[:, 0])
        biases[label] = -first * model.rho[0]
    return weights, biases


def _products(rows: Any) -> Floats:
    """libsvm's precomputed kernel: each row's number, from 1, then its product with every row."""
    count = rows.shape[0]
    kernel = np.empty((count, count + 1))
    kernel[:, 0] = np.arange(1, count + 1)
    for start in range(0, count, 500):
        kernel[start : start + 500, 1:] = (rows[start : start + 500] @ rows.T).toarray()
    return kernel
