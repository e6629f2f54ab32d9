"""The bootstrap behind the models' intervals."""

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000


def draws(size: int, seed: int = 0) -> NDArray[np.float64]:
    """How often each of `size` units is in each resample. The first row is the sample itself."""
    drawn = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    return np.vstack([np.ones(size), drawn])
