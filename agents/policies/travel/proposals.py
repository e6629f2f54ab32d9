"""The game's check of a reply that a language model proposes for the travel agent."""

from collections.abc import Sequence

from agents.dialogue import ACCEPT, SIGN, Act, Turn
from agents.games.travel import acts as a
from agents.games.travel.game import TravelGame
from agents.games.travel.standing import nameable_prices, price_in, standing_of
from agents.grounding.cues import plain
from agents.grounding.faults import INTENT, Fault
from agents.grounding.mentions import masked, package_names
from agents.policies.agent import Move
from agents.policies.travel.allowed import fault_in
from agents.policies.travel.promises import false_promises, false_terms
from agents.synthesis.grounding import faults_in
from agents.synthesis.plan import Plan
from agents.understanding.travel.reading import travel_reading
from agents.understanding.understander import SURE

# The check of `fault_in` and `false_terms`. The others are those of `agents.grounding.faults`.
TERMS = "terms"


def rules_move_next(game: TravelGame, turns: Sequence[Turn]) -> bool:
    """A corpus has no buttons and the traveler opens it, so a model has learnt neither."""
    return not turns or bool(turns[-1].event or standing_of(game.package, turns).signed)


def checked(game: TravelGame, turns: Sequence[Turn], text: str) -> tuple[Move, list[Fault]]:
    """The move that the rules read in the text. It may be made only if there is no fault."""
    reading = travel_reading(game.package, turns, a.AGENT, text)
    acts, before = reading.acts, standing_of(game.package, turns)
    plan = _plan(game, turns, acts, text)
    faults = faults_in(text, plan, game, [turn.text for turn in turns if turn.text])
    faults += false_promises(game, plan, text)
    if reading.confidence < SURE or not acts:
        faults.append(Fault(INTENT, "The rules cannot tell what it does."))
    elif why := fault_in(game.view(a.AGENT), turns, acts):
        faults.append(Fault(TERMS, why))
    closes = any(act.intent in (ACCEPT, a.ACKNOWLEDGE) for act in acts)
    after = before.after(a.AGENT, acts)
    faults += [Fault(TERMS, why) for why in false_terms(text, before, after, closes=closes)]
    if closes and after.agreed:
        return Move(acts, "wrap_up", SIGN, {"words": text}), faults
    return Move(acts, notes={"words": text}), faults


def _plan(game: TravelGame, turns: Sequence[Turn], acts: Sequence[Act], text: str) -> Plan:
    """What the text would have been planned as, so that grounding can check the rest of it."""
    package, before = game.package, standing_of(game.package, turns)
    named = masked(plain(text), package_names(package)).parts
    add, remove = (
        tuple(str(act.value) for act in acts if act.intent == intent and act.value)
        for intent in (a.ADD, a.REMOVE)
    )
    prices = [*nameable_prices(before, a.AGENT, acts), before.ask]
    prices += [package.prices[name] for name in named if name in package.prices]
    own = next(filter(None, map(price_in, acts)), None)
    return Plan(
        a.AGENT,
        "",
        tuple(acts),
        price=round(own) if own else None,
        prices=tuple(map(round, [*prices, *filter(None, [before.bid])])),
        add=add,
        remove=remove,
        facts={name: package.part(name).description for name in named},
        table=before.after(a.AGENT, acts).table,
    )
