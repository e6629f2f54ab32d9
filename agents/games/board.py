"""The state of a multi-issue negotiation, rebuilt from its turns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self, TypeVar

from agents.dialogue import ACCEPT, OFFER, QUERY, REJECT, SIGN, WALK_AWAY, Act, Turn, Value
from agents.memory import current_memory

REPHRASE = "rephrase"


@dataclass(slots=True)
class Board:
    """What stands after some turns.

    `offers` holds each speaker's offers that are still unanswered, `focus` the issues of their
    latest one (which a bare "yes" or "no" refers to), and `table` the latest value proposed for
    each issue, by anyone. A round is complete when both sides have made a move.
    """

    agreed: dict[str, Value] = field(default_factory=dict)
    offers: dict[str, dict[str, Value]] = field(default_factory=dict)
    focus: dict[str, tuple[str, ...]] = field(default_factory=dict)
    table: dict[str, Value] = field(default_factory=dict)
    signed: set[str] = field(default_factory=set)
    walked_away: str | None = None
    rounds: int = 0
    _last_speaker: str | None = None
    _moved: set[str] = field(default_factory=set)

    def copy(self) -> "Board":
        offers = {speaker: made.copy() for speaker, made in self.offers.items()}
        return Board(
            *(self.agreed.copy(), offers, self.focus.copy(), self.table.copy(), self.signed.copy()),
            *(self.walked_away, self.rounds, self._last_speaker, self._moved.copy()),
        )

    def take(self, turn: Turn, acts: Sequence[Act]) -> None:
        self.apply(turn.speaker, acts, turn.event)

    def offers_by(self, speaker: str) -> dict[str, Value]:
        return self.offers.setdefault(speaker, {})

    def offers_to(self, speaker: str) -> dict[str, Value]:
        return next((made for by, made in self.offers.items() if by != speaker), {})

    def focus_for(self, speaker: str) -> tuple[str, ...]:
        """The issues that this speaker's bare "yes" or "no" would be about."""
        return next((issues for by, issues in self.focus.items() if by != speaker), ())

    def apply(self, speaker: str, acts: Sequence[Act], event: str | None = None) -> None:
        # "Yes, but 9 hours" accepts only what the same turn does not take up by name.
        named = {act.issue for act in acts if act.intent in (OFFER, ACCEPT, REJECT)}
        unnamed = [issue for issue in self.focus_for(speaker) if issue not in named]
        offered: dict[str, None] = {}
        for act in acts:
            for issue in [act.issue] if act.issue else unnamed:
                if act.intent == REJECT:
                    self._reject(speaker, issue, act.value, by_name=act.issue is not None)
                elif act.intent in (OFFER, ACCEPT) and act.value is not None and act.issue:
                    if self._propose(speaker, issue, act.value):
                        offered[issue] = None
                elif act.intent == ACCEPT and issue in self.offers_to(speaker):
                    self._propose(speaker, issue, self.offers_to(speaker)[issue])
        if offered:
            self.focus[speaker] = tuple(offered)
        elif speaker != self._last_speaker and any(act.intent == QUERY for act in acts):
            # The talk has moved on: an "ok" to this question must not accept an older offer.
            self.focus.pop(speaker, None)
        self._last_speaker = speaker
        if event == SIGN:
            self.signed.add(speaker)
        elif event == WALK_AWAY:
            self.walked_away = speaker
        if acts:
            self._moved.add(speaker)
        if len(self._moved) > 1:
            self.rounds += 1
            self._moved.clear()

    def _propose(self, speaker: str, issue: str, value: Value) -> bool:
        """Put a value forward, and say whether it now waits for an answer."""
        self.table[issue] = value
        if self.agreed.get(issue) == value:
            return False
        self.signed.clear()
        self.agreed.pop(issue, None)
        if self.offers_to(speaker).get(issue) != value:
            self.offers_by(speaker)[issue] = value
            return True
        self.agreed[issue] = value
        for made in self.offers.values():
            made.pop(issue, None)
        return False

    def _reject(self, speaker: str, issue: str, value: Value | None, *, by_name: bool) -> None:
        theirs = self.offers_to(speaker)
        if issue in theirs and value in (None, theirs[issue]):
            del theirs[issue]
        elif by_name and issue in self.agreed and value in (None, self.agreed[issue]):
            del self.agreed[issue]
            self.signed.clear()


def applied_acts(turns: Sequence[Turn]) -> list[tuple[Act, ...]]:
    """For each turn, the acts that count in the game.

    An unsure reading counts for nothing. A turn that the agent asked to have rephrased counts
    once, at the rephrase: the new wording decides, and the original adds only the offers and the
    refusals that it left out. If the new wording has no act, or the request is not answered with
    words, the original's acts stand.
    """
    applied = [() if turn.meta.get("unsure") else turn.acts or () for turn in turns]
    for request, turn in enumerate(turns):
        if request == 0 or turn.meta.get("move") != REPHRASE:
            continue
        original, answer = request - 1, request + 1
        if answer == len(turns):
            applied[original] = ()
        elif "rephrases" in turns[answer].meta and turns[answer].event is None:
            applied[answer], applied[original] = _merged(applied[answer], applied[original]), ()
    return applied


def _merged(again: tuple[Act, ...], original: tuple[Act, ...]) -> tuple[Act, ...]:
    if not again:
        return original
    named = {act.issue for act in again}
    answers = any(act.intent in (ACCEPT, REJECT) for act in again)
    kept = (OFFER,) if answers else (OFFER, REJECT)
    return (*again, *(a for a in original if a.intent in kept and a.issue not in named - {None}))


class _State(Protocol):
    def copy(self) -> Self: ...
    def take(self, turn: Turn, acts: Sequence[Act]) -> None: ...


S = TypeVar("S", bound=_State)


def folded(name: str, start: Callable[[], S], turns: Sequence[Turn]) -> S:
    """A new state that has taken in these turns.

    Given a memory, it goes on from the state that it kept there a few turns earlier.
    """
    if (memory := current_memory()) is None:
        return _taking(start(), turns)
    known, state = memory.pop(name, ([], None))
    if state is None or list(turns[: len(known)]) != known or not _parts_at(turns, len(known)):
        known, state = [], start()
    # The last turns are left out, because a caller may yet read them or drop them.
    cuts = range(len(turns) - 2, len(known), -1)
    newly = turns[len(known) : next((cut for cut in cuts if _parts_at(turns, cut)), 0)]
    kept: S = _taking(state, newly)
    known += newly
    memory[name] = known, kept
    return _taking(kept.copy(), turns[len(known) :])


def _parts_at(turns: Sequence[Turn], cut: int) -> bool:
    """Whether the acts that count on each side of the cut are the same without the other side."""
    return all(turn.meta.get("move") != REPHRASE for turn in turns[max(cut - 1, 0) : cut + 1])


def _taking(state: S, turns: Sequence[Turn]) -> S:
    for turn, acts in zip(turns, applied_acts(turns), strict=True):
        state.take(turn, acts)
    return state


def board_of(turns: Sequence[Turn]) -> Board:
    return folded("board", Board, turns)
