"""The division game: two sides share books, hats and balls that each values differently.

They talk freely, then each enters what it takes. The deal counts only if the entries fit together.
"""

import itertools
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from agents.dialogue import ACCEPT, OFFER, REJECT, WALK_AWAY, Act, Outcome, Terms, Turn
from agents.errors import InputError
from agents.games.board import applied_acts
from agents.games.domain import Record, unknown_name

ITEMS = ("book", "hat", "ball")
SPEAKERS = ("a", "b")
TOTAL_POINTS = 10
SELECT = "select"

# A Request's value is how many the speaker takes; an Offer's, how many the partner gets.
REQUEST, ELICIT = "Request", "Elicit"
GREETING, CLOSING, GRATITUDE = "Greeting", "Closing", "Gratitude"
SPEECH_ACTS = (REQUEST, OFFER, ACCEPT, REJECT, ELICIT)
INTENTS = (*SPEECH_ACTS, GREETING, CLOSING, GRATITUDE)

Share = Mapping[str, int]
_Amount = Annotated[int, Field(ge=0, le=100)]


class DivisionScenario(Record):
    """A side's `values` are its points for one of each item. A file may leave them out."""

    counts: Annotated[dict[str, _Amount], Field(min_length=1, max_length=3)]
    values: dict[Literal["a", "b"], dict[str, _Amount]] = {}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for item in self.counts:
            if item not in ITEMS:
                raise ValueError(unknown_name("item", item, ITEMS))
        for side, values in self.values.items():
            if values.keys() != self.counts.keys():
                raise ValueError(f"The values of “{side}” must name the same items as the counts.")
        return self


@dataclass(frozen=True, slots=True)
class DivisionView:
    """What one side knows: the items, and its own values."""

    speaker: str
    partner: str
    counts: Share
    values: Share

    def worth(self, share: Share) -> int:
        return sum(self.values.get(item, 0) * count for item, count in share.items())


def rest(counts: Share, share: Share) -> dict[str, int]:
    """What a share leaves for the other side, of the items that it names."""
    return {item: counts[item] - taken for item, taken in share.items()}


def shares(counts: Share) -> Iterator[dict[str, int]]:
    """Every way in which one side can take some of the items."""
    for taken in itertools.product(*(range(count + 1) for count in counts.values())):
        yield dict(zip(counts, taken, strict=True))


def split_acts(counts: Share, share: Share) -> tuple[Act, ...]:
    """The acts that propose a whole split, in which the speaker takes `share`."""
    taken = (Act(REQUEST, item, count) for item, count in share.items() if count)
    given = (Act(OFFER, item, count) for item, count in rest(counts, share).items() if count)
    return (*taken, *given)


def tables_of(counts: Share, turns: Sequence[Turn]) -> Iterator[dict[str, int]]:
    """After each turn, what `a` gets under the latest proposal. Empty until there is one."""
    table: dict[str, int] = {}
    for turn, acts in zip(turns, applied_acts(turns), strict=True):
        share = proposed_share(counts, seen_by(turn.speaker, counts, table), acts)
        table = seen_by(turn.speaker, counts, share)
        yield table


def table_of(counts: Share, turns: Sequence[Turn]) -> dict[str, int]:
    return [{}, *tables_of(counts, turns)][-1]


def share_of(counts: Share, turns: Sequence[Turn], speaker: str) -> dict[str, int]:
    """What this side gets under the latest proposal."""
    return seen_by(speaker, counts, table_of(counts, turns))


def seen_by(speaker: str, counts: Share, table: Share) -> dict[str, int]:
    """A table as this side's share, or this side's share as a table."""
    return dict(table) if speaker == SPEAKERS[0] else rest(counts, table)


def proposed_share(counts: Share, standing: Share, acts: Sequence[Act]) -> dict[str, int]:
    """The speaker's share after these acts, where `standing` was their share before.

    A proposal is always of a whole split. Naming one kind of item amends the standing split, if it
    is as it stands or is only some of them. Otherwise, whoever only asks leaves the unsaid items
    to the partner, and whoever only gives keeps them.
    """
    said: dict[str, int] = {}
    intents = set()
    for act in acts:
        if act.intent in (REQUEST, OFFER) and act.issue in counts and isinstance(act.value, int):
            item = str(act.issue)
            said[item] = act.value if act.intent == REQUEST else counts[item] - act.value
            if act.value:
                intents.add(act.intent)
    amends = all(n == standing.get(item) or 0 < n < counts[item] for item, n in said.items())
    if not said or (standing and len(said) == 1 and amends):
        return {**standing, **said}
    if intents == {OFFER}:
        unsaid = counts
    elif intents == {REQUEST} or not standing:
        unsaid = dict.fromkeys(counts, 0)
    else:
        unsaid = standing
    return {item: said.get(item, unsaid[item]) for item in counts}


def entries_of(counts: Share, turns: Sequence[Turn]) -> dict[str, Share]:
    """What each side has entered. A proposal of another split wipes the entries."""
    standing: Share = {}
    entries: dict[str, Share] = {}
    for turn, table in zip(turns, tables_of(counts, turns), strict=True):
        if table != standing:
            standing, entries = table, {}
        if turn.event == SELECT:
            entries[turn.speaker] = turn.meta.get("entry", {})
    return entries


@dataclass(frozen=True, eq=False)
class DivisionGame:
    setting: DivisionScenario
    name: str = "division"
    speakers: tuple[str, str] = SPEAKERS

    @cached_property
    def scenario(self) -> Mapping[str, Any]:
        return self.setting.model_dump(mode="json", exclude_defaults=True)

    @property
    def counts(self) -> Share:
        return self.setting.counts

    def partner(self, speaker: str) -> str:
        return SPEAKERS[speaker == SPEAKERS[0]]

    def view(self, speaker: str) -> DivisionView:
        values = self.scenario.get("values", {}).get(speaker, {})
        return DivisionView(speaker, self.partner(speaker), self.counts, values)

    def vocabulary(self) -> dict[str, Any]:
        issues = [
            {"name": item, "values": list(range(count + 1)), "numeric": False}
            for item, count in self.counts.items()
        ]
        return {"intents": list(INTENTS), "issues": issues}

    def check_act(self, act: Act) -> Act:
        if act.intent not in INTENTS:
            raise InputError(unknown_name("intent", act.intent, INTENTS))
        if act.issue is None:
            return Act(act.intent)
        if act.issue not in self.counts:
            raise InputError(unknown_name("item", act.issue, self.counts))
        value = None if act.value is None else self._count(act.issue, act.value)
        return Act(act.intent, act.issue, value)

    def check_event(
        self, speaker: str, event: str, turns: Sequence[Turn], entry: Terms | None = None
    ) -> None:
        if event not in (SELECT, WALK_AWAY):
            raise InputError("This game has no such button.")
        if event == SELECT:
            if entry is None or entry.keys() != self.counts.keys():
                raise InputError("Enter how many you take of each item.")
            for item, count in entry.items():
                if self._count(item, count) != count:
                    raise InputError(f"Enter a whole number of {item}s.")

    def _count(self, item: str, value: object) -> int:
        for count in range(self.counts[item] + 1):
            if str(value) == str(count):
                return count
        raise InputError(f"The number of {item}s must be from 0 to {self.counts[item]}.")

    def table(self, turns: Sequence[Turn]) -> Terms:
        return table_of(self.counts, turns)

    def scores(self, terms: Share) -> dict[str, int]:
        """Each side's points when `a` gets these items."""
        taken = {"a": terms, "b": rest(self.counts, terms)}
        return {side: self.view(side).worth(share) for side, share in taken.items()}

    def is_pareto_optimal(self, terms: Share) -> bool:
        a, b = self.scores(terms).values()
        others = (tuple(self.scores(other).values()) for other in shares(self.counts))
        return not any(x >= a and y >= b and (x, y) != (a, b) for x, y in others)

    def outcome(self, turns: Sequence[Turn]) -> Outcome | None:
        if any(turn.event == WALK_AWAY for turn in turns):
            return self.no_deal(turns, "declared")
        entries = entries_of(self.counts, turns)
        if not all(entries.get(side) for side in SPEAKERS):
            return None
        if rest(self.counts, entries["a"]) != entries["b"]:
            return self.no_deal(turns, "mismatched")
        return Outcome("deal", dict(entries["a"]), self.scores(entries["a"]))

    def no_deal(self, turns: Sequence[Turn], reason: str) -> Outcome:
        return Outcome("no_deal", None, dict.fromkeys(SPEAKERS, 0), reason)

    def panel(self, speaker: str, turns: Sequence[Turn]) -> dict[str, Any]:
        return panel_of(self.view(speaker), turns)


def panel_of(view: DivisionView, turns: Sequence[Turn]) -> dict[str, Any]:
    mine, entries = share_of(view.counts, turns, view.speaker), entries_of(view.counts, turns)
    return {
        "game": "division",
        "role": view.speaker,
        "partner": view.partner,
        "items": [
            {"name": i, "count": n, "points": view.values.get(i), "proposed": mine.get(i)}
            for i, n in view.counts.items()
        ],
        "walk_away": 0,
        "entry": entries.get(view.speaker),
        "partner_entered": view.partner in entries,
    }


def valuations(counts: Share) -> list[Share]:
    """Every way to value the items so that they add up to ten points."""
    return [dict(zip(counts, v, strict=True)) for v in _valuations(tuple(counts.values()))]


@cache
def _valuations(counts: tuple[int, ...]) -> list[tuple[int, ...]]:
    every = itertools.product(range(TOTAL_POINTS + 1), repeat=len(counts))
    return [v for v in every if sum(map(int.__mul__, counts, v)) == TOTAL_POINTS]


def draw_scenario(rng: random.Random) -> dict[str, Any]:
    """A scenario under the rules of the Deal or No Deal corpus.

    There are five to seven items, worth ten points to each side. Every item is worth something to
    someone, and some item to both.
    """
    while True:
        counts = tuple(rng.randint(1, 4) for _ in ITEMS)
        if not 5 <= sum(counts) <= 7 or not _valuations(counts):
            continue
        a, b = (rng.choice(_valuations(counts)) for _ in SPEAKERS)
        if all(map(max, a, b)) and any(map(min, a, b)):
            named = [dict(zip(ITEMS, numbers, strict=True)) for numbers in (counts, a, b)]
            return {"counts": named[0], "values": {"a": named[1], "b": named[2]}}
