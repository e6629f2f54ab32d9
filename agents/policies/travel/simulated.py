"""A simulated crowd worker for either side of the travel game. It knows only its panel."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agents.dialogue import ACCEPT, GREET, SIGN, WALK_AWAY, Act, Turn
from agents.games.travel import acts as a
from agents.games.travel.game import TravelView, panel_of
from agents.policies.agent import Move
from agents.policies.travel.buyer import Buyer
from agents.policies.travel.concession import next_ask

PATIENCE = 20


@dataclass(frozen=True, slots=True)
class TravelWorker:
    def move(self, view: TravelView, turns: Sequence[Turn], rng: random.Random) -> Move:
        return self.answer(panel_of(view, turns), turns, rng)

    def answer(self, panel: Mapping[str, Any], turns: Sequence[Turn], rng: random.Random) -> Move:
        """A move is words or a button press, never both."""
        own = [turn for turn in turns if turn.speaker == panel["role"] and turn.acts]
        if len(own) >= PATIENCE:
            return Move(event=WALK_AWAY)
        if panel["role"] == a.AGENT:
            move = _sell(panel, len(own), rng)
        else:
            move = Buyer().answer(panel, turns, rng, rng.uniform(0.55, 0.88), rng.randint(2, 5))
        said_so = panel["partner_signed"] or (own and ACCEPT in own[-1].intents)
        if move.event == SIGN and not said_so:
            return Move((Act(ACCEPT),))
        return Move(event=move.event) if move.event else Move(move.acts or (Act(ACCEPT),))


def _sell(panel: Mapping[str, Any], said: int, rng: random.Random) -> Move:
    ask, bid, floor = panel["ask"], panel["bid"], panel["limit"]
    if not said:
        return Move((Act(GREET), Act(a.TELL_PRICE, a.PRICE, ask)))
    if bid is None or any(amenity["proposed"] for amenity in panel["amenities"]):
        return Move((Act(a.TELL_PRICE, a.PRICE, ask),))
    lower = next_ask(ask, max(bid, floor), 1, rng.uniform(0.2, 0.8), floor)
    if bid >= max(floor, 0.98 * lower):
        return Move(event=SIGN)
    return Move((Act(a.INCREASE if lower < ask else a.NO_CHANGE, a.PRICE, lower),))
