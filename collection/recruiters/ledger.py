"""Who is owed what and why, and a researcher's review of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet, Sum

from collection.models import Participant, Payment, PlatformId, Study
from collection.studies.design import design_of
from collection.studies.lifecycle import lock_study
from collection.studies.pay import game_bonus

State = Payment.State
# For each decision, the states that it leads from and to. None reaches a payment in a payout.
DECISIONS = {
    "hold": ([State.OWED], State.HELD),
    "release": ([State.HELD, State.WITHHELD], State.OWED),
    "withhold": ([State.HELD], State.WITHHELD),
}


@dataclass(frozen=True, slots=True)
class Account:
    participant: Participant
    known: PlatformId | None
    base: Payment
    bonus: Payment

    @property
    def payments(self) -> tuple[Payment, Payment]:
        return self.base, self.bonus

    @property
    def reasons(self) -> list[str]:
        """The parts of the bonus, which add up to it."""
        pay, parts, rest = design_of(self.participant.version).pay, [], self.bonus.amount
        for score in self.participant.scores if pay.bonus.per_point else ():
            rest -= (earned := game_bonus(pay.bonus, score))
            parts.append(f"{score:g} points: {earned} {pay.currency}")
        if rest:
            minutes = self.participant.waited_seconds / 60
            parts.append(f"{minutes:.1f} minutes' wait: {rest} {pay.currency}")
        return parts

    @property
    def decisions(self) -> list[str]:
        states = {payment.state for payment in self.payments}
        return [name for name, (sources, _) in DECISIONS.items() if states.intersection(sources)]


def finished(study: Study, state: str = "", search: str = "") -> QuerySet[Participant]:
    """The real participants whose pay is settled, latest first."""
    settled = Payment.objects.filter(participant__study=study)
    people = study.participants.filter(
        cohort="", pk__in=(settled.filter(state=state) if state else settled).values("participant")
    )
    if search := search.replace("\0", "").strip():
        people = people.filter(
            Q(pseudonym__icontains=search) | Q(platform_id__worker_id__icontains=search)
        )
    payments = Prefetch("payments", Payment.objects.select_related("payout").order_by("kind"))
    people = people.select_related("platform_id").prefetch_related(payments, "version")
    return people.order_by("-finished_at", "-pk")


def account(participant: Participant) -> Account:
    base, bonus = participant.payments.all()
    return Account(participant, getattr(participant, "platform_id", None), base, bonus)


def totals(study: Study) -> dict[str, list[str]]:
    """For each state's label, one sum for each currency."""
    payments = Payment.objects.filter(participant__study=study, participant__cohort="")
    sums = payments.values_list("state", "currency").annotate(Sum("amount")).order_by("currency")
    return {
        str(shown.label): [
            f"{Decimal(amount):.2f} {currency}"
            for state, currency, amount in sums
            if state == shown
        ]
        for shown in (State.OWED, State.HELD, State.BATCHED, State.PAID)
    }


def table(study: Study) -> Iterator[tuple[object, ...]]:
    """One row for each payment."""
    person = ("pseudonym", "platform", "id", "platform_status", "way_out")
    yield (*person, "kind", "amount", "currency", "state", "payout")
    for participant in finished(study):
        known = account(participant).known or PlatformId(platform="link")
        who = (participant.pseudonym, known.platform, known.worker_id, known.details.get("status"))
        for p in participant.payments.all():
            number = p.payout.number if p.payout else ""
            yield (*who, participant.way_out, p.kind, p.amount, p.currency, p.state, number)


@transaction.atomic
def decide(participant: Participant, decision: str) -> None:
    lock_study(participant.study_id)
    sources, state = DECISIONS[decision]
    participant.payments.filter(state__in=sources).update(state=state)
