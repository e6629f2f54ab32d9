"""The seventh reward: half for getting the prices right, and half for the amenities."""

from agents.games.travel.acts import AMENITIES
from agents.grounding.cues import plain
from agents.grounding.faults import INVENTED, ITEMS, PRICE
from agents.grounding.mentions import masked, package_names, phrase_of
from agents.policies.travel.proposals import TERMS, checked
from agents.understanding.words import words_of
from training.ml.trip.exchanges import Exchange
from training.ml.trip.formulas import jaccard

_SMALLEST_PRICE = 100


def grounding(exchange: Exchange, reply: str) -> float:
    """Saying nothing is no way out: a reply owes a price, or an amenity, where the real one has it.

    With a scenario, the game checks the reply. Without one, its amounts must come from the dialogue
    or the real reply, and only the persona's aspects are known as amenities.
    """
    if not any(map(str.isalpha, reply)):
        return 0.0
    amounts, wanted = _amounts(reply), _amounts(exchange.reference)
    if game := exchange.game:
        failed = {fault.check for fault in checked(game, exchange.before, reply)[1]}
        names = {p: n for p, n in package_names(game.package).items() if n in game.package.prices}
    else:
        known = wanted.union(*(_amounts(turn.text) for turn in exchange.before))
        failed = {PRICE} if amounts - known else set()
        aspects = (*exchange.persona.likes, *exchange.persona.dislikes)
        names = {phrase: name for name in aspects if (phrase := phrase_of(name))}
    named, due = (masked(plain(text), names).parts for text in (reply, exchange.reference))
    halves = {
        PRICE: bool(amounts) == bool(wanted) and not failed & {PRICE, TERMS},
        AMENITIES: 0 if failed & {ITEMS, INVENTED} else jaccard(named, due),
    }
    return sum(halves.values()) / 2


def _amounts(text: str) -> set[float]:
    return {w.number for w in words_of(text) if w.number and w.number >= _SMALLEST_PRICE}
