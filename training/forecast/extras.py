"""Training a forecast needs packages that using one does not."""

from importlib.util import find_spec


def missing_extra() -> str:
    """What to install, or nothing if it is all there."""
    if all(map(find_spec, ("sklearn", "sktime", "sktime_cython"))):
        return ""
    return 'Forecasts need scikit-learn and sktime. Run: pip install ".[forecast]"'
