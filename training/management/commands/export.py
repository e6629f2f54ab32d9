from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agents.errors import InputError
from collection.formats.dialogue_file import dialogue_lines
from collection.store.corpora import corpus_named
from collection.store.dialogues import load_dialogues
from negolab.management.base import NegolabCommand


class Command(NegolabCommand):
    help = "Write a corpus to a file."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the corpus")
        parser.add_argument("--out", type=Path, required=True, help="the file to write")
        parser.add_argument("--format", choices=["jsonl"], default="jsonl")
        parser.add_argument("--simulated", action="store_true", help="include simulated dialogues")

    def run(self, **options: Any) -> dict[str, Any]:
        corpus = corpus_named(options["project"], options["name"])
        dialogues = corpus.dialogues.usable(simulated=options["simulated"])
        try:
            with options["out"].open("w", encoding="utf-8", newline="\n") as out:
                out.writelines(dialogue_lines(load_dialogues(dialogues)))
        except OSError as error:
            raise InputError(f"{options['out']} cannot be written: {error.strerror}.") from None
        return {"dialogues": dialogues.count(), "path": str(options["out"])}
