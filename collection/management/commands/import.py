from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection.formats.importing import FORMATS, import_path
from negolab.management.base import NegolabCommand


class Command(NegolabCommand):
    help = "Import a file, a folder or an archive of dialogues into a corpus."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--corpus", required=True, help="the corpus to make or add to")
        parser.add_argument("--format", help=f"{', '.join(FORMATS)} (default: detect it)")

    def run(self, **options: Any) -> dict[str, Any]:
        return import_path(
            options["project"], options["path"], options["corpus"], format=options["format"]
        )
