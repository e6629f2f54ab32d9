"""A request for the paper's grid, checked before any work is queued."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from agents.errors import InputError
from negolab.models import Project
from training.forecast.extras import missing_extra
from training.origins import Origin
from training.soft.embedders import missing_for

KIND, GPU_KIND = "forecast-grid", "forecast-grid-gpu"
MOST_ORIGINS = 4
# MiniRocket's own default. It works in multiples of 84.
KERNELS, LEAST_KERNELS, MOST_KERNELS = 10_000, 84, 50_000
LEAST_SAMPLE = 50
MOST_SEED = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Order:
    """`sample` is the most dialogues to take from each origin."""

    origins: tuple[Origin, ...]
    embedder: str
    kernels: int = KERNELS
    sample: int | None = None
    seed: int = 0
    gpu: bool = False

    @property
    def title(self) -> str:
        return f"Forecast grid on {', '.join(map(str, self.origins))}"

    @property
    def kind(self) -> str:
        return GPU_KIND if self.gpu else KIND

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"origins": [asdict(origin) for origin in self.origins]}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "origins": tuple(Origin(**origin) for origin in data["origins"])})


def check_order(project: Project, order: Order) -> None:
    if not 1 <= len(order.origins) <= MOST_ORIGINS:
        raise InputError(f"Choose from 1 to {MOST_ORIGINS} corpora or snapshots.")
    corpora = [origin.corpus_in(project) for origin in order.origins]
    for number, corpus in enumerate(corpora):
        if corpus in corpora[:number]:
            raise InputError(f"Two of these hold the dialogues of “{corpus.name}”. Keep one.")
    if not LEAST_KERNELS <= order.kernels <= MOST_KERNELS:
        raise InputError(f"The number of kernels must be {LEAST_KERNELS} to {MOST_KERNELS:,}.")
    if order.sample is not None and order.sample < LEAST_SAMPLE:
        raise InputError(f"A sample needs at least {LEAST_SAMPLE} dialogues.")
    if not 0 <= order.seed <= MOST_SEED:
        raise InputError(f"The seed must be 0 to {MOST_SEED:,}.")
    if missing := missing_extra() or missing_for(order.embedder):
        raise InputError(missing)
