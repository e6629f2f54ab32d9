from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agents.errors import InputError
from agents.understanding import understander_of
from agents.understanding.division.extras import SPACY, SPACY_FOLDER
from agents.understanding.manifest import MANIFEST
from agents.understanding.replay import game_in, understood
from collection.formats.dialogue_file import dialogue_line, read_dialogues
from collection.formats.files import read_file
from negolab.management.base import NegolabCommand
from negolab.models import Project
from training.trained.orders import RULES
from training.trained.shelf import model_named


class Command(NegolabCommand):
    help = "Label a dialogue file as a live chat would, and write it to standard output."
    reports = False

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.jsonl", type=Path, help="a dialogue file")
        parser.add_argument(
            "--model",
            metavar="NAME",
            default=RULES,
            help="a trained model's name or folder, or “spacy” (default: the built-in rules)",
        )

    def run(self, **options: Any) -> None:
        model = understander_of(_folder(options["project"], options["model"]))
        file = read_file(options["file"])
        # The whole file is checked first, so that a bad line leaves no half-written output.
        dialogues = list(read_dialogues(file))
        if not dialogues:
            raise InputError(f"{file.name} holds no dialogues.")
        for dialogue in dialogues:
            try:
                game_in(dialogue)
            except InputError as error:
                raise InputError(f"{file.name}, dialogue “{dialogue.id}”: {error}") from error
        if hasattr(self.stdout, "reconfigure"):
            self.stdout.reconfigure(encoding="utf-8")
        for dialogue in dialogues:
            self.stdout.write(dialogue_line(understood(dialogue, model)))


def _folder(project: Project, name: str) -> Path | None:
    if name == RULES:
        return None
    if name == SPACY:
        return SPACY_FOLDER
    if not project.trained_models.filter(name=name).exists() and Path(name, MANIFEST).is_file():
        return Path(name)
    return model_named(project, name).folder
