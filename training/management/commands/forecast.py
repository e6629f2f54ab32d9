from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.forecast.model import Forecaster, forecaster_of
from agents.forecast.trail import Trail
from agents.games.domain import unknown_name
from agents.understanding.manifest import MANIFEST
from agents.understanding.replay import game_in
from collection.formats.dialogue_file import read_dialogues
from collection.formats.files import read_file
from negolab.management.base import NegolabCommand
from training.trained.shelf import model_named


class Command(NegolabCommand):
    help = "Give the risk of a breakdown after each message in a dialogue file."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.jsonl", type=Path, help="a dialogue file")
        parser.add_argument(
            "--model", metavar="NAME", required=True, help="a forecaster's name or folder"
        )
        parser.add_argument("--side", help="whose values it may see (default: the game's second)")

    def run(self, **options: Any) -> dict[str, Any]:
        name, project = options["model"], options["project"]
        listed = project.trained_models.filter(name=name).exists()
        is_folder = not listed and Path(name, MANIFEST).is_file()
        model = forecaster_of(Path(name) if is_folder else model_named(project, name).folder)
        file, forecasts = read_file(options["file"]), []
        for dialogue in list(read_dialogues(file)):
            try:
                forecasts.append(_forecast(model, dialogue, options["side"]))
            except InputError as error:
                raise InputError(f"{file.name}, dialogue “{dialogue.id}”: {error}") from error
        if not forecasts:
            raise InputError(f"{file.name} holds no dialogues.")
        return {"model": name, "dialogues": forecasts}

    def describe(self, report: dict[str, Any]) -> str:
        return "\n".join(
            f"{row['id']}: " + " ".join(f"{risk:.0%}" for risk in row["risks"] if risk is not None)
            for row in report["dialogues"]
        )


def _forecast(model: Forecaster, dialogue: Dialogue, side: str | None) -> dict[str, Any]:
    """`risks` runs in step with the turns, and has None for a button press."""
    game = game_in(dialogue)
    if game and side and side not in game.speakers:
        raise InputError(unknown_name("side", side, game.speakers))
    side = (side or game.speakers[1]) if game else None
    risks = Trail(model, side or "").follow(game, dialogue.turns)
    listed = [round(risks[n], 4) if n in risks else None for n in range(len(dialogue.turns))]
    return {"id": dialogue.id, "side": side, "risks": listed}
