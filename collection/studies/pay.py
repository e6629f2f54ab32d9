"""What each way out earns, and its completion code."""

import base64
import hmac
from decimal import ROUND_HALF_UP, Decimal

from collection.models import Participant, Payment, Study, WayOut
from collection.studies.design import CENT, Bonus, Design, Pay, design_of

# The worker did all that they could, so they get the whole base pay.
PAID_IN_FULL = frozenset(
    {WayOut.COMPLETED, WayOut.PARTNER_LEFT, WayOut.REPORTED_PARTNER, WayOut.STOPPED}
)
_NOTHING = Decimal("0.00")


def completion_code(study: Study, design: Design, way_out: str) -> str:
    """The design's code, or else one that only this study has and that no study file reveals."""
    digest = hmac.digest(study.secret.encode(), way_out.encode(), "sha256")
    return design.codes.get(WayOut(way_out)) or base64.b32encode(digest).decode()[:8]


def game_bonus(bonus: Bonus, score: float) -> Decimal:
    earned = max(Decimal(str(score)) - Decimal(str(bonus.above)), _NOTHING) * bonus.per_point
    return _cents(earned if bonus.most is None else min(earned, bonus.most))


def waiting_pay(pay: Pay, seconds: float) -> Decimal:
    return _cents(pay.waiting_per_minute * round(seconds) / 60)


def earnings(participant: Participant) -> dict[str, Decimal]:
    """Whatever their way out, a worker keeps the bonus of the games that they finished."""
    pay, way_out = design_of(participant.version).pay, participant.way_out
    in_full = (
        way_out in PAID_IN_FULL
        or _needs_review(participant)
        or (way_out == WayOut.NO_PARTNER and bool(participant.scores))
    )
    bonus = sum((game_bonus(pay.bonus, score) for score in participant.scores), _NOTHING)
    if in_full or way_out == WayOut.NO_PARTNER:
        bonus += waiting_pay(pay, participant.waited_seconds)
    return {Payment.Kind.BASE: pay.base if in_full else _NOTHING, Payment.Kind.BONUS: bonus}


def settle(participant: Participant) -> None:
    """Record base pay and bonus, once. Pilots and previews are never owed anything."""
    currency = design_of(participant.version).pay.currency
    for kind, earned in earnings(participant).items():
        amount = earned if participant.real else _NOTHING
        due = Payment.State.HELD if _needs_review(participant) else Payment.State.OWED
        state = due if amount else Payment.State.NOT_DUE
        participant.payments.get_or_create(
            kind=kind, defaults={"amount": amount, "currency": currency, "state": state}
        )


def repricing(launched: Design, design: Design) -> list[str]:
    """A warning, if the draft promises base pay that the platform has not been told of."""
    old, new, platform = launched.pay, design.pay, launched.recruiter.platform
    same_task = platform != "link" and platform == design.recruiter.platform
    if not same_task or (old.base, old.currency) == (new.base, new.currency):
        return []
    return [
        f"Workers will be promised {new.base} {new.currency}, but a task that is already on the "
        f"platform still pays {old.base} {old.currency}. Change its reward there too."
    ]


def _needs_review(participant: Participant) -> bool:
    """Whether a person should decide on their pay."""
    design = design_of(participant.version)
    if participant.way_out == WayOut.TIMED_OUT:
        # They played every game, and missed only a questionnaire.
        return len(participant.scores) >= design.games
    if participant.way_out == WayOut.REPORTED_PARTNER:
        # Reporting the agent would otherwise be the quickest way to the whole base pay.
        return design.condition(participant.condition).partner == "agent"
    return participant.way_out == WayOut.WAS_REPORTED


def _cents(amount: Decimal) -> Decimal:
    return amount.quantize(CENT, ROUND_HALF_UP)
