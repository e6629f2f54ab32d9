from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from negolab.management.base import NegolabCommand
from negolab.upkeep.backups import restore


class Command(NegolabCommand):
    help = "Put a backup's data in place, on SQLite or PostgreSQL. The server may be running."
    uses_project = False

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="FILE", type=Path, help="what `negolab backup` wrote")
        parser.add_argument(
            "--replace", action="store_true", help="replace the data here, after backing it up"
        )

    def run(self, **options: Any) -> dict[str, Any]:
        return restore(options["path"], replace=options["replace"])

    def describe(self, report: dict[str, Any]) -> str:
        lines = [
            f"Restored {report['rows']:,} rows, as of {report['made'][:16].replace('T', ' ')} UTC."
        ]
        if report["saved"]:
            lines.append(f"What was here before is in {report['saved']}.")
        if report["new_key"]:
            lines.append("The secret key is now the backup's. If a server is running, restart it.")
        lines.append("Payments and withdrawals since that time are not in it. Check them first.")
        return "\n".join(lines)
