from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agents.errors import InputError
from collection.formats.columns import ROLES
from collection.formats.detection import FORMATS, Reading
from collection.formats.importing import describe_import, import_path
from collection.store.staging import Credit
from negolab.management.base import NegolabCommand


class Command(NegolabCommand):
    help = "Import a file, a folder or an archive of dialogues into a corpus."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file, a folder, a zip or a gzip")
        parser.add_argument("--corpus", required=True, help="the corpus to make or add to")
        parser.add_argument("--format", default="", help=f"{', '.join(FORMATS)} (default: detect)")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="HEADING=ROLE",
            help=f"correct the guess for a table's column; the roles are {', '.join(ROLES)}",
        )
        parser.add_argument("--credit", default="", help="whose work the dialogues are")
        parser.add_argument("--licence", "--license", default="", help="the terms of their use")

    def run(self, **options: Any) -> dict[str, Any]:
        columns = {}
        for pair in options["column"]:
            heading, equals, role = pair.rpartition("=")
            if not equals:
                raise InputError(f"--column {pair}: write HEADING=ROLE, such as Message=text.")
            columns[heading] = role.strip().lower()
        self._tenths = 0
        return import_path(
            options["project"],
            options["path"],
            options["corpus"],
            Reading(options["format"], columns),
            Credit(options["credit"], options["licence"]),
            self._every_tenth,
        )

    def describe(self, report: dict[str, Any]) -> str:
        return describe_import(report)

    def _every_tenth(self, fraction: float, message: str) -> None:
        if self._tenths < (tenths := int(fraction * 10)):
            self._tenths = tenths
            self.progress(f"{fraction:4.0%} {message}")
