"""Any table with one row for each utterance."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agents.dialogue import Dialogue
from agents.errors import InputError
from collection.formats.cells import (
    commonest_spellings,
    dialogues_in,
    is_missing,
    items_in,
    number_in,
)
from collection.formats.columns import KEEP, LABEL, Roles, check_roles, column_names, outcome_in
from collection.formats.dialogue_file import VERSION, dialogue_from_json, turn_from_json
from collection.formats.documents import json_values
from collection.formats.tables import Row, Table
from collection.models import Scheme
from collection.store.pseudonyms import pseudonym, public_name
from collection.store.schemes import type_of

_OF_SNAPSHOT = ("split", "copy", "weight")


def read_utterances(table: Table, roles: Roles, default_id: str) -> Iterator[Dialogue]:
    """Without a column of dialogue IDs, the table is one dialogue called `default_id`."""
    check_roles(table, roles)
    reader = _Reader(table, roles)
    content = [reader.at[role] for role in ("speaker", "text", "event") if role in reader.at]
    groups = dialogues_in(table, reader.at.get("dialogue"), reader.at.get("order"), content)
    for key, rows in groups.items():
        yield reader.dialogue(key or default_id, rows)


def scheme_key(heading: str) -> str:
    """The heading "Price Tactic" gives "price_tactic", and "label_phase" gives "phase"."""
    key = re.sub(r"^labels?[_.: ]+(?=\D)", "", heading.lower())
    return re.sub(r"[^\w-]+", "_", key).strip("_")[:100] or LABEL


class _Reader:
    """Builds each row as a turn of the dialogue file, whose checks then apply."""

    def __init__(self, table: Table, roles: Roles) -> None:
        self.table = table
        self.at = {role: column for column, role in enumerate(roles)}
        # A balanced snapshot's table repeats turns, and numbers the copies.
        self.copy = table.column("copy") if tuple(table.header[-3:]) == _OF_SNAPSHOT else None
        named = list(enumerate(zip(column_names(table), roles, strict=True)))
        self.kept = {name: column for column, (name, role) in named if role == KEEP}
        self.labels: dict[str, int] = {}
        for column, (name, role) in named:
            if role == LABEL:
                key = scheme_key(name)
                taken = key in self.labels or key == Scheme.ACTS
                self.labels[f"{key[:90]}_{column + 1}" if taken else key] = column
        self.judged = self.labels | ({Scheme.ACTS: self.at["acts"]} if "acts" in self.at else {})
        self.sources = {
            key: table.column(f"{table.header[column]} source", f"{key} source")
            for key, column in self.judged.items()
        }
        self.speakers = commonest_spellings(row.get(self.at["speaker"]) for row in table.rows)
        self.values = {key: self._values(key, column) for key, column in self.judged.items()}

    def dialogue(self, key: str, rows: list[Row]) -> Dialogue:
        place = self.table.place(rows[0])
        firsts = (row for row in rows if (number_in(row.get(self.copy)) or 1) == 1)
        spoken = [row for row in firsts if self._cell(row, "text") or self._cell(row, "event")]
        turns = [turn_from_json(self._turn(row), self.table.place(row)) for row in spoken]
        meta: dict[str, Any] = {"condition": self._last(rows, "condition")}
        meta["workers"] = {
            turn.speaker: pseudonym(worker)
            for turn, row in zip(turns, spoken, strict=True)
            if (worker := self._cell(row, "worker"))
        }
        if any(turn.meta.get("source") == "simulation" for turn in turns):
            meta["source"] = "simulation"
        status = outcome_in(ending := self._last(rows, "outcome"))
        if status is None:
            raise InputError(
                f"{place}: the outcome “{ending}” is not deal, no deal, abandoned or unknown."
            )
        data = {"format": VERSION, "id": key, "game": self._last(rows, "game"), "turns": []}
        data |= {"outcome": {"status": status}, "meta": {k: v for k, v in meta.items() if v}}
        return replace(dialogue_from_json(data, place), turns=tuple(turns))

    def _turn(self, row: Row) -> dict[str, Any]:
        speaker = self.speakers[row.get(self.at["speaker"])]
        if not speaker:
            heading = self.table.header[self.at["speaker"]]
            raise InputError(f"{self.table.place(row)}: “{heading}” is empty, but there is text.")
        labels = {
            key: self.values[key][row.get(column)]
            for key, column in self.judged.items()
            if not is_missing(row.get(column))
        }
        meta: dict[str, Any] = {name: row.get(c) for name, c in self.kept.items() if row.get(c)}
        if source := self._cell(row, "source"):
            meta["source"] = source.lower()
        if sources := {key: s.lower() for key in labels if (s := row.get(self.sources[key]))}:
            meta["label_sources"] = sources
        acts = labels.pop(Scheme.ACTS, None)
        typed = row.cells[self.at["text"]]
        return {
            "speaker": public_name(speaker),
            # A span's offsets count the space before the text.
            "text": typed if Scheme.Type.SPANS in map(type_of, labels.values()) else typed.strip(),
            "event": self._cell(row, "event"),
            "acts": acts and self._acts(acts, row),
            "labels": labels,
            "meta": meta,
        }

    def _acts(self, items: list[Any], row: Row) -> list[Any]:
        acts = [{"intent": item} if isinstance(item, str) else item for item in items]
        about = {part: cell for part in ("issue", "value") if (cell := self._cell(row, part))}
        if about and len(acts) > 1:
            raise InputError(
                f"{self.table.place(row)}: with several intents, it is not clear which has the "
                "issue and value. Write the acts as a JSON list, or leave out those columns."
            )
        return [about | act if isinstance(act, dict) else act for act in acts]

    def _values(self, key: str, column: int) -> dict[str, Any]:
        """The label that each distinct cell of a column stands for."""
        rows = [row for row in self.table.rows if not is_missing(row.get(column))]
        places = {row.get(column): self.table.place(row) for row in reversed(rows)}
        if key != Scheme.ACTS and all(number_in(cell) is not None for cell in places):
            return {cell: number_in(cell) for cell in places}
        values = {cell: _label(cell, place) for cell, place in places.items()}
        lists = (values[row.get(column)] for row in rows)
        usual = commonest_spellings(
            item
            for items in lists
            if isinstance(items, list)
            for item in items
            if isinstance(item, str)
        )
        return {
            cell: [usual[item] if isinstance(item, str) else item for item in value]
            if isinstance(value, list)
            else value
            for cell, value in values.items()
        }

    def _cell(self, row: Row, role: str) -> str:
        cell = row.get(self.at.get(role))
        return "" if role != "text" and is_missing(cell) else cell

    def _last(self, rows: list[Row], role: str) -> str:
        return next(filter(None, (self._cell(row, role) for row in reversed(rows))), "")


def _label(cell: str, place: str) -> Any:
    if re.match(r'\{\s*"[^"]*"\s*:|\[\s*\{\s*"', cell):
        values = [value for _, value in json_values(cell, f"{place}, in the cell")]
        return values if cell.startswith("[") or "intent" in values[0] else values[0]
    return [item if isinstance(item, dict) else str(item) for item in items_in(cell, place)]
