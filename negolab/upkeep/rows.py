"""Copies every row from one database to another, between SQLite and PostgreSQL in any direction."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.db import DataError, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor

from agents.errors import InputError

_BATCH = 2000


@contextmanager
def sqlite_aside(path: Path) -> Iterator[str]:
    """The alias of a scratch SQLite file, which is first brought up to this release's tables."""
    alias = f"aside {path}"
    given = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[alias] = connections.configure_settings(given)["default"]
    try:
        loader = MigrationExecutor(connections[alias]).loader
        if any(
            key not in loader.graph.nodes and not _is_squashed(loader, key)
            for key in loader.applied_migrations
        ):
            raise InputError("That data is from a newer negolab. Upgrade this one first.")
        call_command("migrate", database=alias, verbosity=0, interactive=False, skip_checks=True)
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def _is_squashed(loader: Any, key: tuple[str, str]) -> bool:
    return any(key in migration.replaces for migration in loader.replacements.values())


def _tables() -> list[type[models.Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def holds_data() -> bool:
    """Whether there is more than a first command makes: one empty project."""
    kept = (model for model in _tables() if model._meta.app_label not in ("auth", "contenttypes"))
    return sum(model._base_manager.all()[:2].count() for model in kept) > 1


def replace_rows(source: str, target: str) -> dict[str, int]:
    """All or nothing, from one moment of the source. Returns the number of rows in each table."""
    reading, writing = connections[source], connections[target]
    names = [writing.ops.quote_name(model._meta.db_table) for model in _tables()]
    # Foreign keys are checked when the transaction ends, so the tables can come in any order.
    with transaction.atomic(source), transaction.atomic(target), writing.cursor() as cursor:
        if reading.vendor == "postgresql":
            reading.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        if writing.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(names)} IN EXCLUSIVE MODE")
        for name in names:
            cursor.execute(f"DELETE FROM {name}")
        return {model._meta.db_table: _copy(model, source, target) for model in _tables()}


def _copy(model: type[models.Model], source: str, target: str) -> int:
    """In SQL, because `bulk_create` would stamp each row with the time of the copy."""
    writing, fields, count = connections[target], model._meta.local_concrete_fields, 0
    table, quoted = model._meta.db_table, writing.ops.quote_name
    columns, marks = (
        ", ".join(quoted(str(f.column)) for f in fields),
        ", ".join(["%s"] * len(fields)),
    )
    every = model._base_manager.using(source).order_by("pk")
    rows = every.values_list(*(field.attname for field in fields)).iterator(_BATCH)

    def stored(field: Any, value: Any) -> Any:
        # Where a column cannot be NULL, None is JSON's null.
        prepare = field.get_db_prep_save if field.null else field.get_db_prep_value
        return prepare(value, writing)

    with writing.cursor() as cursor:
        while batch := [list(map(stored, fields, row)) for row in islice(rows, _BATCH)]:
            try:
                cursor.executemany(
                    f"INSERT INTO {quoted(table)} ({columns}) VALUES ({marks})", batch
                )
            except DataError as error:
                cause = str(error).partition("\n")[0]
                raise InputError(
                    f"A row of {table} does not fit, so nothing was copied: {cause}"
                ) from error
            count += len(batch)
        if writing.vendor == "postgresql" and isinstance(model._meta.pk, models.AutoField):
            # As in SQLite, no ID is used twice, so what a running server remembers stays true.
            cursor.execute(
                f"SELECT setval(s, GREATEST(nextval(s), (SELECT MAX(id) FROM {quoted(table)}))) "
                "FROM pg_get_serial_sequence(%s, 'id') AS s",
                [quoted(table)],
            )
    return count
