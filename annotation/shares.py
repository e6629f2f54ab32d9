"""A count out of a total, with its 95% Wilson interval."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Share:
    count: int
    total: int

    @property
    def value(self) -> float | None:
        return self.count / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float] | None:
        if not self.total:
            return None
        centre = self.count + _Z**2 / 2
        reach = _Z * sqrt(self.count * (self.total - self.count) / self.total + _Z**2 / 4)
        scale = self.total + _Z**2
        return max(0.0, (centre - reach) / scale), min(1.0, (centre + reach) / scale)

    @property
    def bounds(self) -> str:
        return "{:.0%} to {:.0%}".format(*self.interval) if self.interval else "undefined"

    def __str__(self) -> str:
        return f"{self.value:.0%}" if self.total else "–"
