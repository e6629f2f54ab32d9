"""Scores of logits against the validation split's labels."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax

Floats = NDArray[np.float64]
Truth = NDArray[np.bool_]

_ENOUGH_TURNS = 5


def lacks_a_label(train: Truth, validation: Truth) -> bool:
    """Whether a label with enough turns to be learnt has none to be judged on."""
    return bool(((train.sum(axis=0) >= _ENOUGH_TURNS) & ~validation.any(axis=0)).any())


def log_loss(logits: Floats, truth: Truth, single: bool) -> float:
    if single:
        return float(-(log_softmax(logits, axis=1) * truth).sum(axis=1).mean())
    return float(np.logaddexp(0, np.where(truth, -logits, logits)).mean())


def f1_by_label(given: Floats | Truth, truth: Truth) -> Floats:
    """`given` may hold shares, which makes F1 a smooth function of the logits."""
    return np.asarray(2 * (given * truth).sum(axis=0) / np.maximum(given.sum(0) + truth.sum(0), 1))


def macro_f1(logits: Floats, truth: Truth, single: bool) -> float:
    given = logits == logits.max(axis=1, keepdims=True) if single else logits > 0
    seen = (given | truth).any(axis=0)
    return float(f1_by_label(given, truth)[seen].mean()) if seen.any() else 0.0


def average_precision(logits: Floats, truth: Truth, single: bool) -> float:
    """Its mean over labels. It needs no threshold, so it is steadier than F1 on a small split.

    A label with very few turns counts for less, or the rank of one turn would choose the model.
    """
    scores = log_softmax(logits, axis=1) if single else logits
    hits = np.take_along_axis(truth, np.argsort(-scores, axis=0, kind="stable"), axis=0)
    precision = hits.cumsum(axis=0) / np.arange(1, len(hits) + 1)[:, None]
    support = truth.sum(axis=0)
    if not support.any():
        return 0.0
    by_label = (precision * hits).sum(axis=0) / np.maximum(support, 1)
    return float(np.average(by_label, weights=np.minimum(support, _ENOUGH_TURNS)))
