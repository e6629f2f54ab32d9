"""Imports a file, a folder or an archive into a corpus."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.formats import dialogue_file, negochat
from collection.formats.files import files_in
from collection.store.staging import add_all
from negolab.models import Project

FORMATS = {format.name: format for format in (dialogue_file.FORMAT, negochat.FORMAT)}


def import_path(
    project: Project, path: Path, corpus: str, *, format: str | None = None
) -> dict[str, Any]:
    if format is not None and format not in FORMATS:
        raise InputError(unknown_name("format", format, FORMATS))
    candidates = [FORMATS[format]] if format else list(FORMATS.values())
    files = list(files_in(path))
    chosen = next((c for c in candidates if any(map(c.fits, files))), None)
    if chosen is None:
        raise InputError(f"{path} holds no dialogues in a known format.")

    def dialogues() -> Iterator[Dialogue]:
        for file in filter(chosen.fits, files):
            yield from chosen.read(file)

    _, saved = add_all(
        project,
        corpus,
        dialogues(),
        author=chosen.author,
        schemes=chosen.schemes,
        credits=[chosen.credit],
    )
    return {"dialogues": saved.dialogues, "turns": saved.turns, "skipped": saved.skipped}
