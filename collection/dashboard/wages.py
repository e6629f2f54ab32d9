"""How long the study takes, and what that comes to by the hour."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from statistics import median

from collection.dashboard.cohorts import Cohort
from collection.models import Participant, WayOut
from collection.studies.advice import HOURLY_FLOOR
from collection.studies.pay import game_bonus, waiting_pay


@dataclass(frozen=True, slots=True)
class Wage:
    """Medians of those who completed a condition. Time runs from consent, waiting included."""

    condition: str
    currency: str
    people: int
    seconds: float
    waited: float
    base: Decimal
    total: Decimal

    @property
    def hourly_base(self) -> Decimal:
        return self._hourly(self.base)

    @property
    def hourly_total(self) -> Decimal:
        return self._hourly(self.total)

    @property
    def floor(self) -> Decimal | None:
        return HOURLY_FLOOR.get(self.currency)

    @property
    def too_low(self) -> bool:
        """Judged on base pay, since not everyone earns a bonus. An unpaid study is exempt."""
        return bool(self.total and self.floor and self.hourly_base < self.floor)

    def _hourly(self, amount: Decimal) -> Decimal:
        return amount * 3600 / Decimal(max(self.seconds, 1))


def seconds_taken(participant: Participant) -> float | None:
    if participant.consented_at and participant.finished_at:
        return (participant.finished_at - participant.consented_at).total_seconds()
    return None


def wages(cohort: Cohort) -> list[Wage]:
    """Pay follows each worker's own version, so for a pilot it is what people would have earned."""
    groups: dict[tuple[str, str], list[tuple[float, float, Decimal, Decimal]]] = defaultdict(list)
    completed = cohort.participants.filter(way_out=WayOut.COMPLETED, version__in=cohort.designs)
    for person in completed.defer("reached"):
        pay = cohort.designs[person.version_id].pay
        total = pay.base + waiting_pay(pay, person.waited_seconds)
        total += sum(game_bonus(pay.bonus, score) for score in person.scores)
        figures = (seconds_taken(person) or 0, person.waited_seconds, pay.base, total)
        groups[person.condition, pay.currency].append(figures)
    order = list(cohort.conditions)
    return [
        Wage(name, currency, len(rows), *map(median, zip(*rows, strict=True)))
        for (name, currency), rows in sorted(groups.items(), key=lambda g: order.index(g[0][0]))
    ]
