"""Reads the values that people and programs put in one cell of a table."""

import ast
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from agents.errors import InputError
from collection.formats.documents import shown
from collection.formats.tables import Row, Table

_LITERAL_CHARACTERS = 20_000
# What R, pandas and databases write for a missing value. "None" is a common label, so it stays.
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null"}


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def number_in(cell: str) -> int | float | None:
    """Takes a decimal comma too, but not "1,000", which could be either."""
    if not re.fullmatch(r"[+-]?\d{1,15}(\.\d*|,\d{1,2}|,\d{4,})?([eE][+-]?0?\d)?", cell):
        return None
    number = float(cell.replace(",", "."))
    return int(number) if math.isfinite(number) and number.is_integer() else number


def items_in(cell: str, place: str) -> list[Any]:
    """A JSON or Python list, or names between commas, semicolons or bars."""
    if not cell.startswith(("[", "{")):
        return [name for part in re.split(r"[,;|\n]", cell) if (name := part.strip())]
    if len(cell) <= _LITERAL_CHARACTERS:
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                value = parse(cell)
                # An escape can stand for what no database stores.
                if b"\\u0000" in json.dumps(list(value), ensure_ascii=False, default=str).encode():
                    break
                return sorted(value) if isinstance(value, set) else list(value)
    raise InputError(f"{place}: {shown(cell)} starts like a list, but is not one.")


def commonest_spellings(names: Iterable[str]) -> dict[str, str]:
    """Maps each name to the commonest of those that differ from it only in letter case."""
    counts = Counter(names)
    usual: dict[str, str] = {}
    for name, _ in counts.most_common():
        usual.setdefault(name.casefold(), name)
    return {name: usual[name.casefold()] for name in counts}


def dialogues_in(
    table: Table, dialogue: int | None, order: int | None, content: Sequence[int]
) -> dict[str, list[Row]]:
    """Rows by dialogue. An empty ID continues the dialogue above, as a merged cell does.

    A row with nothing in the `content` columns, such as a total or a subheading, is no turn.
    """
    groups: dict[str, list[Row]] = {}
    key = ""
    for row in table.rows:
        # "7.0" is dialogue 7, but "7,000" is another.
        key = re.sub(r"^(\d+)[.,](?!000$)0+$", r"\1", row.get(dialogue)) or key
        if not any(map(row.get, content)):
            continue
        if dialogue is not None and not key:
            raise InputError(f"{table.place(row)}: “{table.header[dialogue]}” is empty.")
        groups.setdefault(key, []).append(row)
    return {key: _in_order(rows, order) for key, rows in groups.items()}


def _in_order(rows: Sequence[Row], order: int | None) -> list[Row]:
    """By number if every row has one, and else as in the file."""
    if any(number_in(row.get(order)) is None for row in rows):
        return list(rows)
    return sorted(rows, key=lambda row: number_in(row.get(order)) or 0)
