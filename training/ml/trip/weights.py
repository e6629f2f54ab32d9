"""The rewards' weights: the paper's, a researcher's, and those of the ablations and the sweep."""

import math
import re
from collections.abc import Mapping

from agents.errors import InputError
from agents.games.domain import unknown_name

Weights = dict[str, float]

REWARDS = {
    "persona": "Persona alignment",
    "strategy": "Strategy consistency",
    "phase": "Intent–phase agreement",
    "fluency": "Fluency",
    "coherence": "Coherence",
    "diversity": "Diversity",
    "grounding": "Prices and amenities",
}
MOST_RUNS = 30


def _of(*shares: float) -> Weights:
    return dict(zip(REWARDS, map(float, (*shares, 0)), strict=True))


PAPERS = _of(0.3, 0.2, 0.2, 0.1, 0.1, 0.1)
# The other rows of the paper's Table 13.
SWEEP = [
    _of(0.1, 0.2, 0.15, 0.25, 0.05, 0.25),
    _of(0.2, 0.3, 0.1, 0.05, 0.1, 0.25),
    _of(0.15, 0.1, 0.2, 0.05, 0.25, 0.25),
    _of(0.1, 0.15, 0.25, 0.2, 0.1, 0.2),
    _of(0.25, 0.1, 0.1, 0.25, 0.1, 0.2),
    _of(0.2, 0.05, 0.1, 0.3, 0.15, 0.2),
    _of(0.1, 0.25, 0.05, 0.2, 0.15, 0.25),
    _of(0.3, 0.1, 0.2, 0.05, 0.1, 0.25),
    _of(0.2, 0.1, 0.2, 0.15, 0.1, 0.25),
    _of(0, 0.4, 0.3, 0.1, 0.1, 0.1),
    _of(0.4, 0, 0.3, 0.1, 0.1, 0.1),
    _of(0.3, 0.4, 0, 0.1, 0.1, 0.1),
    _of(0, 0, 0, 0.4, 0.3, 0.3),
    _of(0.4, 0.3, 0.3, 0, 0, 0),
]
_GROUPS = {
    "trait rewards": ("persona", "strategy", "phase"),
    "language rewards": ("fluency", "coherence", "diversity"),
}


def read_weights(text: str | None, *, sweep: bool = False) -> list[Weights]:
    """As in "persona=0.4, grounding=0.2". A semicolon starts another run.

    A reward that is not named has the paper's weight, and each run's are scaled to add up to 1.
    """
    runs = [_one(part) for part in re.split(r"[;\n]", text or "") if part.strip()] or [PAPERS]
    runs = [run for n, run in enumerate(runs) if run not in runs[:n]]
    if len(runs) > MOST_RUNS:
        raise InputError(f"A sweep can have at most {MOST_RUNS} sets of weights.")
    return runs + [run for run in (PAPERS, *SWEEP) if sweep and run not in runs]


def _one(text: str) -> Weights:
    weights = dict(PAPERS)
    for part in filter(str.strip, text.split(",")):
        name, _, number = (word.strip() for word in part.lower().partition("="))
        if name not in REWARDS:
            raise InputError(unknown_name("reward", name[:40], REWARDS))
        try:
            weights[name] = float(number)
        except ValueError:
            weights[name] = math.nan
        if not 0 <= weights[name] <= 1000:
            raise InputError(f"The weight of “{name}” must be from 0 to 1,000, as in {name}=0.2.")
    if not any(weights.values()):
        raise InputError("At least one reward needs a weight above 0.")
    return _scaled(weights)


def _scaled(weights: Mapping[str, float]) -> Weights:
    return {name: round(share / sum(weights.values()), 6) for name, share in weights.items()}


def ablations_of(weights: Weights) -> dict[str, Weights]:
    """As in the paper's Table 2: without each reward, and without each group of three."""
    found: dict[str, Weights] = {}
    for title, names in ({name: (name,) for name in REWARDS} | _GROUPS).items():
        rest = weights | dict.fromkeys(names, 0.0)
        if rest != weights and any(rest.values()) and _scaled(rest) not in found.values():
            found[f"without {title}"] = _scaled(rest)
    return found


def in_words(weights: Mapping[str, float]) -> str:
    return ", ".join(f"{name}={weights[name]:.3g}" for name in REWARDS)
