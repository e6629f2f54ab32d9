"""Parquet, in a folder that Hugging Face's `datasets.load_dataset` opens."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from agents.dialogue import Dialogue
from collection.formats.dialogue_file import json_text
from collection.models import Scheme
from training.exports.dataset import SPLITS, Dataset
from training.exports.format import Export
from training.exports.utterances import Utterances

CONTEXT_TURNS = 5
_GROUP_ROWS = 4000


def _records(**fields: Any) -> Any:
    return pa.list_(pa.struct(list(fields.items())))


_TEXT = pa.string()
_TYPES: dict[str, Any] = {
    "text": _TEXT,
    "json": _TEXT,
    "integer": pa.int64(),
    "real": pa.float64(),
    Scheme.Type.ACTS: _records(intent=_TEXT, issue=_TEXT, value=_TEXT),
    Scheme.Type.SET: pa.list_(_TEXT),
    Scheme.Type.SINGLE: pa.list_(_TEXT),
    Scheme.Type.ORDINAL: pa.float64(),
    Scheme.Type.VECTOR: _records(name=_TEXT, value=pa.float64()),
    Scheme.Type.SPANS: _records(start=pa.int64(), end=pa.int64(), text=_TEXT, label=_TEXT),
}
_SAID = _records(speaker=_TEXT, text=_TEXT)
_DIALOGUE = pa.schema(
    {"dialogue_id": _TEXT, "turns": _SAID}
    | dict.fromkeys(("game", "condition", "outcome", "scenario", "ending"), _TEXT)
    | {"weight": pa.float64()}
)


class _Part:
    """One file, written a row group at a time."""

    def __init__(self, path: Path, schema: Any) -> None:
        path.parent.mkdir(exist_ok=True)
        self._writer = pq.ParquetWriter(path, schema)
        self._rows: list[Mapping[str, Any]] = []
        self._size = 0

    def add(self, row: Mapping[str, Any], size: int) -> None:
        self._rows.append(row)
        self._size += size
        if self._size >= _GROUP_ROWS:
            self._flush()

    def close(self) -> None:
        self._flush()
        self._writer.close()

    def _flush(self) -> None:
        rows, self._rows, self._size = self._rows, [], 0
        if rows:
            self._writer.write_table(pa.Table.from_pylist(rows, self._writer.schema))


def write_parquet(export: Export) -> None:
    dataset, table = export.dataset, Utterances(export.dataset)
    types = {c.name: _TYPES[c.kind] for c in table.columns if c.name != "copies"}
    schemas = {"turns": pa.schema(types | {"context": _SAID}), "dialogues": _DIALOGUE}
    parts: dict[tuple[str, str], _Part] = {}
    with ExitStack() as stack:

        def add(config: str, split: str, row: Mapping[str, Any], copies: int, size: int) -> None:
            for _ in range(copies):
                if (config, split) not in parts:
                    part = _Part(export.path / config / f"{split}.parquet", schemas[config])
                    parts[config, split] = stack.enter_context(closing(part))
                parts[config, split].add(row, size)

        for dialogue in export.dialogues:
            split = dataset.split_of(dialogue)
            said = [{"speaker": turn.speaker, "text": turn.text} for turn in dialogue.turns]
            for number, cells in enumerate(table.rows_of(dialogue)):
                pairs = zip(table.columns, cells, strict=True)
                row = {column.name: _typed(column.kind, cell) for column, cell in pairs}
                row["context"] = said[max(0, number - CONTEXT_TURNS) : number]
                add("turns", split, row, row.get("copies", 1), 1)
            whole = _whole(dataset, dialogue) | {"turns": said}
            add("dialogues", split, whole, dataset.copies(dialogue), 1 + len(said))
    export.front_matter["configs"] = [
        {
            "config_name": config,
            "default": config == "turns",
            "data_files": [
                {"split": split, "path": f"{config}/{split}.parquet"}
                for split in SPLITS
                if (config, split) in parts
            ],
        }
        for config in schemas
    ]
    export.notes.append(
        "`load_dataset(FOLDER)` gives one row for each turn, with up to "
        f'{CONTEXT_TURNS} earlier turns as `context`. `load_dataset(FOLDER, "dialogues")` gives '
        "one row for each dialogue. An act's value is text. A row that balancing drew several "
        "times is repeated, and one that it did not draw is left out."
    )


def _whole(dataset: Dataset, dialogue: Dialogue) -> dict[str, Any]:
    return {
        "dialogue_id": dialogue.id,
        "game": dialogue.game,
        "condition": dialogue.meta.get("condition"),
        "outcome": dialogue.outcome.status,
        "scenario": _typed("json", dialogue.scenario),
        "ending": json_text(dialogue.outcome.to_json()),
        "weight": dataset.weight(dialogue),
    }


def _typed(kind: str, value: Any) -> Any:
    if value is None or kind == "text":
        return value
    match kind:
        case "json":
            return json_text(value)
        case Scheme.Type.ORDINAL:
            return float(value)
        case Scheme.Type.VECTOR:
            return [{"name": name, "value": float(share)} for name, share in value.items()]
        case Scheme.Type.ACTS:
            return [act | _as_text(act, "issue", "value") for act in value]
        case Scheme.Type.SPANS:
            return [span | _as_text(span, "text") for span in value]
    return value


def _as_text(record: Mapping[str, Any], *keys: str) -> dict[str, str]:
    return {key: str(record[key]) for key in keys if record.get(key) is not None}
