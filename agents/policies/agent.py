"""What every agent provides."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from agents.dialogue import Act, Terms, Turn, press

MoveKind = Literal["negotiate", "clarify", "rephrase", "wrap_up"]


@dataclass(frozen=True, slots=True)
class Move:
    """What an agent does in one turn, before it has words.

    `event` is a button that it presses after speaking, and `entry` the terms that it enters with
    it. `notes` is JSON for the realiser and the record, such as `solicited`; it never reaches the
    partner.
    """

    acts: tuple[Act, ...] = ()
    kind: MoveKind = "negotiate"
    event: str | None = None
    notes: Mapping[str, Any] = field(default_factory=dict)
    entry: Terms | None = None

    def turns(self, speaker: str, text: str) -> tuple[Turn, ...]:
        """The turns that this move adds to a dialogue when it is said in these words."""
        said = Turn(speaker, text, self.acts, meta={"move": self.kind, **self.notes})
        return (said, press(speaker, self.event, self.entry)) if self.event else (said,)

    def to_json(self) -> dict[str, Any]:
        acts = [act.to_json() for act in self.acts]
        data = {"acts": acts, "kind": self.kind, "event": self.event, "notes": dict(self.notes)}
        return data if self.entry is None else data | {"entry": dict(self.entry)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Move":
        acts = tuple(Act.from_json(act) for act in data["acts"])
        return cls(acts, data["kind"], data["event"], data["notes"], data.get("entry"))


class Agent(Protocol):
    """Keeps no state: the same view, turns and generator give the same move."""

    def move(self, view: Any, turns: Sequence[Turn], rng: random.Random) -> Move:
        """The next move. `view` comes from `Game.view`; with no turns, this opens the game."""
