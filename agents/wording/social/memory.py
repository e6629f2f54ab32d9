"""The user and agent models: all that the agent remembers, rebuilt from recorded dialogues."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agents.dialogue import Outcome, Turn
from agents.games.board import applied_acts
from agents.games.division import DivisionView, Share, rest, seen_by
from agents.understanding.division.preferences import stated_in
from agents.understanding.sentiment import mood_of, sentiment_of
from agents.wording.realiser import Wording

_WORDING = "wording"


@dataclass(frozen=True, slots=True)
class SideModel:
    """One side in one game. The sequences have an entry for each of its messages.

    `preferences` tells for an item whether the side last said that it likes it.
    """

    preferences: Mapping[str, bool]
    acts: tuple[tuple[str, ...], ...]
    sentiment: tuple[float, ...]
    texts: tuple[str, ...]
    strategies: tuple[str | None, ...]
    templates: frozenset[str]


@dataclass(frozen=True, slots=True)
class GameMemory:
    """A game as the agent saw it, so without the user's values or score.

    `result` is None unless it was played to its end and is still on record. `share` is the
    agent's, in a deal.
    """

    view: DivisionView
    user: SideModel
    agent: SideModel
    result: str | None = None
    share: Share | None = None

    @property
    def messages(self) -> int:
        return len(self.user.texts) + len(self.agent.texts)


def noted(wording: Wording) -> dict[str, Any]:
    """What a turn's meta must hold for its wording to be remembered."""
    if not wording.template:
        return {}
    return {
        _WORDING: {"strategy": wording.group, "kind": wording.kind, "template": wording.template}
    }


def strategy_of(turn: Turn) -> str | None:
    return turn.meta.get(_WORDING, {}).get("strategy") or None


def remember(view: DivisionView, turns: Sequence[Turn], outcome: Outcome | None) -> GameMemory:
    """A game in progress has no `outcome`, and a withdrawn one has no turns."""
    user, agent = (_side(view, side, turns) for side in (view.partner, view.speaker))
    if turns and outcome and outcome.status == "deal" and outcome.terms:
        return GameMemory(
            view, user, agent, "deal", seen_by(view.speaker, view.counts, outcome.terms)
        )
    failed = turns and outcome and outcome.status == "no_deal"
    return GameMemory(view, user, agent, "no_deal" if failed else None)


def _side(view: DivisionView, speaker: str, turns: Sequence[Turn]) -> SideModel:
    said = [
        (turn, acts)
        for turn, acts in zip(turns, applied_acts(turns), strict=True)
        if turn.speaker == speaker and turn.text
    ]
    preferences = {found.item: found.likes for turn, _ in said for found in stated_in(turn)}
    wordings = [turn.meta[_WORDING] for turn, _ in said if _WORDING in turn.meta]
    return SideModel(
        preferences={item: liked for item, liked in preferences.items() if item in view.counts},
        acts=tuple(tuple(dict.fromkeys(act.intent for act in acts)) for _, acts in said),
        sentiment=tuple(sentiment_of(turn.text) for turn, _ in said),
        texts=tuple(turn.text for turn, _ in said),
        strategies=tuple(strategy_of(turn) for turn, _ in said),
        templates=frozenset(wording["template"] for wording in wordings),
    )


def models_json(games: Sequence[GameMemory]) -> list[dict[str, Any]]:
    """Both models for a wizard, game by game."""
    return [
        {
            "result": game.result,
            "agent_share": game.share,
            "user_share": game.share and rest(game.view.counts, game.share),
            "agent_points": game.share and game.view.worth(game.share),
            "preferences": dict(game.user.preferences),
            "acts": [list(acts) for acts in game.user.acts],
            "moods": [mood_of(score) for score in game.user.sentiment],
            "strategies": [name for name in game.agent.strategies if name],
        }
        for game in games
    ]
