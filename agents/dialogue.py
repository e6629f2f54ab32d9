"""The one record of a dialogue, whether it was live, synthesized or imported."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

Value = str | int | float
Terms = Mapping[str, Any]
Status = Literal["deal", "no_deal", "abandoned", "unknown"]

OFFER, ACCEPT, REJECT, QUERY, GREET, QUIT = "Offer", "Accept", "Reject", "Query", "Greet", "Quit"
MAIN_INTENTS = (OFFER, ACCEPT, REJECT, QUERY)
INTENTS = (*MAIN_INTENTS, GREET, QUIT)

SIGN, WALK_AWAY = "sign", "walk_away"


@dataclass(frozen=True, slots=True)
class Act:
    """An intent, about one issue or about whatever is under discussion."""

    intent: str
    issue: str | None = None
    value: Value | None = None

    def to_json(self) -> dict[str, Value]:
        parts = {"intent": self.intent, "issue": self.issue, "value": self.value}
        return {name: part for name, part in parts.items() if part is not None}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Act":
        return cls(data["intent"], data.get("issue"), data.get("value"))


@dataclass(frozen=True, slots=True)
class Turn:
    """One message, or one button press (an `event`, with no text).

    `acts` is None until the turn is labelled, and empty when it has no act. `labels` holds the
    other schemes. Keys of `meta` that the games and agents rely on:

    - `move`: the kind of an agent's move (see `agents.policies.agent.MoveKind`).
    - `solicited`: the intent that an agent's turn was meant to draw out.
    - `rephrases`: on an answer to a rephrase request, the index of the turn that it rewords.
    - `entry`: on a button press, the terms that were entered with it. The partner never sees it.
    - `unsure`: the acts are a guess that was too weak to act on.
    """

    speaker: str
    text: str = ""
    acts: tuple[Act, ...] | None = None
    event: str | None = None
    labels: Mapping[str, Any] = field(default_factory=dict)
    meta: Mapping[str, Any] = field(default_factory=dict)

    @property
    def intents(self) -> tuple[str, ...]:
        return intents_of(self.acts or ())


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a dialogue ended. `abandoned` means that someone left; `no_deal` was a decision."""

    status: Status = "unknown"
    terms: Terms | None = None
    scores: Mapping[str, float] | None = None
    reason: str = ""

    def to_json(self) -> dict[str, Any]:
        parts = {"terms": self.terms, "scores": self.scores, "reason": self.reason or None}
        return {"status": self.status} | {k: v for k, v in parts.items() if v is not None}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Outcome":
        status = data.get("status", "unknown")
        return cls(status, data.get("terms"), data.get("scores"), data.get("reason", ""))


@dataclass(frozen=True, slots=True)
class Dialogue:
    """A whole conversation. Without a `game` it is plain talk."""

    id: str
    turns: tuple[Turn, ...]
    game: str | None = None
    scenario: Mapping[str, Any] | None = None
    outcome: Outcome = Outcome()
    labels: Mapping[str, Any] = field(default_factory=dict)
    meta: Mapping[str, Any] = field(default_factory=dict)


def intents_of(acts: Iterable[Act]) -> tuple[str, ...]:
    """Each intent once, in order of first use."""
    return tuple(dict.fromkeys(act.intent for act in acts))


def press(speaker: str, event: str, entry: Terms | None = None) -> Turn:
    """The turn of a button press."""
    return Turn(speaker, event=event, meta={} if entry is None else {"entry": dict(entry)})


def as_seen_by(speaker: str, turns: Iterable[Turn]) -> list[Turn]:
    """The turns without what the other side entered in private."""
    return [
        replace(turn, meta={k: v for k, v in turn.meta.items() if k != "entry"})
        if turn.speaker != speaker and "entry" in turn.meta
        else turn
        for turn in turns
    ]


def turn_rng(seed: int, index: int, purpose: str) -> random.Random:
    """The generator for one decision at one turn, so that a replay draws the same numbers."""
    return random.Random(f"{seed}:{index}:{purpose}")
