"""From logits to labels: the SVM's share, thresholds and confidence, all set on validation."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, softmax

from training.ml.encoder.validation import Floats, Truth, average_precision, f1_by_label, log_loss

# Moving a threshold by one logit must be worth this many turns, or it is taken for luck.
_CAUTION = 0.5
_SHARPNESS = 2


def best_blend(
    encoder: Floats, partner: Floats, truth: Truth, single: bool, blends: Sequence[float]
) -> float:
    """A tie goes to the first."""
    return max(
        blends, key=lambda b: average_precision((1 - b) * encoder + b * partner, truth, single)
    )


def thresholds_for(scores: Floats, truth: Truth, single: bool) -> Floats:
    """Those that raise a smooth macro F1. A label with few turns keeps its threshold near 0."""
    support = truth.sum(axis=0)
    if single and not support.all():
        # The labels compete, so the others would gain at the unseen cost of the missing one.
        return np.zeros(len(support))

    def cost(thresholds: Floats) -> float:
        sharp = _SHARPNESS * (scores - thresholds)
        shares = softmax(sharp, axis=1) if single else expit(sharp)
        doubt = _CAUTION * thresholds**2 / (2 * np.maximum(support, 1))
        return float((doubt - f1_by_label(shares, truth)).sum())

    return np.asarray(minimize(cost, np.zeros(truth.shape[1]), method="L-BFGS-B").x)


def slope_for(scores: Floats, truth: Truth, single: bool) -> float:
    """Temperature scaling, bounded, since a split without mistakes would ask for certainty."""
    found = minimize_scalar(lambda s: log_loss(s * scores, truth, single), bounds=(0.3, 3))
    return float(found.x)
