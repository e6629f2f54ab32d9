"""A simulated crowd worker, who answers at the rates in `simulated.yaml`.

It decides from what a person would see: the panel, the partner's words, and its own earlier turns.
So it behaves alike in self-play (`move`) and over a socket (`answer`).
"""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from agents.dialogue import (
    ACCEPT,
    GREET,
    OFFER,
    QUERY,
    QUIT,
    REJECT,
    SIGN,
    WALK_AWAY,
    Act,
    Turn,
    Value,
)
from agents.games.board import board_of
from agents.games.domain import Record
from agents.games.issues import IssueView, panel_of
from agents.policies.agent import Move
from agents.policies.division.simulated import DivisionWorker
from agents.policies.travel.simulated import TravelWorker

Json = Mapping[str, Any]


class Habits(Record):
    """The contents of `simulated.yaml`, which explains each."""

    offer: dict[str, dict[str, float]]
    no_offer: dict[str, float]
    natural: dict[str, float]
    rephrase: dict[str, dict[str, float]]
    greeting: float
    good_from: float
    bad_to: float
    bare: float
    patience: int
    patience_per_issue: int
    rephrase_cues: tuple[str, ...]
    yes_or_no_cues: tuple[str, ...]
    detour_cues: tuple[str, ...]

    def asks_to_rephrase(self, text: str) -> bool:
        return any(cue in text.lower() for cue in self.rephrase_cues)


@cache
def paper_habits() -> Habits:
    text = files("agents.policies").joinpath("simulated.yaml").read_text(encoding="utf-8")
    return Habits.model_validate(yaml.safe_load(text))


@dataclass(frozen=True, slots=True)
class SimulatedWorker:
    habits: Habits = field(default_factory=paper_habits)

    def move(self, view: IssueView, turns: Sequence[Turn], rng: random.Random) -> Move:
        panel = panel_of(view, board_of(turns)) | {"walk_away": view.scorecard.floor}
        return self.answer(panel, turns, rng)

    def answer(self, panel: Json, turns: Sequence[Turn], rng: random.Random) -> Move:
        """The next move, from `Game.panel` and the chat. A move without acts is a button press.

        Of the partner's turns only the text is read. The worker's own must be as `Move.turns` made
        them, since their notes are its memory.
        """
        if panel["game"] == "division":
            return DivisionWorker().answer(panel, turns, rng)
        if panel["game"] == "travel":
            return TravelWorker().answer(panel, turns, rng)
        return _Go(self.habits, panel, turns, rng).move()


class _Go:
    """One decision of a simulated worker."""

    def __init__(
        self, habits: Habits, panel: Json, turns: Sequence[Turn], rng: random.Random
    ) -> None:
        self.habits, self.panel, self.rng = habits, panel, rng
        self.issues: dict[str, Json] = {issue["name"]: issue for issue in panel["issues"]}
        self.open = [name for name, issue in self.issues.items() if not issue["agreed"]]
        self.offered = {n: i["theirs"]["value"] for n, i in self.issues.items() if i["theirs"]}
        self.own = [turn for turn in turns if turn.speaker == panel["role"] and turn.acts]
        self.heard = turns[-1].text if turns and turns[-1].speaker != panel["role"] else ""
        self.about: list[str] = []

    def move(self) -> Move:
        if self.own and self.habits.asks_to_rephrase(self.heard):
            return self._said(self._rephrase())
        patience = self.habits.patience + self.habits.patience_per_issue * len(self.issues)
        can_sign = not self.panel["unsettled"] and self._enough(self._defaults())
        if (
            can_sign
            and not self.panel["signed"]
            and (self.panel["partner_signed"] or not self.open)
        ):
            return Move(event=SIGN)
        if len(self.own) > patience:
            return Move(event=WALK_AWAY)
        if len(self.own) == patience:
            return self._said([Act(QUIT)])
        greets = not self.own and self._chance(self.habits.greeting)
        return self._said([*([Act(GREET)] if greets else []), *self._bargain()])

    def _said(self, acts: Sequence[Act]) -> Move:
        return Move(tuple(acts), notes={"saw": self.offered, "about": self.about})

    def _chance(self, percent: float) -> bool:
        return self.rng.random() * 100 < percent

    def _draw(self, rates: Mapping[str, float]) -> str:
        return self.rng.choices(list(rates), list(rates.values()))[0]

    def _ranked(self, name: str) -> list[Json]:
        """Its values, best first. The default is left out unless it is the best."""
        issue = self.issues[name]
        best, *rest = sorted(issue["values"], key=lambda value: -value["points"])
        return [best, *(value for value in rest if value["value"] != issue["default"])]

    def _defaults(self) -> dict[str, Json]:
        return {
            name: value
            for name in self.open
            for value in self.issues[name]["values"]
            if value["value"] == self.issues[name]["default"]
        }

    def _enough(self, changes: Mapping[str, Json]) -> bool:
        """Whether a deal with these terms can still beat walking away."""
        hoped = (
            changes.get(name) or issue["agreed"] or issue["mine"] or self._ranked(name)[0]
            for name, issue in self.issues.items()
        )
        # A panel's points are rounded to six decimals.
        return bool(sum(value["points"] for value in hoped) >= self.panel["walk_away"] - 1e-5)

    def _latest_offers(self) -> list[str]:
        saw = self.own[-1].meta.get("saw", {}) if self.own else {}
        new = [name for name, value in self.offered.items() if saw.get(name) != value]
        heard = set(re.findall(r"\w+", self.heard.lower()))

        def mentions(name: str) -> int:
            words = re.findall(r"\w+", f"{name} {self.offered[name]}".lower())
            return len(heard.intersection(words))

        return new or [name for name in sorted(self.offered, key=mentions)[-1:] if mentions(name)]

    def _bargain(self) -> list[Act]:
        if self._hears(self.habits.detour_cues):
            return self._unprompted(self.habits.natural)
        self.about = self._latest_offers()
        if not self.about:
            return self._unprompted(self.habits.no_offer)
        theirs = {name: self.issues[name]["theirs"] for name in self.about}
        points = [[value["points"] for value in self._ranked(name)] for name in theirs]
        low, high = sum(map(min, points)), sum(map(max, points))
        worth = sum(value["points"] for value in theirs.values())
        good = worth >= low + (high - low) * self.habits.good_from / 100 - 1e-9
        bad = worth <= low + (high - low) * self.habits.bad_to / 100 + 1e-9
        rates = self.habits.offer["good" if good else "bad" if bad else "other"]
        blunt = self._hears(self.habits.yes_or_no_cues)
        intent = self._draw(self.habits.natural if blunt else rates)
        if intent == ACCEPT and not self._enough(theirs):
            intent = OFFER
        if intent == OFFER and good:
            others = [name for name in self.open if name not in theirs]
            self.about = [self.rng.choice(others)] if others else self.about
        if intent == QUERY:
            self.about = [self._own_topic()]
        bare = list(self.offered) == self.about and self._chance(self.habits.bare)
        return [Act(intent)] if bare and intent in (ACCEPT, REJECT) else self._named(intent)

    def _hears(self, cues: Sequence[str]) -> bool:
        return any(cue in self.heard.lower() for cue in cues)

    def _unprompted(self, rates: Mapping[str, float]) -> list[Act]:
        """When there is no offer to answer, a yes or a no is about nothing."""
        intent, topic = self._draw(rates), self._own_topic()
        if intent == OFFER or (intent == ACCEPT and self.offered):
            return [self._proposal(topic)]
        if intent == QUERY:
            return [Act(QUERY, topic)]
        self.about = []
        return [Act(intent)]

    def _named(self, intent: str) -> list[Act]:
        if intent == OFFER:
            return [self._proposal(name) for name in self.about]
        if intent == QUERY:
            return [Act(QUERY, name) for name in self.about]
        return [Act(intent, name, self.offered.get(name)) for name in self.about]

    def _own_topic(self) -> str:
        """An open issue, best one just named; failing that, where it has given up most."""

        def regret(name: str) -> float:
            return float(self._ranked(name)[0]["points"] - self.issues[name]["agreed"]["points"])

        asked = [name for name in self.open if name.split()[0].lower() in self.heard.lower()]
        name = self.rng.choice(asked or self.open) if self.open else max(self.issues, key=regret)
        self.about = [name]
        return name

    def _proposal(self, name: str) -> Act:
        """Its best value at first, and the next best after every second try."""
        tries = sum(a.intent == OFFER and a.issue == name for t in self.own for a in t.acts or ())
        best, *rest = self._ranked(name)
        theirs = self.issues[name]["theirs"]
        least = theirs["points"] if theirs else float("-inf")
        ladder = [best, *(v for v in rest if v["points"] > least and self._enough({name: v}))]
        value: Value = ladder[min(tries // 2, len(ladder) - 1)]["value"]
        return Act(OFFER, name, value)

    def _rephrase(self) -> list[Act]:
        last = self.own[-1]
        acts = [act for act in last.acts or () if act.intent in self.habits.rephrase]
        self.about = list(last.meta.get("about", ()))
        if not acts:
            return list(last.acts or ())
        meant = acts[0].intent
        intent = self._draw(self.habits.rephrase[meant])
        if not self.about:
            return self._unprompted({intent: 1})
        if intent == meant == OFFER:
            return acts
        if (meant, intent) == (ACCEPT, OFFER):
            return [Act(OFFER, n, self.offered[n]) for n in self.about if n in self.offered] or acts
        return self._named(intent)
