"""A message to read, as JSON for the model process. It holds nobody's values or entry."""

from collections.abc import Mapping, Sequence
from typing import Any

from agents.dialogue import Act, Turn
from agents.games import game_of
from agents.games.board import applied_acts
from agents.games.game import Game


def question(game: Game, turns: Sequence[Turn], speaker: str, text: str) -> dict[str, Any]:
    earlier = [
        [turn.speaker, turn.text, [act.to_json() for act in acts]]
        for turn, acts in zip(turns, applied_acts(turns), strict=True)
    ]
    return {"counts": game.scenario["counts"], "turns": earlier, "speaker": speaker, "text": text}


def question_from(data: Mapping[str, Any]) -> tuple[Game, list[Turn], str, str]:
    turns = [Turn(who, text, tuple(map(Act.from_json, acts))) for who, text, acts in data["turns"]]
    return game_of("division", {"counts": data["counts"]}), turns, data["speaker"], data["text"]
