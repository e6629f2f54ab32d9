"""What a reader needs to know of the talk so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from agents.dialogue import OFFER, QUERY, Act, Turn, Value
from agents.games.board import board_of


@dataclass(frozen=True, slots=True)
class Context:
    """`heard` is what the partner last did, and `offered` their offers that await an answer.

    `asked` holds the issues that they have just asked about, and `topics` those that a bare
    value or a bare "yes" would most likely be about.
    """

    heard: tuple[Act, ...]
    offered: Mapping[str, Value]
    agreed: Mapping[str, Value]
    asked: tuple[str, ...]
    topics: tuple[str, ...]

    @property
    def awaits_answer(self) -> bool:
        pressed = any(act.intent == OFFER for act in self.heard)
        return pressed or any(issue in self.offered for issue in self.topics)


def context_of(turns: Sequence[Turn], speaker: str) -> Context:
    board = board_of(turns)
    theirs = (turn for turn in reversed(turns) if turn.speaker != speaker and turn.acts)
    heard = next((turn.acts or () for turn in theirs), ())
    since = takewhile(lambda turn: turn.speaker != speaker or not turn.acts, reversed(turns))
    fresh = [act for turn in since if turn.speaker != speaker for act in turn.acts or ()]
    asked = [act.issue for act in fresh if act.intent == QUERY and act.issue]
    # The agent's "which salary do you mean?" has no act, and takes up the issue left unclear.
    asked += [issue for turn in turns[-2:] if isinstance(issue := turn.meta.get("unclear"), str)]
    topics = asked or board.focus_for(speaker) or [act.issue for act in heard if act.issue]
    return Context(
        heard, board.offers_to(speaker), board.agreed, tuple(asked), tuple(dict.fromkeys(topics))
    )
