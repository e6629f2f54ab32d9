"""The rule-based travel agent of live play."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from agents.dialogue import ACCEPT, GREET, REJECT, SIGN, Act, Turn
from agents.games.board import applied_acts
from agents.games.travel import acts as a
from agents.games.travel.game import TravelView
from agents.games.travel.standing import last_stand, price_in, standings
from agents.policies.agent import Move
from agents.policies.travel.changes import Change, saving_change, wished_changes
from agents.policies.travel.concession import (
    AGENT_K,
    STALL_ROUNDS,
    agent_accepts,
    band_of,
    next_ask,
)

# A person soon learns to bid low, and at the paper's k one low bid would take the whole margin.
PACE = 1 / 3
# A bid that rises by less than this share of the ask has not moved.
TOKEN_RAISE = 0.005
MAX_SAVINGS = 2
_HAGGLING = {a.DECREASE, a.INCREASE, a.NO_CHANGE, a.TELL_PRICE, REJECT}
_UNCLEAR = {a.AMENITIES: "unknown_part", a.TOPIC: "not_optional"}


@dataclass(frozen=True, slots=True)
class Seller:
    concession: float = 1.0

    def move(self, view: TravelView, turns: Sequence[Turn], rng: random.Random) -> Move:
        return _Decision(view, turns, rng, self.concession).move()


class _Decision:
    def __init__(
        self, view: TravelView, turns: Sequence[Turn], rng: random.Random, concession: float
    ) -> None:
        self.view, self.turns, self.rng, self.concession = view, turns, rng, concession
        self.history = standings(view.package, turns)
        self.now = self.history[-1]
        self.floor = max(1, view.limit(self.now.amenities))
        applied = applied_acts(turns)
        self.own = [turn for turn in turns if turn.speaker == a.AGENT and not turn.event]
        self.fresh = len([*takewhile(lambda turn: turn.speaker != a.AGENT, reversed(turns))])
        self.heard = [act for acts in applied[len(turns) - self.fresh :] for act in acts]
        self.intents = {act.intent for act in self.heard}
        self.theirs = [
            act
            for turn, acts in zip(turns, applied, strict=True)
            for act in acts
            if turn.speaker != a.AGENT
        ]
        self.notes: dict[str, Any] = {}

    def move(self) -> Move:
        if closing := self._closing():
            return closing
        acts = [*self._opening(), *self._answers(), *self._changes()]
        if self._haggles():
            acts += self._bargain()
        elif wish := self._wish():
            acts += self._proposal(wish)
        elif self.intents & {a.ADD, a.REMOVE, a.CONSENT} or self._asked_total() or not self.own:
            acts.append(Act(a.TELL_PRICE, a.PRICE, self.now.ask))
        elif a.INFORM in self.intents and not acts:
            acts = [Act(a.INFORM), Act(a.TELL_PRICE, a.PRICE, self.now.ask)]
        if not acts:
            return self._clarify()
        if any(act.intent == ACCEPT for act in acts):
            return Move(tuple(acts), "wrap_up", SIGN, {"cue": "confirm", "recap": True})
        return Move(tuple(dict.fromkeys(acts)), notes=self.notes)

    def _closing(self) -> Move | None:
        """When the traveler has taken the agent's own price."""
        now = self.now
        taken = a.TRAVELER in now.signed or self.intents & {ACCEPT, a.ACKNOWLEDGE}
        if not (taken and now.agreed and now.ask >= self.floor):
            return None
        acts = (Act(a.ACKNOWLEDGE, a.PRICE, now.ask),)
        notes = {} if a.TRAVELER in now.signed else {"cue": "confirm"}
        if a.AGENT in now.signed:
            return Move(kind="wrap_up", notes=notes)
        return Move(acts, "wrap_up", SIGN, notes | {"recap": True})

    def _opening(self) -> Iterator[Act]:
        if not self.own:
            yield from (Act(GREET), Act(a.INFORM))
        elif self.intents == {GREET}:
            yield Act(a.ASK, a.LIKES)

    def _answers(self) -> Iterator[Act]:
        for act in self.heard:
            if act.intent in (a.ASK, a.ASK_CLARIFICATION):
                if act.value is None or act.issue == a.PRICE:
                    yield Act(a.INFORM, a.AMENITIES if act.issue == a.AMENITIES else None)
                    continue
                yield Act(a.PROVIDE_CLARIFICATION, a.TOPIC, act.value)
            if act.intent in (a.ASK_PRICE, a.ASK_CLARIFICATION) and self._is_amenity(act):
                yield Act(a.TELL_PRICE, a.AMENITIES, act.value)

    def _is_amenity(self, act: Act) -> bool:
        return act.value in self.view.package.prices

    def _asked_total(self) -> bool:
        return any(act.intent == a.ASK_PRICE and not self._is_amenity(act) for act in self.heard)

    def _changes(self) -> Iterator[Act]:
        """It grants every change, since its margin is the same with any amenities."""
        changes = [x for x in self.heard if x.intent in (a.ADD, a.REMOVE) and self._is_amenity(x)]
        left = self.history[len(self.turns) - self.fresh]
        if Act(a.ADD) in self.heard or Act(a.REMOVE) in self.heard:
            self.notes["cue"] = "unknown_part"
        if changes and left.amenities == self.now.amenities and not self._haggles():
            self.notes |= {"cue": "as_it_is", "recap": True}
            return
        for act in changes:
            inside = act.value in self.now.amenities
            if inside != (act.value in left.amenities):
                yield Act(a.ADD if inside else a.REMOVE, a.AMENITIES, act.value)
        if a.CONSENT in self.intents and not changes:
            yield Act(a.CONSENT_RESPONSE)

    def _tastes(self, taste: str) -> list[str]:
        return [str(x.value) for x in self.theirs if (x.intent, x.issue) == (a.INFORM, taste)]

    def _settled(self) -> set[str]:
        """The amenities that either side has already moved in or out."""
        acts = [*self.theirs, *(act for turn in self.own for act in turn.acts or ())]
        return {str(act.value) for act in acts if act.intent in (a.ADD, a.REMOVE)}

    def _wish(self) -> Change | None:
        """The fullest change that the traveler's stated tastes call for."""
        if self.intents & {a.ADD, a.REMOVE}:
            return None
        settled = self._settled()
        likes, dislikes = (set(self._tastes(taste)) - settled for taste in (a.LIKES, a.DISLIKES))
        wishes = wished_changes(self.now, likes - dislikes, dislikes - likes)
        return wishes[-1] if wishes else None

    def _proposal(self, change: Change) -> list[Act]:
        after = self.now.after(a.AGENT, change.acts)
        price = max(after.ask, self.view.limit(after.amenities))
        self.notes = {"cue": "your_turn"}
        return [*change.acts, Act(a.TELL_PRICE, a.PRICE, price)]

    def _haggles(self) -> bool:
        priced = any(price_in(act) is not None for act in self.heard)
        pushed = self.intents & (_HAGGLING - {a.TELL_PRICE})
        return bool(priced or pushed or self.now.ask < self.floor)

    def _bargain(self) -> list[Act]:
        ask, bid, scenario = self.now.ask, self.now.bid, self.view.scenario
        if ask < self.floor:
            # Only a wizard's offer can be this low, and the agent will not sign it.
            return [Act(a.INCREASE, a.PRICE, self.floor)]
        if bid is not None and bid > ask:
            self.notes["cue"] = "over_list"
            return [Act(a.TELL_PRICE, a.PRICE, ask)]
        rounds = [turn for turn in self.own if {a.INCREASE, a.NO_CHANGE} & {*turn.intents}]
        conceded = sum(a.INCREASE in turn.intents for turn in rounds)
        lower = self._next_ask(conceded + 1)
        # A bid that has only followed a change of amenities is not one that the traveler made.
        meant = a.NO_CHANGE in self.intents or any(price_in(act) for act in self.heard)
        if bid is not None and meant:
            late = len(rounds) >= scenario.deadline and bid >= self.floor
            if late or agent_accepts(bid, lower, self.floor, scenario.tolerance):
                return [Act(ACCEPT, a.PRICE, bid)]
        if change := self._wish() or self._saving():
            return self._proposal(change)
        if self._unanswered_change():
            self.notes["recap"] = True
        # A traveler who waited through a hold, or is about to leave, gets something too.
        held = (bool(rounds) and a.NO_CHANGE in rounds[-1].intents) or self._first_threat()
        if lower == ask or not (self._raised() or not rounds or held):
            self.notes |= {"cue": "final"} if ask == self.floor else {}
            return [Act(a.NO_CHANGE, a.PRICE, ask), *self._curiosity()]
        return [Act(a.INCREASE, a.PRICE, lower)]

    def _first_threat(self) -> bool:
        return REJECT in self.intents and sum(act.intent == REJECT for act in self.theirs) == 1

    def _next_ask(self, t: int) -> float:
        """The curve runs towards the bid, or towards the floor where that is higher."""
        first = next((s for s in self.history if s.bid is not None), None)
        band = band_of(first.ask, first.bid) if first and first.bid else "high"
        ask, bid = self.now.ask, self.now.bid
        aim = (ask + self.floor) / 2 if bid is None else max(bid, self.floor)
        return next_ask(ask, aim, t, AGENT_K[band] * PACE * self.concession, self.floor)

    def _raised(self) -> bool:
        """Whether the traveler's discount is smaller than any that they asked for before."""
        earlier = self.history[: len(self.history) - self.fresh]
        total, now = self.view.package.total, self.now
        best = max((s.bid - total(s.amenities) for s in earlier if s.bid is not None), default=None)
        if now.bid is None or best is None:
            return now.bid is not None
        return now.bid - total(now.amenities) - best >= TOKEN_RAISE * now.ask

    def _saving(self) -> Change | None:
        """After some rounds on the price alone, a cheaper package."""
        proposals = [n for n, turn in enumerate(self.own) if turn.meta.get("cue") == "your_turn"]
        since = self.own[proposals[-1] + 1 :] if proposals else self.own
        stalled = sum(bool({a.INCREASE, a.NO_CHANGE} & {*turn.intents}) for turn in since)
        short = self.now.bid is None or self.now.bid < self.floor
        busy = self.intents & {a.ADD, a.REMOVE, a.CONSENT}
        if stalled < STALL_ROUNDS or len(proposals) >= MAX_SAVINGS or busy or not short:
            return None
        spared = {*self._settled(), *self._tastes(a.LIKES), *self._tastes(a.DISLIKES)}
        return saving_change(self.now, spared, self.rng)

    def _unanswered_change(self) -> bool:
        """The traveler went on to the price without a word on the agent's last proposal."""
        earlier = self.turns[: len(self.turns) - self.fresh]
        left, proposed = self.history[last_stand(earlier, a.TRAVELER)], self.history[len(earlier)]
        return left.amenities != proposed.amenities and not self.intents & {a.CONSENT, a.ADD}

    def _curiosity(self) -> list[Act]:
        asked = any(Act(a.ASK, a.LIKES) in (turn.acts or ()) for turn in self.own)
        known = self._settled() or self._tastes(a.LIKES) or self._tastes(a.DISLIKES)
        return [] if asked or known or self.notes else [Act(a.ASK, a.LIKES)]

    def _clarify(self) -> Move:
        meta = self.turns[-1].meta
        if a.AGENT in self.now.signed and not meta.get("unsure"):
            return Move(kind="wrap_up", notes={"cue": "confirm"})
        if meta.get("unsure"):
            cue = _UNCLEAR.get(meta.get("unclear", ""), "unsure")
            acts = (Act(a.INFORM, a.AMENITIES),) if cue == "unknown_part" else ()
            return Move(acts, "clarify", notes={"cue": cue})
        asked = self.now.bid is not None or a.ASK_PRICE in self.own[-1].intents
        cue = "back_to_business" if "?" in self.turns[-1].text else "small_talk"
        act = Act(a.TELL_PRICE, a.PRICE, self.now.ask) if asked else Act(a.ASK_PRICE)
        return Move((act,), "clarify", notes={"cue": cue})
