from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from negolab.management.base import NegolabCommand
from negolab.upkeep.backups import back_up


class Command(NegolabCommand):
    help = (
        "Write the database, the files and the secret key to one file. The server may be running."
    )
    uses_project = False

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="FILE", type=Path, help="a new file, such as lab.tar")

    def run(self, **options: Any) -> dict[str, Any]:
        return back_up(options["path"])

    def describe(self, report: dict[str, Any]) -> str:
        return (
            f"Wrote {report['path']} ({report['bytes'] / 1e6:,.1f} MB). "
            "It holds workers' platform IDs, so keep it private."
        )
