"""A count out of a total, with its 95% Wilson interval."""

from dataclasses import dataclass

from agents.estimates import wilson


@dataclass(frozen=True, slots=True)
class Share:
    count: int
    total: int

    @property
    def value(self) -> float | None:
        return self.count / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson(self.count, self.total) if self.total else None

    @property
    def bounds(self) -> str:
        return "{:.0%} to {:.0%}".format(*self.interval) if self.interval else "undefined"

    def __str__(self) -> str:
        return f"{self.value:.0%}" if self.total else "–"
