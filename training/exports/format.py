"""What a format's writer is given, and the formats by name."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from agents.dialogue import Dialogue
from training.exports.dataset import Dataset


@dataclass(frozen=True)
class Format:
    """`writer` names a module's function `(Export) -> None`, which is loaded when it is needed.

    A format with no `suffix` is a folder. One that is `by_split` is a folder for several splits.
    """

    title: str
    summary: str
    writer: str
    suffix: str = ""
    by_split: bool = False

    def is_folder(self, dataset: Dataset) -> bool:
        return not self.suffix or (self.by_split and len(dataset.splits) > 1)


FORMATS = {
    "jsonl": Format(
        "JSON Lines", "One dialogue a line, with everything.", "documents.write_jsonl", ".jsonl"
    ),
    "csv": Format("CSV", "One row for each utterance.", "tables.write_csv", ".csv"),
    "xlsx": Format("Excel", "One row for each utterance.", "workbook.write_xlsx", ".xlsx"),
    "parquet": Format("Parquet", "A folder for Hugging Face datasets.", "parquet.write_parquet"),
    "convokit": Format("ConvoKit", "A corpus folder.", "convokit.write_convokit"),
    "libsvm": Format("LibSVM", "Labelled turns as word features.", "libsvm.write_libsvm"),
    "negochat": Format(
        "NegoChat JSON", "Turns and acts of the job game.", "documents.write_negochat", ".json"
    ),
    "chat": Format(
        "Chat messages", "For fine-tuning a language model.", "chat.write_chat", ".jsonl", True
    ),
}


@dataclass(frozen=True)
class Options:
    """`scheme` is LibSVM's labels, and `assistant` the speaker whom a chat model learns to be."""

    scheme: str | None = None
    assistant: str | None = None


@dataclass
class Export:
    """`dialogues` can be read once. A writer fills `path`, and adds to the card's `notes`."""

    dataset: Dataset
    dialogues: Iterator[Dialogue]
    path: Path
    options: Options
    notes: list[str] = field(default_factory=list)
    front_matter: dict[str, Any] = field(default_factory=dict)


def text_file(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", newline="")


def json_text(value: Any) -> str:
    """On one line, also for a program that splits lines on Unicode's other breaks."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isascii() else text.translate(_LINE_BREAKS)


_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
