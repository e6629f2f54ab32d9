"""What one side remembers of a multi-issue negotiation, rebuilt from the turns."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from agents.dialogue import ACCEPT, OFFER, QUIT, REJECT, SIGN, Act, Turn, Value
from agents.games.board import REPHRASE, Board, folded

Values = defaultdict[str, list[Value]]


@dataclass(slots=True)
class History:
    """The board, and how it came about.

    `bids` and `asks` list, by issue, the values that this side and its partner put forward.
    `refused` counts this side's offers that were turned down or countered, and `settled` keeps the
    last agreed value of each issue, even once it is reopened. `unanswered` holds the partner's
    turns since this side last moved, and `heard` their acts. `exchanges` counts the partner's
    goes at bargaining, so that chatter buys no concession.
    """

    speaker: str
    board: Board = field(default_factory=Board)
    bids: Values = field(default_factory=lambda: defaultdict(list))
    asks: Values = field(default_factory=lambda: defaultdict(list))
    refused: Counter[tuple[str, Value]] = field(default_factory=Counter)
    settled: dict[str, Value] = field(default_factory=dict)
    said: list[Turn] = field(default_factory=list)
    unanswered: list[Turn] = field(default_factory=list)
    heard: list[Act] = field(default_factory=list)
    just_refused: list[str] = field(default_factory=list)
    just_agreed: list[str] = field(default_factory=list)
    exchanges: int = 0
    threats: int = 0
    _bargained: bool = False

    @property
    def mine(self) -> dict[str, Value]:
        return self.board.offers_by(self.speaker)

    @property
    def theirs(self) -> dict[str, Value]:
        return self.board.offers_to(self.speaker)

    @property
    def pressed_sign(self) -> bool:
        """The partner has signed, and has changed nothing since."""
        return bool(self.board.signed - {self.speaker})

    def heard_any(self, *intents: str) -> bool:
        return any(act.intent in intents for act in self.heard)

    def copy(self) -> "History":
        return replace(
            self,
            board=self.board.copy(),
            bids=defaultdict(list, {issue: [*values] for issue, values in self.bids.items()}),
            asks=defaultdict(list, {issue: [*values] for issue, values in self.asks.items()}),
            refused=self.refused.copy(),
            settled=self.settled.copy(),
            said=self.said.copy(),
            unanswered=self.unanswered.copy(),
            heard=self.heard.copy(),
            just_refused=self.just_refused.copy(),
            just_agreed=self.just_agreed.copy(),
        )

    def take(self, turn: Turn, acts: Sequence[Act]) -> None:
        (self._own if turn.speaker == self.speaker else self._partner)(turn, acts)
        self.settled.update(self.board.agreed)

    def _own(self, turn: Turn, acts: Sequence[Act]) -> None:
        self.board.apply(turn.speaker, acts, turn.event)
        for act in acts:
            if act.intent == OFFER and act.issue and act.value is not None:
                self.bids[act.issue].append(act.value)
        # A rephrase request answers nothing: what came before it is still owed a reply.
        if turn.event is None and turn.meta.get("move") != REPHRASE:
            self.said.append(turn)
            self.unanswered, self.heard, self.just_refused, self.just_agreed = [], [], [], []
            self._bargained = False

    def _partner(self, turn: Turn, acts: Sequence[Act]) -> None:
        offered = dict(self.mine)
        standing = self.board.agreed | offered
        self.board.apply(turn.speaker, acts, turn.event)
        proposed = {act.issue for act in acts if act.intent in (OFFER, ACCEPT)}
        for issue, value in self.theirs.items():
            if issue in proposed:
                self.asks[issue].append(value)
        for issue, value in standing.items():
            if issue not in self.board.agreed and (issue in proposed or issue not in self.mine):
                self.refused[issue, value] += 1
                self.just_refused.append(issue)
        self.just_agreed += [issue for issue in offered if issue in self.board.agreed]
        self.unanswered.append(turn)
        self.heard.extend(acts)
        self.threats += any(act.intent == QUIT for act in acts)
        bargains = turn.event == SIGN or any(a.intent in (OFFER, ACCEPT, REJECT) for a in acts)
        if bargains and not self._bargained:
            self.exchanges += 1
            self._bargained = True


def history_of(speaker: str, turns: Sequence[Turn]) -> History:
    return folded(f"history of {speaker}", partial(History, speaker), turns)
