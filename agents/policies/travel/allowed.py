"""Whether a side's agent may make a move, whoever proposed it: rules, a wizard or a model."""

from collections.abc import Sequence

from agents.dialogue import ACCEPT, Act, Turn
from agents.errors import InputError
from agents.games.travel import acts as a
from agents.games.travel.catalogue import money
from agents.games.travel.game import TravelGame, TravelView
from agents.games.travel.standing import price_in, standing_of


def fault_in(view: TravelView, turns: Sequence[Turn], acts: Sequence[Act]) -> str | None:
    """Why the side with this view may not make these acts next, or None if it may.

    It may not pass its own limit, take back a concession, ask less than is bid (or bid more than
    is asked), name two totals, or close on a price that the partner has not put forward.
    """
    try:
        acts = [TravelGame(view.scenario).check_act(act) for act in acts]
    except InputError as error:
        return str(error)
    side, intents = view.speaker, {act.intent for act in acts}
    prices = {price for act in acts if (price := price_in(act)) is not None}
    if len(prices) > 1:
        return "It names more than one total."
    changes = [act for act in acts if act.intent in (a.ADD, a.REMOVE)]
    before = standing_of(view.package, turns)
    changed, after = before.after(side, changes), before.after(side, acts)
    own, theirs = after.price_of(side), changed.price_of(a.partner_of(side))
    closes = bool(intents & {ACCEPT, a.ACKNOWLEDGE})
    if closes and (own != theirs or theirs is None or changed.amenities != before.amenities):
        return "It closes on terms that the partner has not put forward."
    if own is None or not (prices or closes):
        return None
    # With this sign, a larger amount is better for the side that speaks.
    sign, earlier = (1 if side == a.AGENT else -1), changed.price_of(side)
    shown, limit = (money(n, view.scenario.currency) for n in (own, view.limit(after.amenities)))
    if view.score(after.amenities, own) < 0:
        return f"{shown} is {'under the floor' if sign > 0 else 'over the budget'} of {limit}."
    if earlier is None or view.score(after.amenities, earlier) < 0 or own == earlier:
        earlier = own
    if sign * own > sign * earlier and own != theirs:
        return f"{shown} takes back a concession."
    if theirs is not None and sign * own < sign * theirs and own != changed.price_of(side):
        return f"{shown} gives away more than the partner asks for."
    return None
