"""Payouts, and every change of their state. This is where nobody gets paid twice.

A payment joins one payout for good. A payout reaches the platform either as a list or through the
API, and changes over only while it is known not to have been paid.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from agents.errors import InputError
from collection.models import Payment, Payout, PlatformId, Study
from collection.recruiters.platforms import RECRUITERS
from collection.recruiters.recruiter import Download, Line
from collection.studies.lifecycle import lock_study
from negolab.jobs.queue import submit
from negolab.models import User

State = Payout.State
JOB = "prolific-bonuses"
# Prolific pays in the background, so its website may not show at once what it has accepted.
SETTLING = timedelta(minutes=10)


@dataclass(frozen=True, slots=True)
class Due:
    """Owed payments that can go out together.

    `unseen` bonuses are for people whom the platform has not listed to us. They are kept apart
    because one made-up ID would make the platform refuse everyone's.
    """

    kind: str
    platform: str
    currency: str
    unseen: bool
    payments: tuple[Payment, ...]

    @property
    def total(self) -> Decimal:
        return sum((payment.amount for payment in self.payments), Decimal("0.00"))

    @property
    def key(self) -> str:
        """Names exactly what a page showed, so that its button pays that and nothing newer."""
        last = self.payments[-1].pk
        return f"{self.kind}:{self.platform}:{self.currency}:{self.unseen:d}:{self.total}:{last}"


def platform_id_of(payment: Payment) -> PlatformId:
    """Someone whom no platform named gets an empty one."""
    return getattr(payment.participant, "platform_id", None) or PlatformId(platform="link")


def dues(study: Study, up_to: int | None = None) -> list[Due]:
    owed = Payment.objects.filter(
        participant__study=study,
        participant__cohort="",
        participant__simulated=False,
        state=Payment.State.OWED,
    )
    if up_to is not None:
        owed = owed.filter(pk__lte=up_to)
    groups: dict[tuple[str, str, str, bool], list[Payment]] = {}
    for payment in owed.select_related("participant__platform_id").order_by("pk"):
        known, bonus = platform_id_of(payment), payment.kind == Payment.Kind.BONUS
        unseen = bonus and RECRUITERS[known.platform].approves and "status" not in known.details
        group = (payment.kind, known.platform, payment.currency, unseen)
        groups.setdefault(group, []).append(payment)
    return [Due(*group, tuple(payments)) for group, payments in sorted(groups.items())]


@transaction.atomic
def create_payout(study: Study, key: str, user: User, *, by_api: bool) -> Payout:
    lock_study(study.pk)
    last = key.rpartition(":")[2]
    found = dues(study, int(last)) if last.isdecimal() and len(last) < 19 else []
    due = next((due for due in found if due.key == key), None)
    if due is None:
        raise InputError(
            "No payout was made: these people are in one already, or their pay has changed."
        )
    if due.kind == Payment.Kind.BASE and RECRUITERS[due.platform].approves:
        raise InputError("On this platform, base pay goes out when a submission is approved.")
    if by_api and due.platform != "prolific":
        raise InputError("Only Prolific can be asked to pay from here.")
    if by_api and due.unseen:
        raise InputError("Sync first, to see that Prolific knows these people.")
    payout = study.payouts.create(
        number=study.payouts.count() + 1,
        kind=due.kind,
        platform=due.platform,
        currency=due.currency,
        lines=[_line(payment) for payment in due.payments],
        by_api=by_api,
        state=State.QUEUED if by_api else State.LISTED,
        history=[_entry(user, "Ordered through Prolific's API." if by_api else "Made the list.")],
    )
    chosen = Payment.objects.filter(pk__in=[p.pk for p in due.payments], state=Payment.State.OWED)
    if chosen.update(state=Payment.State.BATCHED, payout=payout) != len(due.payments):
        raise InputError("What these people are owed has just changed. No payout was made.")
    if by_api:
        _submit(payout, user)
    return payout


def payout_file(payout: Payout) -> Download:
    if payout.by_api:
        raise InputError(f"{payout} goes through Prolific's API, so it has no list to pay from.")
    return RECRUITERS[payout.platform].payout_file(payout, payout.lines)


def mark_paid(payout: Payout, user: User) -> bool:
    return _move(payout, [State.LISTED, State.UNKNOWN], State.PAID, user, "Marked it as paid.")


def settles_at(payout: Payout) -> datetime:
    return (payout.attempted_at or payout.created_at) + SETTLING


def mark_not_paid(payout: Payout, user: User) -> bool:
    """A person's word that an attempt failed. `payout.attempts` says which they looked at."""
    if payout.state == State.UNKNOWN and timezone.now() < settles_at(payout):
        raise InputError(
            f"Prolific may still be paying. Look again after {settles_at(payout):%H:%M} UTC."
        )
    what = "Checked on Prolific that it was not paid."
    return _move(payout, [State.UNKNOWN], State.STOPPED, user, what)


@transaction.atomic
def send_again(payout: Payout, user: User) -> bool:
    if moved := _move(payout, [State.STOPPED], State.QUEUED, user, "Ordered it again."):
        _submit(payout, user)
    return moved


def switch_to_list(payout: Payout, user: User) -> bool:
    what = "Made it a list instead."
    return _move(payout, [State.STOPPED, State.QUEUED], State.LISTED, user, what)


def stop(payout: Payout, why: str) -> None:
    _move(payout, [State.QUEUED], State.STOPPED, None, why)


def begin_attempt(payout: Payout, what: str) -> bool:
    """True for the one caller who may now ask for payment. Durable before it returns."""
    with transaction.atomic(durable=True):
        return _move(payout, [State.QUEUED], State.UNKNOWN, None, what)


@transaction.atomic
def accepted(payout: Payout) -> None:
    """The platform's word holds, whatever a person has decided in the meantime."""
    _move(_locked(payout), list(State), State.PAID, None, "Prolific accepted the payment.")


@transaction.atomic
def note(payout: Payout, what: str) -> None:
    row = _locked(payout)
    row.history.append(_entry(None, what))
    row.save(update_fields=["history"])


@transaction.atomic
def _move(
    payout: Payout, sources: Collection[str], to: State, user: User | None, what: str
) -> bool:
    """Nothing moves if another attempt has been made since the caller read the payout."""
    row = _locked(payout)
    if row.state not in sources or row.attempts != payout.attempts:
        return False
    row.state = to
    row.history.append(_entry(user, what))
    if to == State.UNKNOWN:
        row.attempts, row.attempted_at = row.attempts + 1, timezone.now()
    elif to == State.LISTED:
        row.by_api = False
    elif to == State.PAID:
        row.payments.update(state=Payment.State.PAID)
    row.save()
    payout.refresh_from_db()
    return True


def _locked(payout: Payout) -> Payout:
    return Payout.objects.select_for_update().get(pk=payout.pk)


def _submit(payout: Payout, user: User) -> None:
    title = f"{payout} of {payout.study}, through Prolific"
    submit(payout.study.project, JOB, {"payout": payout.pk}, user, title=title)


def _entry(user: User | None, what: str) -> list[str]:
    return [timezone.now().isoformat(), str(user or ""), what]


def _line(payment: Payment) -> Line:
    known = platform_id_of(payment)
    return Line(
        pseudonym=payment.participant.pseudonym,
        worker_id=known.worker_id,
        submission=known.details.get("submission", ""),
        amount=str(payment.amount),
    )
