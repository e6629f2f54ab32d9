"""Other data for the chats to live beside: old chats, and a corpus to import."""

import json
import random
from pathlib import Path

from django.db import connection, models, transaction

from benchmarks.live.load import texts
from collection.models import Chat, Dialogue, Label, Seat, Turn

_FAR = 10_000_000


def write_corpus(path: Path, dialogues: int) -> None:
    rng = random.Random(0)
    with path.open("w") as file:
        for number in range(dialogues):
            turns = [
                {"speaker": "ab"[n % 2], "text": text, "labels": {"tone": ["plain"]}}
                for n, text in enumerate(rng.choices(texts(), k=12))
            ]
            print(json.dumps({"format": 1, "id": f"d{number}", "turns": turns}), file=file)


@transaction.atomic
def add_old_chats(least_turns: int) -> int:
    """Copies of one chat's first 20 turns and their labels, in its study. Returns all the turns."""
    chat = Turn.objects.filter(number=19).latest("pk").dialogue_id
    first = f"SELECT id FROM {Turn._meta.db_table} WHERE dialogue_id = {chat} AND number < 20"
    copies, own, of_chat = least_turns // 20, f"{_FAR} + n", f"dialogue_id = {chat}"
    number = f"(SELECT number FROM {Turn._meta.db_table} t WHERE t.id = turn_id)"
    _copy(Dialogue, copies, f"id = {chat}", id=own, key="'old' || n", status="'no_deal'")
    _copy(Chat, copies, of_chat, dialogue_id=own, due_at="NULL", ended_at="started_at")
    _copy(Seat, copies, f"chat_id = {chat}", id="NULL", chat_id=own, token="'old' || n")
    _copy(Turn, copies, f"id IN ({first})", id=f"{own} * 20 + number", dialogue_id=own)
    turn = f"{own} * 20 + {number}"
    _copy(Label, copies, f"turn_id IN ({first})", id="NULL", dialogue_id=own, turn_id=turn)
    return Turn.objects.count()


def _copy(model: type[models.Model], copies: int, where: str, **changed: str) -> None:
    """`changed` holds SQL for some columns, in which `n` is the number of the copy."""
    columns = [str(field.column) for field in model._meta.concrete_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {copies}), "
            f"original AS MATERIALIZED (SELECT * FROM {table} WHERE {where}) "
            f"INSERT INTO {table} ({names}) SELECT {values} FROM c CROSS JOIN original"
        )
