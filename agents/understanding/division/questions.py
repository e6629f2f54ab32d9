"""A message to read, as JSON for the model process. In the division game, values stay out."""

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
    asked = {"turns": earlier, "speaker": speaker, "text": text}
    if game.name == "division":
        return asked | {"counts": game.scenario["counts"]}
    return asked | {"game": game.name, "scenario": game.scenario}


def question_from(data: Mapping[str, Any]) -> tuple[Game, list[Turn], str, str]:
    turns = [Turn(who, text, tuple(map(Act.from_json, acts))) for who, text, acts in data["turns"]]
    scenario = {"counts": data["counts"]} if "counts" in data else data["scenario"]
    return game_of(data.get("game", "division"), scenario), turns, data["speaker"], data["text"]
