"""The template realiser for multi-issue games. Its sentences are in `templates.yaml`."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from agents.dialogue import ACCEPT, GREET, OFFER, QUERY, QUIT, REJECT, SIGN, Act, Turn, Value
from agents.errors import InputError
from agents.games.division import DivisionGame
from agents.games.game import Game
from agents.games.issues import IssueGame
from agents.games.travel.game import TravelGame
from agents.policies.agent import Move
from agents.policies.history import History, history_of
from agents.wording.division import division_texts
from agents.wording.phrasebook import Sentence, phrasebook, say
from agents.wording.phrases import listed, noun, options, phrase
from agents.wording.realiser import Wording
from agents.wording.travel.script import Script
from agents.wording.travel.texts import travel_texts

# These cues follow the answer to the partner's offer; the others open the turn.
LATE_CUES = ("reopened", "limit", "set_aside", "your_turn", "vague")
LAST_CUES = ("free_to_leave",)


@dataclass(frozen=True, slots=True)
class TemplateRealiser:
    name: str = "templates"

    def wordings(
        self, game: Game, turns: Sequence[Turn], speaker: str, move: Move, rng: random.Random
    ) -> list[Wording]:
        if words := move.notes.get("words"):
            return [Wording(words)]
        if isinstance(game, DivisionGame):
            return list(map(Wording, division_texts(game.counts, turns, speaker, move, rng)))
        if isinstance(game, TravelGame):
            travel = Script(game.setting, turns, speaker, move.acts, move.notes)
            return list(map(Wording, travel_texts(travel, rng)))
        if not isinstance(game, IssueGame):
            raise InputError(f"The wording “{self.name}” does not suit the game “{game.name}”.")
        script = _Script(game, history_of(speaker, turns), move)
        sentences = list(script.sentences()) or [Sentence("go_on")]
        earlier = [turn.text for turn in turns if turn.speaker == speaker]
        return [
            Wording(text) for text in say(phrasebook("templates.yaml"), sentences, earlier, rng)
        ]


@dataclass(frozen=True, slots=True)
class _Script:
    """The sentences of one move. It needs only the acts: notes add a reason or a promise."""

    game: IssueGame
    history: History
    move: Move

    def sentences(self) -> Iterator[Sentence]:
        move, notes = self.move, self.move.notes
        cue = notes.get("cue")
        if self._acts(GREET):
            yield Sentence("greet_again" if self.history.said else "greet")
        if move.kind == "rephrase":
            yield Sentence(notes.get("request", "rephrase"))
        elif move.kind == "clarify" and not cue:
            yield Sentence("unsure")
        elif cue and cue not in (*LATE_CUES, *LAST_CUES, "as_promised"):
            yield from self._cue()
        elif self._was_accepted():
            yield Sentence("thanks")
        for key in ("confirm", "recall"):
            if key in notes:
                yield self._about(key, notes[key])
        yield from self._by_detail(self._accept_key(), ACCEPT)
        if self._counters_all():
            yield Sentence(
                "reject_others" if self._acts(ACCEPT) or "confirm" in notes else "reject_all"
            )
        else:
            yield from self._by_detail("reject", REJECT)
        if "noted" in notes:
            yield self._about("noted", notes["noted"])
        if cue in LATE_CUES:
            yield from self._cue()
        yield from self._offers()
        if notes.get("yes_or_no"):
            yield Sentence("yes_or_no")
        if "restated" in notes:
            yield self._about("restated", notes["restated"])
        elif cue not in ("unclear", "vague"):
            yield from self._by_detail("query", QUERY)
        if "options" in notes:
            yield Sentence(
                "options", {"options": options(self.game.domain.issue(notes["options"]))}
            )
        if cue == "unclear":
            yield Sentence("choose")
        if cue in LAST_CUES:
            yield from self._cue()
        if self._acts(QUIT):
            yield Sentence("quit")
        if move.event == SIGN or (move.kind == "wrap_up" and not cue):
            yield from self._summary()

    def _acts(self, intent: str) -> list[Act]:
        return [act for act in dict.fromkeys(self.move.acts) if act.intent == intent]

    def _counters_all(self) -> bool:
        """Whether it counters all that was just said and not accepted. That needs no repeating."""
        said = {(act.issue, act.value) for act in self.history.heard if act.intent == OFFER}
        waiting = said & self.history.theirs.items()
        accepted, rejected = ({(a.issue, a.value) for a in self._acts(i)} for i in (ACCEPT, REJECT))
        countered = {name for name, _ in rejected} <= {act.issue for act in self._acts(OFFER)}
        return bool(rejected) and countered and rejected == waiting - accepted

    def _accept_key(self) -> str:
        if self.move.notes.get("cue") == "as_promised":
            return "as_promised"
        settled = self.history.settled
        again = all(act.issue and settled.get(act.issue) == act.value for act in self._acts(ACCEPT))
        return "accept_again" if again else "accept"

    def _was_accepted(self) -> bool:
        history = self.history
        answers = self._acts(ACCEPT) or self._acts(REJECT) or self._acts(QUIT) or self.move.event
        return bool(history.just_agreed) and not history.just_refused and not answers

    def _cue(self) -> Iterator[Sentence]:
        notes = self.move.notes
        name = notes.get("issue") or notes.get("options")
        slots = {"issues": noun(self.game.domain.issue(name))} if name else {}
        if notes["cue"] in phrasebook("templates.yaml"):
            yield Sentence(notes["cue"], slots)

    def _phrases(self, terms: Sequence[tuple[str, Value]]) -> list[str]:
        return [phrase(self.game.domain.issue(name), value) for name, value in terms]

    def _about(self, key: str, terms: Mapping[str, Value]) -> Sentence:
        return Sentence(key, {"terms": listed(self._phrases([*terms.items()]))})

    def _by_detail(self, key: str, intent: str) -> Iterator[Sentence]:
        """One sentence for the acts with a value, one for those with only an issue, one if bare."""
        acts = self._acts(intent)
        joint = "or" if intent == REJECT else "and"
        if any(act.issue is None for act in acts):
            named = any(a.issue for a in self.move.acts if a.intent in (ACCEPT, REJECT))
            yield Sentence(f"{intent.lower()}_{'rest' if named and intent != QUERY else 'all'}")
        if parts := self._phrases(
            [(a.issue, a.value) for a in acts if a.issue and a.value is not None]
        ):
            if intent == REJECT:
                # "I can't accept no leased car" reads as its opposite.
                parts = [f"the idea of {p}" if p.startswith("no ") else p for p in parts]
            yield Sentence(key, {"terms": listed(parts, joint)})
        if names := [act.issue for act in acts if act.issue and act.value is None]:
            nouns = listed((noun(self.game.domain.issue(name)) for name in names), joint)
            yield Sentence(f"{intent.lower()}_issue", {"issues": nouns})

    def _offers(self) -> Iterator[Sentence]:
        terms = [(a.issue, a.value) for a in self._acts(OFFER) if a.issue and a.value is not None]
        if not terms:
            return
        slots = {"terms": listed(self._phrases(terms))}
        bids = self.history.bids
        if given := self.move.notes.get("in_return"):
            slots["given"] = listed(self._phrases([*given.items()]))
            reopens = any(name in self.history.board.agreed for name, _ in terms)
            key = "trade_reopen" if reopens else "trade"
        elif self.move.kind == "clarify":
            key = "offer_remind"
        elif all(bids[n][-1:] == [v] and n not in self.history.settled for n, v in terms):
            answered = {*self.history.just_refused, *(act.issue for act in self._acts(REJECT))}
            key = "offer_insist" if terms[0][0] in answered else "offer_again"
        elif all(value == self.history.settled.get(name) for name, value in terms):
            key = "offer_keep"
        elif all(value in self.history.asks[name] for name, value in terms):
            key = "offer_yield"
        elif all(self._concedes(name, value) for name, value in terms):
            key = "offer_concede"
        elif self._acts(REJECT) and self.move.notes.get("cue") != "set_aside":
            key = "offer_counter"
        elif len(terms) == 1 and self._changes_topic(terms[0][0]):
            slots["issues"] = noun(self.game.domain.issue(terms[0][0]))
            key = "offer_next"
        else:
            key = "offer"
        yield Sentence(key, slots)

    def _concedes(self, name: str, value: Value) -> bool:
        card, bids = self.game.domain.scorecard(self.history.speaker), self.history.bids[name]
        return bool(bids) and card.worth(name, value) < card.worth(name, bids[-1])

    def _changes_topic(self, name: str) -> bool:
        history = self.history
        asked = any(act.intent == QUERY for act in history.heard)
        return bool(history.board.table) and name not in history.board.table and not asked

    def _summary(self) -> Iterator[Sentence]:
        history = self.history
        partner_signed = history.pressed_sign
        history.board.apply(history.speaker, self.move.acts)
        if terms := self.game.terms(history.board):
            yield self._about("summary", terms)
        if self.move.event == SIGN:
            yield Sentence("sign_too" if partner_signed and history.pressed_sign else "sign")
