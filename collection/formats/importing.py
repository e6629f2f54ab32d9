"""Imports a file, a folder or an archive into a corpus: all of it, or none."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.progress import Progress
from collection.formats import limits
from collection.formats.columns import IGNORE, LABEL, ROLES, column_names
from collection.formats.detection import FORMATS, Reading, roles_of, sources, table_of
from collection.formats.downloads import Download, fetch
from collection.formats.files import File
from collection.formats.format import Format
from collection.formats.tables import column_key
from collection.store.filters import Filter
from collection.store.overview import overview_of
from collection.store.saving import LabelClashError, Saved
from collection.store.schemes import SchemeSpec
from collection.store.staging import Credit, add_all, checked_name
from negolab.models import Project

_IGNORED_NAMED = 20
_CREDITS = {format.author: format.credit for format in FORMATS.values() if format.author}


def import_path(
    project: Project,
    path: Path,
    corpus: str,
    reading: Reading | None = None,
    credit: Credit | None = None,
    progress: Progress = lambda fraction, message: None,
) -> dict[str, Any]:
    """Add the path's new dialogues to the corpus of this name, and return the report."""
    feed = _Feed(path, reading or Reading(), [credit] if credit else [])

    def report_progress(saved: Saved) -> None:
        seen = saved.dialogues + saved.skipped
        progress(0.95 * feed.fraction, f"Read {seen:,} dialogue{'s' * (seen != 1)}")

    try:
        stored, saved = add_all(
            project,
            corpus,
            feed.dialogues(),
            schemes=feed.schemes,
            credits=feed.credits,
            progress=report_progress,
        )
    except LabelClashError as error:
        raise InputError(f"{feed.reading.name_of(path)}, {error}") from None
    progress(0.95, "Counting")
    overview_of(stored, Filter())
    return {
        "dialogues": saved.dialogues,
        "turns": saved.turns,
        "skipped": saved.skipped,
        "without_text": saved.empty,
        "already_there": saved.repeated,
        "renamed": saved.renamed,
        "corpus": stored.name,
        "corpus_id": stored.pk,
        "formats": feed.formats,
        "columns": feed.columns,
        "ignored": feed.ignored[:_IGNORED_NAMED],
        "ignored_count": len(feed.ignored),
        "licence": stored.licence,
    }


def import_download(
    project: Project, download: Download, corpus: str, progress: Progress
) -> dict[str, Any]:
    checked_name(corpus)
    with TemporaryDirectory(prefix="negolab-download-") as folder:
        fetch(download, Path(folder), lambda message: progress(0, message))
        reading = Reading(download.format.name, shown_as=download.repository)
        credit = Credit(notes=f"Downloaded from {download.origin}")
        return import_path(project, Path(folder), corpus, reading, credit, progress)


def describe_import(report: Mapping[str, Any]) -> str:
    def count(number: int, noun: str) -> str:
        return f"{number:,} {noun}{'s' * (number != 1)}"

    added = f"{count(report['dialogues'], 'dialogue')} and {count(report['turns'], 'turn')}"
    lines = [f"Added {added} to “{report['corpus']}”."]
    if report["already_there"]:
        lines.append(f"Skipped {report['already_there']:,} already there.")
    if report["without_text"]:
        lines.append(f"Skipped {report['without_text']:,} with no text.")
    if report["renamed"]:
        lines.append(f"Gave {report['renamed']:,} a new ID, because other dialogues had theirs.")
    if report["columns"]:
        columns = report["columns"].items()
        read = (f"“{name}” as {ROLES[role]}" for name, role in columns if role != IGNORE)
        lines.append(f"Read the columns {', '.join(read)}.")
        # A column of a label's sources has no role of its own, but is read with the label.
        used = {column_key(f"{name} source") for name, role in columns if role in (LABEL, "acts")}
        spare = (name for name, role in columns if role == IGNORE and column_key(name) not in used)
        if unread := [f"“{name}”" for name in spare]:
            lines.append(f"Left out the column{'s' * (len(unread) > 1)} {', '.join(unread)}.")
    if report["ignored"]:
        more = report["ignored_count"] - len(report["ignored"])
        lines.append(
            f"Not read: {', '.join(report['ignored'])}{f' and {more:,} more' * bool(more)}."
        )
    if report["licence"]:
        lines.append(f"Licence: {report['licence']}.")
    return "\n".join(lines)


class _Feed:
    """Reads the files in turn, and notes on the way what the corpus and the report need."""

    def __init__(self, path: Path, reading: Reading, credits: list[Credit]) -> None:
        self.path, self.reading, self.credits = path, reading, credits
        self.schemes: list[SchemeSpec] = []
        self.formats: list[str] = []
        self.columns: dict[str, str] = {}
        self.ignored: list[str] = []
        self.fraction = 0.0

    def dialogues(self) -> Iterator[Dialogue]:
        start, spoken = 0.0, False
        cards: dict[str, Credit] = {}
        inferred: dict[str, list[Credit]] = {}
        for file, format in sources(self.path, self.reading, self.ignored, cards):
            self._note(file, format)
            # Parsing a whole file before any of it is stored finds its faults early.
            dialogues = [_checked(dialogue, file, format) for dialogue in format.read(file)]
            # An export of a public corpus still names it as each dialogue's author.
            authors = dict.fromkeys(dialogue.meta.get("author", "") for dialogue in dialogues)
            inferred[file.name] = [_CREDITS[author] for author in authors if author in _CREDITS]
            for number, dialogue in enumerate(dialogues, 1):
                self.fraction = start + (file.done - start) * number / len(dialogues)
                spoken = spoken or any(turn.text.strip() for turn in dialogue.turns)
                yield dialogue
            start = file.done
        if not spoken:
            raise InputError(f"{self.reading.name_of(self.path)} holds no dialogue with text.")
        # A card knows better than a format: any corpus can be written in NegoChat's shape.
        for name, credits in inferred.items():
            self.credits += [cards[name]] if name in cards else credits

    def _note(self, file: File, format: Format) -> None:
        if format.name not in self.formats:
            self.formats.append(format.name)
            self.schemes += format.schemes
        if format.name == "table":
            table = table_of(file, self.reading.columns)
            roles = roles_of(file, self.reading.columns)
            self.columns |= dict(zip(column_names(table), roles, strict=True))
            self.ignored += [f"{file.name}, sheet “{sheet}”" for sheet in table.other_sheets]


def _checked(dialogue: Dialogue, file: File, format: Format) -> Dialogue:
    """Holds every format to the same limits, and credits the dialogue to its corpus."""
    place = f"{file.name}, dialogue “{dialogue.id[:60]}”"
    if len(dialogue.turns) > limits.TURNS:
        raise InputError(f"{place} has more than {limits.TURNS:,} turns, which is the limit.")
    if not 0 < len(dialogue.id) <= 200:
        raise InputError(f"{place}: an ID should have 1 to 200 characters.")
    for number, turn in enumerate(dialogue.turns, 1):
        if len(turn.text) > limits.TEXT_CHARACTERS:
            raise InputError(
                f"{place}, turn {number} has more than {limits.TEXT_CHARACTERS:,} characters, "
                "which is the limit."
            )
        if not 0 < len(turn.speaker) <= 200 or len(turn.event or "") > 100:
            raise InputError(f"{place}, turn {number}: the speaker or event is empty or too long.")
    if not format.author:
        return dialogue
    return replace(dialogue, meta={"author": format.author, **dialogue.meta})
