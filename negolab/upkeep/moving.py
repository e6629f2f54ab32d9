"""Moves a home's SQLite data into an empty PostgreSQL database."""

import contextlib
import sqlite3
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import connection

from agents.errors import InputError
from negolab.upkeep.rows import holds_data, replace_rows, sqlite_aside


def move_to_postgres() -> dict[str, int]:
    """The rows in each table. The SQLite file stays as it is."""
    source = settings.SQLITE_FILE
    if connection.vendor != "postgresql":
        raise InputError("Set DATABASE_URL to an empty PostgreSQL database, and run this again.")
    if not source.exists():
        raise InputError(f"There is no {source} to move. Check NEGOLAB_HOME.")
    if holds_data():
        raise InputError("The database at DATABASE_URL has data already. Name an empty one.")
    with (
        contextlib.closing(sqlite3.connect(source, timeout=1)) as held,
        tempfile.TemporaryDirectory(prefix="scratch-", dir=settings.HOME) as scratch,
    ):
        copy = Path(scratch, source.name)
        try:
            # It fails while another process has the file open, and then keeps them all out.
            held.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            held.execute("VACUUM INTO ?", [str(copy)])
        except sqlite3.DatabaseError as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            advice = "Stop the server first, or its latest messages would be left behind."
            raise InputError(
                f"{source} cannot be moved: {error}. {advice * busy}".strip()
            ) from error
        with sqlite_aside(copy) as aside:
            return replace_rows(aside, "default")
