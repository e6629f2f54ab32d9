"""From a message to the acts of the travel game, given where the talk stands."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from agents.dialogue import ACCEPT, GREET, REJECT, Act, Turn
from agents.games.travel import acts as a
from agents.games.travel.catalogue import Package
from agents.games.travel.standing import last_stand, price_in, standings
from agents.understanding.travel.amounts import amounts_in, own_amount
from agents.understanding.travel.cues import cues, says
from agents.understanding.travel.mentions import FIXED, part_acts
from agents.understanding.travel.message import Clause, clauses_of
from agents.understanding.understander import Reading

CLEAR, LIKELY, UNSURE = 0.9, 0.7, 0.2
_CHANGES = (a.ADD, a.REMOVE)


def travel_reading(package: Package, turns: Sequence[Turn], speaker: str, text: str) -> Reading:
    """`unclear` is `price` for an amount that cannot be trusted, `amenities` for a change to
    something that the package lacks, and `topic` for one to a part that is not optional."""
    return _Reader(package, turns, speaker, text).reading()


class _Reader:
    def __init__(self, package: Package, turns: Sequence[Turn], speaker: str, text: str) -> None:
        self.speaker, self.selling = speaker, speaker == a.AGENT
        history = standings(package, turns)
        self.before, left = history[-1], history[last_stand(turns, speaker)]
        # What would take back the partner's changes that this side has yet to answer.
        self.undoing = [
            Act(a.ADD if name in left.amenities else a.REMOVE, a.AMENITIES, name)
            for name in package.prices
            if (name in left.amenities) != (name in self.before.amenities)
        ]
        theirs = (turn for turn in reversed(turns) if turn.speaker != speaker)
        recent = [*takewhile(lambda turn: turn.speaker != speaker, reversed(turns))]
        heard = [act for turn in recent or [*theirs][:1] for act in turn.acts or ()]
        self.heard = {act.intent for act in heard}
        self.heard_price = any(price_in(act) is not None for act in heard)
        self.asked_likes = Act(a.ASK, a.LIKES) in heard
        self.clauses = clauses_of(text, package)
        self.text = " . ".join(clause.text for clause in self.clauses)
        inside, pending = self.before.amenities, {act.value for act in self.undoing}
        found = [act for c in self.clauses for act in part_acts(c, speaker, inside, pending)]
        found += self._unnamed(found, [act for turn in turns[-2:] for act in turn.acts or ()])
        self.fixed = any(act.intent == FIXED for act in found)
        # Of two things said of one amenity, the later stands.
        latest = {(x.intent in _CHANGES or x.intent, x.value): x for x in found}
        self.about_parts = [act for act in latest.values() if act.intent != FIXED]
        self.changes = sorted(
            (act for act in self.about_parts if act.intent in _CHANGES),
            key=lambda act: act.intent == a.ADD,
        )
        self.changed = self.before.after(speaker, self.changes)
        self.amounts = amounts_in(self.clauses, self.changed, speaker)

    def _unnamed(self, found: Sequence[Act], lately: Sequence[Act]) -> list[Act]:
        """A change that names no part: "add it", or one to something that the package lacks."""
        prices = self.before.package.prices
        named = [act.value for act in (*lately, *found) if isinstance(act.value, str)]
        for clause in self.clauses:
            for cue, intent in (("remove_unnamed", a.REMOVE), ("add_unnamed", a.ADD)):
                match = None if clause.parts else cues()[cue].search(clause.text)
                if not match or says("negated", clause.text[: match.start()]):
                    continue
                if not says("pronoun", clause.text):
                    asks = says("ask_extras", clause.text) or says("push", clause.text)
                    return [] if asks or found or "#" in clause.words else [Act(intent)]
                if not self.undoing and named and named[-1] in prices:
                    return [Act(intent, a.AMENITIES, named[-1])]
        return []

    def reading(self) -> Reading:
        amount = own_amount(self.amounts, self.changed, self.speaker)
        if amount is not None and amount.doubtful:
            return Reading((), UNSURE, a.PRICE)
        price = amount.value if amount else self._price_with_a_gift()
        acts = [
            *([Act(GREET)] if says("greet", self.text) else []),
            *self._information(),
            *self._amenities(priced=price is not None),
        ]
        acts += self._priced(price) if price is not None else self._unpriced(acts)
        acts += self._questions(acts)
        if self.fixed and not acts:
            return Reading((), UNSURE, a.TOPIC)
        if acts and all(act.intent in _CHANGES and act.value is None for act in acts):
            return Reading(tuple(acts), UNSURE, a.AMENITIES)
        if acts:
            return Reading(tuple(dict.fromkeys(acts)), CLEAR if amount or self.changes else LIKELY)
        if self._asks_for_something_else():
            return Reading((), UNSURE, a.AMENITIES)
        chatting = any(says(cue, self.text) for cue in ("filler", "yes", "no"))
        return Reading((), LIKELY if chatting else UNSURE)

    def _asks_for_something_else(self) -> bool:
        wants = says("about", self.text) or says("swap", self.text) or says("add", self.text)
        return wants and not says("filler", self.text)

    def _price_with_a_gift(self) -> float | None:
        """ "Throw in the spa" asks for more at the price that stands."""
        more = self.changed.ask > self.before.ask
        return self.before.ask if more and says("free", self.text) else None

    def _information(self) -> Iterator[Act]:
        others = [act for act in self.about_parts if act.intent not in _CHANGES]
        if not self.selling:
            for act in others:
                bare = self.asked_likes and "?" not in self.text and not says("about", self.text)
                liked = bare and act.issue == a.TOPIC and act.value in self.before.package.prices
                yield Act(a.INFORM, a.LIKES, act.value) if liked else act
            return
        told = [act.value for act in others if act.intent == a.INFORM]
        yield from (act for act in others if act.intent != a.INFORM)
        if a.ASK_CLARIFICATION in self.heard and not self.changes:
            about = told[0] if told else None
            yield Act(a.PROVIDE_CLARIFICATION, a.TOPIC if about else None, about)
        elif (told or says("inform", self.text)) and not self.heard & {*a.PRICING, *_CHANGES}:
            yield Act(a.INFORM)

    def _amenities(self, *, priced: bool) -> Iterator[Act]:
        """A yes or a no answers the partner's change before it answers their price."""
        if self.selling:
            if self._confirms():
                yield Act(a.CONSENT_RESPONSE)
            yield from self._effective() if self._confirms() else self.changes
            if self.undoing and not self.changes and not priced and self._answer() is not None:
                yield from [Act(a.CONSENT)] if self._answer() else self.undoing
            return
        proposed = {act.value for act in self.undoing}
        if says("consent", self.text) and not self.changes:
            yield Act(a.CONSENT)
            return
        echoes = self.changes and self.changed.amenities == self.before.amenities
        if echoes and proposed & {act.value for act in self.changes}:
            yield Act(a.CONSENT)
        elif self.changes or not self.undoing:
            yield from self._effective() if priced else self.changes
        elif self._answer() and not self._accepts():
            yield Act(a.CONSENT)
        elif self._answer() is False:
            yield from sorted(self.undoing, key=lambda act: act.intent == a.ADD)

    def _confirms(self) -> bool:
        consented = a.CONSENT in self.heard and not says("acknowledge", self.text)
        return self.selling and (consented or says("consent", self.text))

    def _effective(self) -> list[Act]:
        """Without those that only recall a change, as "thanks for adding the spa" does."""
        inside = self.before.amenities
        return [x for x in self.changes if x.value and (x.value in inside) != (x.intent == a.ADD)]

    def _answer(self) -> bool | None:
        """Whether it says yes or no, by whichever comes first."""
        for clause in self.clauses:
            yes, no = (cues()[cue].search(clause.text) for cue in ("yes", "no"))
            if no and not (yes and yes.start() <= no.start()):
                return False
            if yes and not says("greet", clause.text) and not self._is_question(clause, yes[0]):
                return not says("negated", clause.text[: yes.start()])
        return None

    @staticmethod
    def _is_question(clause: Clause, word: str) -> bool:
        return "?" in clause.words and word not in ("ok", "yes", "sure", "why not")

    def _accepts(self) -> bool:
        for clause in self.clauses:
            if match := cues()["accept"].search(clause.text):
                hedged = says("tentative", clause.text) or "?" in clause.words
                if not hedged and not says("negated", clause.text[: match.start()]):
                    return True
        return False

    def _closing(self) -> str:
        sealed = ACCEPT in self.heard and self.before.agreed
        return a.ACKNOWLEDGE if sealed else ACCEPT

    def _priced(self, price: float) -> list[Act]:
        now = self.changed
        theirs = now.bid if self.selling else now.ask
        changing = bool(self.changes if self.selling else self._effective())
        if self._confirms() and not self._effective():
            intent = a.CONSENT_RESPONSE
        elif price == theirs and not changing:
            if self.text.endswith("?") and not self._answer() and not self._accepts():
                return (
                    [Act(a.ASK_PRICE)] if not self.selling else [Act(a.TELL_PRICE, a.PRICE, price)]
                )
            intent = self._closing()
        elif not self.selling:
            intent = a.NO_CHANGE if price == now.bid and not changing else a.DECREASE
        elif self.changes or now.bid is None or self.heard & {a.CONSENT, a.ASK_PRICE, *_CHANGES}:
            intent = a.TELL_PRICE
        else:
            intent = a.NO_CHANGE if price == now.ask else a.INCREASE
        return [Act(intent, a.PRICE, price)]

    def _unpriced(self, acts: Sequence[Act]) -> list[Act]:
        intents = {act.intent for act in acts} - {GREET}
        push = Act(a.INCREASE if self.selling else a.DECREASE)
        if a.CONSENT_RESPONSE in intents:
            return []
        parting = REJECT in self.heard and says("regret", self.text)
        if (parting or says("reject", self.text)) and not self.changes:
            return [Act(REJECT)]
        if ACCEPT in self.heard and says("acknowledge", self.text):
            return [Act(a.ACKNOWLEDGE)]
        if says("hold", self.text) and self.before.price_of(self.speaker) is not None:
            return [Act(a.NO_CHANGE)]
        refuses = says("accept", self.text) and says("negated", self.text) and not intents
        if (
            self.amounts
            or (refuses and not self._accepts())
            or (says("push", self.text) and not intents & {*_CHANGES, a.CONSENT})
        ):
            return [push]
        offered = self.before.bid is not None or not self.selling
        if self._accepts() and offered and self.changed.amenities == self.before.amenities:
            return [Act(self._closing())]
        if intents or not (self.heard_price or ACCEPT in self.heard) or "?" in self.text:
            return []
        if self._answer() is None:
            thanks = ACCEPT in self.heard and "thanks" in self.text.split()
            return [Act(a.ACKNOWLEDGE)] if thanks else []
        if not self._answer():
            return [push]
        # "Ok, tell me more" and "great, let me think" agree to nothing.
        more = any(says(cue, self.text) for cue in ("about", "ask_price", "tentative"))
        return [] if more or "think" in self.text or not offered else [Act(self._closing())]

    def _questions(self, acts: Sequence[Act]) -> Iterator[Act]:
        intents = {act.intent for act in acts}
        if intents & {a.CONSENT_RESPONSE, ACCEPT, a.ACKNOWLEDGE, REJECT}:
            return
        plain = [clause.text for clause in self.clauses if not clause.parts]
        bargains = intents & {a.DECREASE, a.INCREASE, a.NO_CHANGE, a.TELL_PRICE}
        if self.selling and any(says("ask_likes", text) for text in plain):
            yield Act(a.ASK, a.LIKES)
        elif any(says("ask_extras", text) for text in plain):
            yield Act(a.ASK, a.AMENITIES)
        elif any(says("ask_package", text) for text in plain):
            settled = bargains or (intents & {a.ASK_CLARIFICATION, a.INFORM} and self.selling)
            if not settled and not intents & {a.ASK_CLARIFICATION, a.PROVIDE_CLARIFICATION}:
                yield Act(a.ASK)
        asks_price = any(says("ask_price", clause.text) for clause in self.clauses)
        if asks_price and not bargains and a.ASK_PRICE not in intents:
            yield Act(a.ASK_PRICE)
