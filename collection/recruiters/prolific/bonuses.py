"""Paying a payout through Prolific, whose request to pay must never be sent twice."""

from agents.errors import InputError
from collection.models import Payout
from collection.recruiters import payouts
from collection.recruiters.prolific.api import Api, ProlificError, Quote
from collection.recruiters.prolific.entry import bonus_lines
from collection.recruiters.prolific.listings import listing_of


def send(payout: Payout) -> None:
    """Safe to run again, at the same time or after a crash at any line.

    Of all runs, only the one that moves the payout from queued to unknown may ask Prolific to
    pay. That move is committed first, and only a person can queue the payout again.
    """
    if payout.state != Payout.State.QUEUED:
        return
    try:
        api = Api(payout.study.project)
        quote = _checked_quote(api, payout)
    except InputError as error:
        payouts.stop(payout, f"Nothing was paid. {error}")
        raise
    cost = f"{quote.total_amount / 100:.2f} {payout.currency}"
    if not payouts.begin_attempt(payout, f"Asked Prolific to pay {cost} with fees ({quote.id})."):
        return
    try:
        api.pay(quote.id)
    except ProlificError as error:
        payouts.note(payout, str(error))
        raise InputError(f"{error} Whether it paid is unknown: see {payout}.") from None
    payouts.accepted(payout)


def _checked_quote(api: Api, payout: Payout) -> Quote:
    listing = listing_of(payout.study)
    cost = api.cost(listing.external_id)
    currency = cost.currency if cost else listing.currency
    if not currency:
        raise InputError("Prolific has not said which currency it pays. Pay from a list instead.")
    if currency != payout.currency:
        raise InputError(f"These bonuses are in {payout.currency}, but Prolific pays {currency}.")
    quote = api.quote(listing.external_id, bonus_lines(payout.lines))
    if quote.amount != payout.total * 100:
        raise InputError(
            f"Prolific quoted {quote.amount / 100:.2f} {currency}, "
            f"but our sum is {payout.total} {currency}."
        )
    return quote
