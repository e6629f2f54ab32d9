"""The multi-issue game: two sides settle a list of issues, then both sign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agents.dialogue import INTENTS, OFFER, SIGN, WALK_AWAY, Act, Outcome, Terms, Turn, Value
from agents.errors import InputError
from agents.games.board import Board, board_of
from agents.games.domain import Domain, Issue, Scorecard, unknown_name

# An issue's part of a panel, by its name and the values that are agreed and offered.
_Rows = dict[tuple[Value | None, ...], dict[str, Any]]
_MOST_ROWS = 2000


@dataclass(frozen=True, slots=True)
class IssueView:
    """What one side knows: the issues, and its own scorecard."""

    speaker: str
    partner: str
    issues: tuple[Issue, ...]
    scorecard: Scorecard


@dataclass(frozen=True, eq=False)
class IssueGame:
    """Hashed by identity, so that tables derived from a game can be cached on it."""

    name: str
    domain: Domain

    @property
    def speakers(self) -> tuple[str, str]:
        return self.domain.roles

    @cached_property
    def scenario(self) -> Mapping[str, Any]:
        return self.domain.to_json()

    def partner(self, speaker: str) -> str:
        first, second = self.speakers
        return second if speaker == first else first

    def view(self, speaker: str) -> IssueView:
        card = self.domain.scorecard(speaker)
        return IssueView(speaker, self.partner(speaker), self.domain.issues, card)

    def vocabulary(self) -> dict[str, Any]:
        issues = [
            {"name": issue.name, "values": list(issue.choices), "numeric": bool(issue.range)}
            for issue in self.domain.issues
        ]
        return {"intents": list(INTENTS), "issues": issues}

    def check_act(self, act: Act) -> Act:
        if act.intent not in INTENTS:
            raise InputError(unknown_name("intent", act.intent, INTENTS))
        if act.intent == OFFER and (act.issue is None or act.value is None):
            raise InputError("An offer needs an issue and a value.")
        if act.issue is None:
            return Act(act.intent)
        issue = self.domain.issue(act.issue)
        value = None if act.value is None else issue.canonical(act.value)
        return Act(act.intent, issue.name, value)

    def check_event(
        self, speaker: str, event: str, turns: Sequence[Turn], entry: Terms | None = None
    ) -> None:
        if event not in (SIGN, WALK_AWAY):
            raise InputError("This game has no such button.")
        if event == SIGN and (unsettled := self.unsettled(board_of(turns))):
            raise InputError(f"Agree on these before you sign: {', '.join(unsettled)}.")

    def unsettled(self, board: Board) -> list[str]:
        """The open issues that a deal cannot leave out."""
        return _unsettled(self.domain.issues, board)

    def terms(self, board: Board) -> dict[str, Value]:
        """What signing now would settle: the agreed values, and defaults for the rest."""
        values = ((i.name, board.agreed.get(i.name, i.default)) for i in self.domain.issues)
        return {name: value for name, value in values if value is not None}

    def score(self, speaker: str, terms: Terms | None, rounds: int = 0) -> float:
        """The points for a deal, or for walking away when `terms` is None."""
        card = self.domain.scorecard(speaker)
        points = card.fallback if terms is None else card.total(terms)
        if self.domain.time_pressure:
            points *= card.discount ** min(1, rounds / self.domain.rounds)
            points += card.time_effect * rounds
        return round(points, 6)

    def table(self, turns: Sequence[Turn]) -> Terms:
        return board_of(turns).table

    def outcome(self, turns: Sequence[Turn]) -> Outcome | None:
        if not any(turn.event for turn in turns):
            return None
        board = board_of(turns)
        if board.walked_away:
            return self.no_deal(turns, f"{board.walked_away} walked away")
        if len(board.signed) < len(self.speakers) or self.unsettled(board):
            return None
        terms = self.terms(board)
        scores = {side: self.score(side, terms, board.rounds) for side in self.speakers}
        return Outcome("deal", terms, scores)

    def no_deal(self, turns: Sequence[Turn], reason: str) -> Outcome:
        rounds = board_of(turns).rounds
        scores = {side: self.score(side, None, rounds) for side in self.speakers}
        return Outcome("no_deal", None, scores, reason)

    @cached_property
    def _rows(self) -> dict[str, _Rows]:
        return {}

    def panel(self, speaker: str, turns: Sequence[Turn]) -> dict[str, Any]:
        board = board_of(turns)
        known = self._rows.setdefault(speaker, {})
        return panel_of(self.view(speaker), board, known) | {
            "score": self.score(speaker, board.agreed, board.rounds),
            "walk_away": self.score(speaker, None, board.rounds),
            "time_pressure": self.domain.time_pressure,
        }


def panel_of(view: IssueView, board: Board, known: _Rows | None = None) -> dict[str, Any]:
    """A panel without its scores. It is built from one side's view, so it cannot leak.

    Panels of one view can share their rows through `known`, if nobody changes them.
    """
    rows = {} if known is None else known
    sides = board.agreed, board.offers_by(view.speaker), board.offers_to(view.speaker)

    def row(issue: Issue) -> dict[str, Any]:
        key = (issue.name, *[side.get(issue.name) for side in sides])
        found = rows.get(key) or _issue_panel(issue, view.scorecard, board, view.speaker)
        if len(rows) < _MOST_ROWS:
            rows[key] = found
        return found

    return {
        "game": "issues",
        "role": view.speaker,
        "partner": view.partner,
        "issues": list(map(row, view.issues)),
        "unsettled": _unsettled(view.issues, board),
        "signed": view.speaker in board.signed,
        "partner_signed": view.partner in board.signed,
    }


def _unsettled(issues: Sequence[Issue], board: Board) -> list[str]:
    return [i.name for i in issues if i.name not in board.agreed and i.default is None]


def _issue_panel(issue: Issue, card: Scorecard, board: Board, speaker: str) -> dict[str, Any]:
    def shown(value: Value | None) -> dict[str, Any] | None:
        if value is None:
            return None
        points = round(card.worth(issue.name, value), 6)
        return {"value": value, "text": issue.show(value), "points": points}

    choices = issue.choices
    if issue.range is not None:
        choices = tuple(dict.fromkeys(choices[(len(choices) - 1) * n // 4] for n in range(5)))
    return {
        "name": issue.name,
        "numeric": issue.range is not None,
        "default": issue.default,
        "values": [shown(value) for value in choices],
        "agreed": shown(board.agreed.get(issue.name)),
        "mine": shown(board.offers_by(speaker).get(issue.name)),
        "theirs": shown(board.offers_to(speaker).get(issue.name)),
    }
