"""Writes an export beside its place, and moves it there only when it is whole."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml
from django.template.defaultfilters import pluralize

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.progress import Progress
from collection.formats.provenance import CARD_ENDING
from training.exports.archives import zip_folder
from training.exports.card import card_text
from training.exports.dataset import Dataset, nothing_in
from training.exports.format import FORMATS, TABLES, Export, Options, text_file
from training.exports.tally import Tally

CARD = "README.md"
_CONTENTS = re.compile(r"^Written by negolab: (.*)\.$", re.MULTILINE)


def quiet(done: float, step: str) -> None:
    pass


def format_for(out: Path) -> str:
    """The format that a file's name implies."""
    return {".csv": "csv", ".xlsx": "xlsx", ".parquet": "parquet"}.get(out.suffix.lower(), "jsonl")


def write_export(
    dataset: Dataset,
    out: Path,
    format: str = "jsonl",
    options: Options | None = None,
    progress: Progress = quiet,
) -> dict[str, Any]:
    """A file gets its card beside it, and a folder inside it. A folder named X.zip is packed."""
    if format not in FORMATS:
        raise InputError(unknown_name("format", format, FORMATS))
    if not dataset.size and format != "jsonl":
        raise InputError(nothing_in(dataset))
    options = options or Options()
    caveat = FORMATS[format].caveat(dataset.facts, once=options.once and format in TABLES)
    folder = FORMATS[format].is_folder(dataset)
    packed = folder and out.suffix.lower() == ".zip"
    try:
        stream = out.is_char_device() or out.is_fifo()
        place = out if stream else out.resolve()
        _check_place(out, place, folder=folder and not packed)
        beside = None if stream else place.parent
        with tempfile.TemporaryDirectory(prefix=".negolab-", dir=beside) as name:
            work = Path(name)
            draft = work / "draft"
            if folder:
                draft.mkdir()
            card, counts = _write(dataset, draft, format, options, caveat, progress)
            with text_file(draft / CARD if folder else work / CARD) as file:
                file.write(card)
            if packed:
                zip_folder(draft, work / "packed")
                draft = work / "packed"
            card_path = _publish(draft, place, None if folder else work / CARD, stream=stream)
    except OSError as error:
        raise InputError(f"{out} cannot be written: {error.strerror or error}.") from None
    return {
        "dialogues": sum(counts.get("dialogues", {}).values()),
        "turns": sum(counts.get("turns", {}).values()),
        "format": format,
        "path": str(out),
        "card": str(card_path) if card_path else None,
        "masked": counts.get("masks", {}),
        "dropped": dict(dataset.facts["dropped"]),
        "caveat": caveat,
    }


def size_of(report: Mapping[str, Any]) -> str:
    dialogues, turns = report["dialogues"], report["turns"]
    return f"{dialogues:,} dialogue{pluralize(dialogues)} with {turns:,} turn{pluralize(turns)}"


def with_progress(dataset: Dataset, progress: Progress, step: str) -> Iterator[Dialogue]:
    for done, dialogue in enumerate(dataset.dialogues()):
        if done % 100 == 0:
            progress(done / max(1, dataset.size), step)
        yield dialogue


def _write(
    dataset: Dataset, draft: Path, format: str, options: Options, caveat: str, progress: Progress
) -> tuple[str, dict[str, Any]]:
    tally = Tally(dataset)
    dialogues = tally.counting(with_progress(dataset, progress, "Writing the dialogues"))
    export = Export(dataset, dialogues, draft, options, [f"**{caveat}**"] if caveat else [])
    module, function = FORMATS[format].writer.split(".")
    getattr(import_module(f"training.exports.{module}"), function)(export)
    if draft.is_dir():
        export.notes.append(f"Written by negolab: {', '.join(_files_in(draft))}.")
    counts = tally.to_json()
    card = card_text(dataset.facts, counts, export.notes)
    if export.front_matter:
        card = f"---\n{yaml.safe_dump(export.front_matter, sort_keys=False)}---\n\n{card}"
    return card, counts


def _check_place(out: Path, place: Path, *, folder: bool) -> None:
    if not place.exists():
        place.parent.mkdir(parents=True, exist_ok=True)
    elif not folder and place.is_dir():
        raise InputError(f"{out} is a folder. Name a file in it.")
    elif folder and not place.is_dir():
        raise InputError(f"{out} is a file, and this export is a folder. Name a new folder.")
    elif folder and (foreign := set(_files_in(place)) - _written_before(place)):
        raise InputError(
            f"{out} holds {min(foreign)}, which no export wrote. Name a new or an empty folder."
        )


def _written_before(folder: Path) -> set[str]:
    card = folder / CARD
    listed = card.is_file() and _CONTENTS.search(card.read_text("utf-8", errors="replace"))
    return {CARD, *listed[1].split(", ")} if listed else set()


def _files_in(folder: Path) -> list[str]:
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if not p.is_dir())


def _publish(draft: Path, place: Path, card: Path | None, *, stream: bool) -> Path | None:
    """Returns where the card can be read, if it is a file of its own."""
    if stream:
        with draft.open("rb") as source, place.open("wb") as target:
            shutil.copyfileobj(source, target)
        return None
    if card:
        card = card.replace(place.with_name(f"{place.name}{CARD_ENDING}"))
    if place.is_dir():
        place.replace(draft.with_name("earlier"))
    draft.replace(place)
    return place / CARD if place.is_dir() else card
