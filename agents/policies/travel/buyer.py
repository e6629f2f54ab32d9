"""The rule-based traveler. It decides from its panel, so a simulated worker can be one too."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from agents.dialogue import ACCEPT, GREET, REJECT, SIGN, WALK_AWAY, Act, Turn
from agents.games.travel import acts as a
from agents.games.travel.game import TravelView, panel_of
from agents.games.travel.scenario import price_step
from agents.policies.agent import Move
from agents.policies.travel.changes import Change
from agents.policies.travel.concession import TRAVELER_K, next_bid, traveler_accepts

Json = Mapping[str, Any]

# Price rounds past the deadline after which it leaves, if the ask is still over its budget.
GRACE = 4
_BIDS = {a.DECREASE, a.NO_CHANGE}


@dataclass(frozen=True, slots=True)
class Buyer:
    concession: float = 1.0

    def move(self, view: TravelView, turns: Sequence[Turn], rng: random.Random) -> Move:
        scenario = view.scenario
        opening = (scenario.opening or 0.8 * scenario.list_price) / scenario.list_price
        return self.answer(panel_of(view, turns), turns, rng, opening, scenario.deadline)

    def answer(
        self, panel: Json, turns: Sequence[Turn], rng: random.Random, opening: float, deadline: int
    ) -> Move:
        """`opening` is its first bid, as a share of the list price."""
        own = [turn for turn in turns if turn.speaker == a.TRAVELER and turn.acts]
        fresh = [*takewhile(lambda turn: turn.speaker != a.TRAVELER, reversed(turns))]
        heard = [act for turn in fresh if not turn.meta.get("unsure") for act in turn.acts or ()]
        ask, bid, budget = panel["ask"], panel["bid"], panel["limit"]
        if bid is not None and ask <= min(bid, budget) and not _pending(panel):
            if panel["signed"]:
                return Move(kind="wrap_up", notes={"cue": "confirm"})
            notes = {} if panel["partner_signed"] else {"cue": "confirm"}
            closing = a.ACKNOWLEDGE if ask == bid else ACCEPT
            return Move((Act(closing, a.PRICE, ask),), "wrap_up", SIGN, notes)
        if not own:
            return Move(tuple(_opening(panel, rng, greeted=bool(turns))))
        if fresh and fresh[0].meta.get("unsure") and own[-1] is turns[-len(fresh) - 1]:
            return Move(kind="clarify", notes={"cue": "unsure"})
        if reply := _reply_to_change(panel):
            return Move(reply)
        said = [act for turn in own for act in turn.acts or ()]
        if Act(a.ASK, a.LIKES) in heard and (
            tastes := [x for x in _tastes(panel) if x not in said]
        ):
            return Move(tuple(tastes))
        if not panel["named"] and Act(a.ASK_PRICE) not in said:
            return Move((Act(a.ASK_PRICE),))
        t = 1 + sum(bool(_BIDS & {*turn.intents}) for turn in own)
        if bid is None:
            step = price_step(ask)
            offer = min(ask, budget, max(step, round(panel["list_price"] * opening / step) * step))
        else:
            offer = next_bid(min(ask, budget), bid, t - 1, TRAVELER_K * self.concession, budget)
        accepts = traveler_accepts(ask, offer, budget, t - 1, deadline)
        asked = any(act.intent == a.ASK_PRICE for act in heard)
        wish = _wish(panel, said, rng)
        if wish and not asked and (accepts or t > deadline or rng.random() < 0.5):
            return Move(wish.acts)
        if accepts:
            return Move((Act(ACCEPT, a.PRICE, ask),), "wrap_up", SIGN, {"cue": "confirm"})
        if t > deadline + GRACE or offer <= 0:
            return Move((Act(REJECT),), "wrap_up", WALK_AWAY)
        return Move((Act(a.NO_CHANGE if offer == bid else a.DECREASE, a.PRICE, offer),))


def _opening(panel: Json, rng: random.Random, *, greeted: bool) -> Iterator[Act]:
    yield Act(GREET)
    if not greeted:
        yield Act(a.ASK)
    elif rng.random() < 0.5:
        yield Act(a.ASK_CLARIFICATION, a.TOPIC, rng.choice(panel["amenities"])["name"])
    else:
        yield from [*_tastes(panel)][:1] or [Act(a.ASK, a.AMENITIES)]


def _tastes(panel: Json) -> Iterator[Act]:
    for taste, issue in (("like", a.LIKES), ("dislike", a.DISLIKES)):
        yield from (
            Act(a.INFORM, issue, x["name"]) for x in panel["amenities"] if x["taste"] == taste
        )


def _pending(panel: Json) -> list[Json]:
    return [amenity for amenity in panel["amenities"] if amenity["proposed"]]


def _is_unwanted(amenity: Json) -> bool:
    """As it stands: in though disliked, or out though liked."""
    return bool(amenity["taste"] == ("dislike" if amenity["chosen"] else "like"))


def _reply_to_change(panel: Json) -> tuple[Act, ...]:
    pending = sorted(_pending(panel), key=lambda amenity: not amenity["chosen"])
    if not any(map(_is_unwanted, pending)):
        return (Act(a.CONSENT),) if pending else ()
    return tuple(Act(a.REMOVE if x["chosen"] else a.ADD, a.AMENITIES, x["name"]) for x in pending)


def _wish(panel: Json, said: Sequence[Act], rng: random.Random) -> Change | None:
    """It asks for a change twice at most, in case it was misread."""
    tries = [act.value for act in said if act.intent in (a.ADD, a.REMOVE)]
    open_ = [x for x in panel["amenities"] if _is_unwanted(x) and tries.count(x["name"]) < 2]
    out = next((x["name"] for x in open_ if x["chosen"]), None)
    into = next((x["name"] for x in open_ if not x["chosen"]), None)
    if out and into:
        return rng.choice([Change(out, into), Change(remove=out), Change(add=into)])
    return Change(out, into) if out or into else None
