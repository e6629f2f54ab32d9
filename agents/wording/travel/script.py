"""Which sentences a turn needs, from its acts and from what was said before."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from agents.dialogue import ACCEPT, GREET, REJECT, Act, Turn
from agents.games.travel.acts import (
    ACKNOWLEDGE,
    ADD,
    AGENT,
    AMENITIES,
    ASK,
    ASK_CLARIFICATION,
    ASK_PRICE,
    CONSENT,
    CONSENT_RESPONSE,
    DECREASE,
    DISLIKES,
    INCREASE,
    INFORM,
    LIKES,
    NO_CHANGE,
    PROVIDE_CLARIFICATION,
    REMOVE,
    TELL_PRICE,
    TOPIC,
)
from agents.games.travel.catalogue import Amenity, Part, money
from agents.games.travel.scenario import TravelScenario
from agents.games.travel.standing import Standing, last_stand, price_in, standings
from agents.wording.phrasebook import Sentence
from agents.wording.phrases import listed

# The cues that a move's notes may hold. Each is a key of the phrasebook.
OPENING_CUES = (
    "unsure",
    "small_talk",
    "back_to_business",
    "unknown_part",
    "not_optional",
    "over_list",
    "as_it_is",
)
CLOSING_CUES = ("final", "confirm", "your_turn")
_DETERMINER = re.compile(
    r"(A|An|The|One|Two|Three|Four|Five|Six|Ten|All|Your|Free|Unlimited) [^A-Z]"
)


class Script:
    """It needs only the acts. `notes` may add a `cue`, a `strategy`, and `recap`."""

    def __init__(
        self,
        scenario: TravelScenario,
        turns: Sequence[Turn],
        speaker: str,
        acts: Sequence[Act],
        notes: Mapping[str, Any],
        history: Sequence[Standing] = (),
    ) -> None:
        """`history` is the `standings` of these turns, from a caller that keeps them."""
        self.package, self.currency = scenario.package, scenario.currency
        self.turns, self.speaker, self.acts, self.notes = turns, speaker, acts, notes
        self.intents = {act.intent for act in acts}
        history = history or standings(self.package, turns)
        mine = [n for n, turn in enumerate(turns) if turn.speaker == speaker]
        since = mine[-1] + 1 if mine else 0
        # As this side left it, as the partner has left it, and as this turn leaves it.
        self.left, self.before = history[last_stand(turns, speaker)], history[-1]
        self.after = self.before.after(speaker, acts)
        self.heard = {intent for turn in turns[since:] for intent in turn.intents}
        self.said = {intent for n in mine for intent in turns[n].intents}
        self.price = next((p for act in reversed(acts) if (p := price_in(act)) is not None), None)

    def sentences(self) -> list[Sentence]:
        cue = self.notes.get("cue")
        found = [
            *self._opening(),
            *([Sentence(cue)] if cue in OPENING_CUES else []),
            *self._consent(),
            *self._answers(),
            *self._tastes(),
            *self._changes(),
            *self._item_prices(),
            *self._bargaining(),
            *self._decision(),
            *self._questions(),
            *([Sentence(cue)] if cue in CLOSING_CUES else []),
        ]
        # Thanks may be left out, so they cannot be all that a turn says.
        said = [sentence for sentence in found if sentence.key != "thanks_for_answer"]
        return found if said else [*found, Sentence("go_on")]

    def _parts(self, intents: Iterable[str], *issues: str) -> list[Part]:
        names = (a.value for a in self.acts if a.intent in intents and a.issue in issues)
        return [self.package.part(name) for name in dict.fromkeys(names) if name is not None]

    def _open(self, intent: str, *issues: str | None) -> bool:
        """Whether the turn has this intent with no value, about one of these issues."""
        return any(a.intent == intent and a.issue in issues and a.value is None for a in self.acts)

    def _named(self, names: Iterable[str]) -> str:
        return listed(self.package.part(name).spoken for name in names)

    def _priced(self, key: str, **slots: str) -> Sentence:
        if self.price is None:
            return Sentence(key, slots)
        return Sentence(f"{key}_at", {"price": money(self.price, self.currency), **slots})

    def _opening(self) -> Iterator[Sentence]:
        if GREET in self.intents:
            yield Sentence("greet")
            if self.speaker != AGENT and not self.said:
                yield Sentence("interest")
        elif self.speaker != AGENT and PROVIDE_CLARIFICATION in self.heard:
            yield Sentence("thanks_for_answer")
        asked = self.heard & {ASK, ASK_PRICE, ASK_CLARIFICATION, ADD, REMOVE, DECREASE}
        if self.speaker == AGENT and INFORM in self.heard and not asked and self.said:
            yield Sentence("noted")

    def _consent(self) -> Iterator[Sentence]:
        if CONSENT in self.intents:
            gained = set(self.before.amenities) - set(self.left.amenities)
            lost = set(self.left.amenities) - set(self.before.amenities)
            kind = "_swap" if gained and lost else "_add" if gained else "_remove" if lost else ""
            yield Sentence("consent" + kind * (self.speaker != AGENT))
        if CONSENT_RESPONSE in self.intents:
            changing = self.intents & {ADD, REMOVE} or CONSENT not in self.heard
            yield Sentence("understood" if changing else "consent_response")

    def _answers(self) -> Iterator[Sentence]:
        if self._open(INFORM, None, TOPIC):
            if self.speaker == AGENT and INFORM not in self.said:
                yield self._described("pitch", self.package.description)
            yield self._contents()
        if self._open(INFORM, AMENITIES):
            extras = [name for name in self.package.prices if name not in self.after.amenities]
            yield Sentence("extras", {"items": self._named(extras)}) if extras else self._contents()
        parts = self._parts((INFORM, PROVIDE_CLARIFICATION), TOPIC, AMENITIES)
        if parts and GREET not in self.intents:
            yield Sentence("answering")
        for part in parts:
            kind = "amenity" if isinstance(part, Amenity) else "aspect"
            kind = "service" if part in self.package.services else kind
            yield self._described(kind, part.description, item=part.spoken)
            if kind == "amenity" and not self.intents & {ADD, REMOVE}:
                yield Sentence("is_in" if part.name in self.after.amenities else "is_extra")
        if not parts and PROVIDE_CLARIFICATION in self.intents:
            yield self._contents()

    def _contents(self) -> Sentence:
        if self.speaker != AGENT:
            return Sentence("still_looking")
        if not self.after.amenities:
            return Sentence("no_contents")
        return Sentence("contents", {"items": self._named(self.after.amenities)})

    def _described(self, key: str, description: str, **slots: str) -> Sentence:
        """A noun phrase runs into the sentence. Anything else is quoted as it was written."""
        if not description:
            return Sentence("pitch_bare" if key == "pitch" else "no_details", slots)
        sentence = description.endswith((".", "!", "?"))
        if _DETERMINER.match(description) and not sentence:
            description = description[0].lower() + description[1:]
        elif sentence or (description[0].isupper() and key != "aspect"):
            fact = description + "." * (not sentence)
            return Sentence("pitch_quoted" if key == "pitch" else "quoted", slots | {"fact": fact})
        return Sentence(key, slots | {"fact": description})

    def _tastes(self) -> Iterator[Sentence]:
        for taste in (LIKES, DISLIKES):
            if parts := self._parts((INFORM,), taste):
                turned = taste == DISLIKES and self._parts((INFORM,), LIKES)
                items = listed((part.spoken for part in parts), "and" if taste == LIKES else "or")
                yield Sentence("but_dislikes" if turned else taste, {"items": items})

    def _changes(self) -> Iterator[Sentence]:
        """A change is new, or confirms the partner's, or takes the partner's back."""
        kinds: dict[str, dict[str, list[str]]] = {"decline": {}, "confirm": {}, "propose": {}}
        for intent, slot in ((REMOVE, "old"), (ADD, "new")):
            for part in self._parts((intent,), AMENITIES):
                inside = part.name in self.before.amenities
                theirs = inside != (part.name in self.left.amenities)
                kind = (
                    "confirm" if inside == (intent == ADD) else "decline" if theirs else "propose"
                )
                kinds[kind].setdefault(slot, []).append(part.name)
            if self._open(intent, None, AMENITIES):
                yield Sentence("add_something" if intent == ADD else "remove_something")
        for kind, names in kinds.items():
            if not names:
                continue
            shape = "swap" if len(names) == 2 else "add" if "new" in names else "remove"
            if (kind, shape) == ("propose", "add") and "old" in kinds["confirm"]:
                shape = "instead"
            stalled = self.heard & {DECREASE, INCREASE, NO_CHANGE}
            if kind == "propose" and stalled and not self.intents & {INCREASE, DECREASE, NO_CHANGE}:
                yield Sentence("stalled" if shape != "add" else "other_way")
            yield Sentence(f"{kind}_{shape}", {k: self._named(v) for k, v in names.items()})
            if kind == "propose" and self.speaker == AGENT and len(names.get("new", ())) == 1:
                told = self._described("selling", self.package.part(names["new"][0]).description)
                if told.key == "selling":
                    yield told

    def _item_prices(self) -> Iterator[Sentence]:
        for part in self._parts((TELL_PRICE,), AMENITIES):
            cost = self.package.prices[part.name]
            key = "item_price_in" if part.name in self.after.amenities else "item_price"
            key += "_too" * (self._parts((PROVIDE_CLARIFICATION,), TOPIC) == [part])
            slots = {"item": part.spoken, "price": money(cost, self.currency)}
            yield Sentence(key if cost else "item_free", slots)

    def _bargaining(self) -> Iterator[Sentence]:
        if self.intents & {ACCEPT, ACKNOWLEDGE} or (REJECT in self.intents and self.price is None):
            return
        own = self.before.price_of(self.speaker)
        if NO_CHANGE in self.intents:
            yield from self._reaction()
            yield self._priced("hold")
        elif self.intents & {INCREASE, DECREASE}:
            yield from self._reaction()
            if self.price is None:
                yield Sentence("push")
            elif self.speaker == AGENT:
                firm = self.notes.get("strategy") == "firm pricing"
                moved = own is not None and self.price < own
                yield self._priced("hold" if not moved else "firm" if firm else "counter")
            else:
                yield self._priced("raise" if own is not None and self.price > own else "bid")
        elif self.price is not None:
            proposed = self.after.amenities != self.before.amenities
            changed = self.intents & {ADD, REMOVE, CONSENT, CONSENT_RESPONSE}
            restored = proposed and self.after.amenities == self.left.amenities
            key = "total_back" if restored else "total_would" if proposed else "total_now"
            yield self._priced(key if changed else "total")
        if self.notes.get("recap") and self.price is not None:
            yield self._recap()

    def _reaction(self) -> Iterator[Sentence]:
        """To the price that the partner has just named."""
        theirs = self.before.price_for(self.speaker)
        answers = self.heard & {TELL_PRICE, INCREASE, DECREASE, NO_CHANGE}
        if self.price is None or self.before.named != theirs or not answers:
            return
        if theirs == self.price or self.after.amenities != self.before.amenities:
            return
        if (theirs > self.price) == (self.speaker == AGENT):
            return
        moved = self.left.amenities == self.before.amenities and (
            self.left.bid is not None and self.left.price_for(self.speaker) != theirs
        )
        key = "they_moved" if moved else "they_held" if NO_CHANGE in self.heard else "too_far"
        yield Sentence(key, {"theirs": money(theirs, self.currency)})

    def _recap(self) -> Sentence:
        if not self.after.amenities:
            return Sentence("recap_none")
        return Sentence("recap", {"items": self._named(self.after.amenities)})

    def _decision(self) -> Iterator[Sentence]:
        together = self.notes.get("strategy") == "co-operative decision-making"
        if ACCEPT in self.intents:
            yield self._priced("accept_together" if together else "accept")
        elif ACKNOWLEDGE in self.intents:
            yield self._priced("acknowledge")
        elif REJECT in self.intents:
            yield Sentence("parting" if REJECT in self.heard else "reject")
            yield Sentence("goodbye")
        if self.intents & {ACCEPT, ACKNOWLEDGE}:
            if self.notes.get("recap"):
                yield self._recap()
            if self.notes.get("cue") != "confirm" and not together:
                yield Sentence("enjoy" if ACKNOWLEDGE in self.intents else "next_step")

    def _questions(self) -> Iterator[Sentence]:
        if self._open(ASK, None, TOPIC):
            yield Sentence("ask_more" if ASK in self.said or INFORM in self.heard else "ask")
        if self._open(ASK, AMENITIES):
            yield Sentence("ask_extras")
        if self._open(ASK, LIKES, DISLIKES):
            yield Sentence("ask_likes")
        parts = self._parts((ASK, ASK_CLARIFICATION), TOPIC, AMENITIES, LIKES, DISLIKES)
        if parts:
            key = "ask_amenity" if all(isinstance(p, Amenity) for p in parts) else "ask_part"
            yield Sentence(key, {"item": listed(part.spoken for part in parts)})
        elif ASK_CLARIFICATION in self.intents:
            yield Sentence("ask_meaning")
        if parts := self._parts((ASK_PRICE,), AMENITIES, TOPIC):
            yield Sentence("ask_item_price", {"item": listed(part.spoken for part in parts)})
        elif ASK_PRICE in self.intents:
            again = self.before.named is not None or self.intents & {ADD, REMOVE}
            follows = self.intents & {ASK, ASK_CLARIFICATION} and ASK_PRICE in self.intents
            yield Sentence("ask_total" if again else "and_price" if follows else "ask_price")
