"""A persona, how it grows turn by turn, and how near it comes to the planned one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from agents.dialogue import Dialogue
from agents.games.travel.acts import TRAVELER
from agents.synthesis.record import plan_in

SIDES = ("likes", "dislikes")


class Taste(NamedTuple):
    """`likes` is None for a part that a turn only mentions."""

    part: str
    likes: bool | None
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Persona:
    """What a traveler has shown so far. `confidence` is the lowest among this turn's tastes."""

    likes: tuple[str, ...] = ()
    dislikes: tuple[str, ...] = ()
    confidence: float = 1.0


def traveler_turns(dialogue: Dialogue) -> list[int]:
    return [n for n, turn in enumerate(dialogue.turns) if turn.speaker == TRAVELER and turn.text]


def accumulated(turns: Iterable[Sequence[Taste]]) -> list[Persona]:
    """The persona after each turn, from that turn and those before. A later taste overrules."""
    known: dict[str, bool] = {}
    personas = []
    for tastes in turns:
        known |= {taste.part: taste.likes for taste in tastes if taste.likes is not None}
        likes = tuple(part for part, liked in known.items() if liked)
        dislikes = tuple(part for part, liked in known.items() if not liked)
        personas.append(Persona(likes, dislikes, min((t.confidence for t in tastes), default=1.0)))
    return personas


def planned(dialogue: Dialogue) -> list[Persona] | None:
    """For each of the traveler's turns, if the dialogue was synthesized."""
    tastes = []
    for number in traveler_turns(dialogue):
        if (plan := plan_in(dialogue.turns[number].meta)) is None:
            return None
        likes = [Taste(part, True) for part in plan.likes]
        tastes.append(likes + [Taste(part, False) for part in plan.dislikes])
    return accumulated(tastes) or None


class Comparison:
    """Counts each part once in a dialogue, in the persona after the traveler's last turn."""

    def __init__(self) -> None:
        self.dialogues = 0
        self.counts: Counter[tuple[str, str]] = Counter()

    def add(self, found: Persona, meant: Persona) -> None:
        self.dialogues += 1
        for side in SIDES:
            ours, theirs = set(getattr(found, side)), set(getattr(meant, side))
            self.counts[side, "found"] += len(ours)
            self.counts[side, "planned"] += len(theirs)
            self.counts[side, "both"] += len(ours & theirs)

    def to_json(self) -> dict[str, Any]:
        return {"dialogues": self.dialogues} | {side: self._scores(side) for side in SIDES}

    def _scores(self, side: str) -> dict[str, float | None]:
        found, meant, both = (self.counts[side, name] for name in ("found", "planned", "both"))
        return {
            "found": found,
            "planned": meant,
            "precision": both / found if found else None,
            "recall": both / meant if meant else None,
            "f1": 2 * both / (found + meant) if found + meant else None,
        }
