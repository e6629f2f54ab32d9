"""What a format's writer is given, and the formats by name."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from agents.dialogue import Dialogue
from training.exports.dataset import TRAIN, Dataset


@dataclass(frozen=True)
class Format:
    """`writer` names a module's function `(Export) -> None`, which is loaded when it is needed.

    A format with no `suffix` is a folder. One that is `by_split` is a folder for several splits.
    It `repeats` the units that it writes as often as balancing drew them.
    """

    title: str
    summary: str
    writer: str
    suffix: str = ""
    by_split: bool = False
    repeats: tuple[str, ...] = ("turn", "dialogue")
    holds_factors: bool = True

    def is_folder(self, dataset: Dataset) -> bool:
        return not self.suffix or (self.by_split and len(dataset.splits) > 1)

    def caveat(self, facts: Mapping[str, Any], *, once: bool = False) -> str:
        """What a reader must know if the rows are not balanced just as they are loaded."""
        if not (balance := facts.get("balance")) or facts.get("only", TRAIN) != TRAIN:
            return ""
        repeated = balance["unit"] in self.repeats
        if not repeated and not self.holds_factors:
            advice = " Balance whole dialogues instead." if self.repeats else ""
            return f"Not balanced: this format has no place for it.{advice}"
        if balance["method"] == "weights":
            return f"Balanced only if you apply each {balance['unit']}'s “weight”."
        if once or not repeated:
            return f"Balanced only if you repeat each {balance['unit']} by its “copies”."
        return ""


FORMATS = {
    "jsonl": Format(
        "JSON Lines",
        "One dialogue a line, with everything.",
        "documents.write_jsonl",
        ".jsonl",
        repeats=(),
    ),
    "csv": Format("CSV", "One row for each utterance.", "tables.write_csv", ".csv"),
    "xlsx": Format("Excel", "One row for each utterance.", "workbook.write_xlsx", ".xlsx"),
    "parquet": Format("Parquet", "A folder for Hugging Face datasets.", "parquet.write_parquet"),
    "convokit": Format("ConvoKit", "A corpus folder.", "convokit.write_convokit", repeats=()),
    "libsvm": Format("LibSVM", "Labelled turns as word features.", "libsvm.write_libsvm"),
    "negochat": Format(
        "NegoChat JSON",
        "Turns and acts of the job game.",
        "documents.write_negochat",
        ".json",
        repeats=(),
        holds_factors=False,
    ),
    "chat": Format(
        "Chat messages",
        "For fine-tuning a language model.",
        "chat.write_chat",
        ".jsonl",
        by_split=True,
        repeats=("dialogue",),
        holds_factors=False,
    ),
}


TABLES = ("csv", "xlsx")


@dataclass(frozen=True)
class Options:
    """`scheme` is LibSVM's labels, and `assistant` the speaker whom a chat model learns to be.

    With `once`, a table has each turn of a snapshot once, however often balancing drew it.
    """

    scheme: str | None = None
    assistant: str | None = None
    once: bool = False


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
