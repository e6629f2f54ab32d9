"""The statements of every turn. The ORM would take longer to build each than it takes to run."""

from datetime import datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from collection.models import Chat

_CHATS = Chat._meta.db_table
# A restored backup can bring a version round again, but not with the same deadline.
_UNCHANGED = "dialogue_id = %s AND version = %s AND due_at = %s"
_RAISE_VERSION = f"UPDATE {_CHATS} SET version = version + 1 WHERE "


def lock(chat_id: int) -> None:
    """On PostgreSQL this takes the row lock that makes writers of one chat take turns."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_RAISE_VERSION + "dialogue_id = %s", [chat_id])


def lock_if_unchanged(chat: Chat) -> bool:
    with (database := connections[DEFAULT_DB_ALIAS]).cursor() as cursor:
        due = database.ops.adapt_datetimefield_value(chat.due_at)
        cursor.execute(_RAISE_VERSION + _UNCHANGED, [chat.pk, chat.version, due])
        chat.version += cursor.rowcount
        return bool(cursor.rowcount)


def is_unchanged(chat: Chat) -> bool:
    with (database := connections[DEFAULT_DB_ALIAS]).cursor() as cursor:
        due = database.ops.adapt_datetimefield_value(chat.due_at)
        cursor.execute(f"SELECT 1 FROM {_CHATS} WHERE {_UNCHANGED}", [chat.pk, chat.version, due])
        return bool(cursor.fetchall())


def set_due(chat: Chat, due_at: datetime | None) -> None:
    with (database := connections[DEFAULT_DB_ALIAS]).cursor() as cursor:
        due = database.ops.adapt_datetimefield_value(due_at)
        cursor.execute(f"UPDATE {_CHATS} SET due_at = %s WHERE dialogue_id = %s", [due, chat.pk])
    chat.due_at = due_at


def insert(model: type[models.Model], **values: Any) -> int:
    """A row's new ID. `values` are by column, and no default is filled in."""
    database = connections[DEFAULT_DB_ALIAS]
    statement, adapted = _insertion(model, tuple(values))
    for column, field in adapted.items():
        values[column] = field.get_db_prep_value(values[column], database, prepared=True)
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute(statement, [*values.values()])
            return int(cursor.lastrowid)
        cursor.execute(f"{statement} RETURNING id", [*values.values()])
        return int(cursor.fetchone()[0])


@cache
def _insertion(model: type[models.Model], columns: tuple[str, ...]) -> tuple[str, dict[str, Any]]:
    """The statement, and the fields whose values each database takes in a form of its own."""
    adapted = {
        field.attname: field
        for field in model._meta.concrete_fields
        if isinstance(field, models.JSONField | models.DateTimeField)
    }
    names, marks = ", ".join(f'"{name}"' for name in columns), ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({marks})", adapted
