"""Inserts many rows without building a model instance for each, which is several times faster."""

from collections.abc import Sequence
from typing import Any

from django.db import connection, models


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Sequence[Any]) -> None:
    """Each row holds the fields in `names`, with JSON already as text. The rest get defaults."""
    fields = {field.name: field for field in model._meta.fields if not field.primary_key}
    rest = [field for name, field in fields.items() if name not in names]
    defaults = tuple(field.get_db_prep_save(field.get_default(), connection) for field in rest)
    quote = connection.ops.quote_name
    columns = [quote(str(field.column)) for field in [*(fields[name] for name in names), *rest]]
    statement = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) "
        f"VALUES ({', '.join(['%s'] * len(columns))})"
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, [row + defaults for row in rows])
