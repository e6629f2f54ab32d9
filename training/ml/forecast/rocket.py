"""The paper's classifier: MiniRocket over a dialogue's labels, then ridge regression."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import RidgeClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sktime.transformations.rocket import MiniRocketMultivariateCython

from training.ml.forecast.auc import Floats

# A row for each message, and a column for each label.
Series = NDArray[np.float32]

# The length of MiniRocket's kernels.
_LEAST_STEPS = 9
_PENALTIES = np.logspace(-1, 6, 15)


def by_rocket(
    train: Sequence[Series],
    outcomes: Sequence[bool],
    test: Sequence[Series],
    kernels: int,
    seed: int,
) -> Floats:
    """Scores that rise with the risk. The penalty is chosen by leave-one-out within `train`."""
    steps = max(_LEAST_STEPS, int(np.percentile([len(series) for series in train], 99)))
    # The same transform as sktime's numba class, which first compiles for about a minute.
    rocket = MiniRocketMultivariateCython(num_kernels=kernels, random_state=seed)
    learnt = rocket.fit_transform(padded(train, steps)).to_numpy(float)
    tested = rocket.transform(padded(test, steps)).to_numpy(float)
    ridge = make_pipeline(StandardScaler(), RidgeClassifierCV(alphas=_PENALTIES))
    return np.asarray(ridge.fit(learnt, outcomes).decision_function(tested))


def padded(every: Sequence[Series], steps: int) -> Series:
    """Zeros follow a short series, and a long one loses its start."""
    panel = np.zeros((len(every), every[0].shape[1], steps), dtype=np.float32)
    for row, series in zip(panel, every, strict=True):
        row[:, : len(series)] = series[-steps:].T
    return panel
