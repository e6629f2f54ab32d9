from typing import Any

from negolab.management.base import NegolabCommand
from negolab.upkeep.moving import move_to_postgres


class Command(NegolabCommand):
    help = "Copy the home's SQLite data into the empty PostgreSQL database at DATABASE_URL."
    uses_project = False

    def run(self, **options: Any) -> dict[str, Any]:
        tables = move_to_postgres()
        return {"rows": sum(tables.values()), "tables": tables}

    def describe(self, report: dict[str, Any]) -> str:
        return (
            f"Copied {report['rows']:,} rows. Start the server with this DATABASE_URL and the same "
            "home. The SQLite file is unchanged, and no longer used."
        )
