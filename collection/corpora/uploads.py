"""Files that wait between their upload and their import, and the preview of them."""

import shutil
import time
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from agents.dialogue import Dialogue
from agents.errors import InputError
from collection.formats.columns import column_names
from collection.formats.detection import Reading, roles_of, sources, table_of
from collection.formats.format import Format
from negolab.models import Project

# Long enough to retry a failed job after a weekend.
_KEPT_S = 7 * 24 * 3600
_DIALOGUES_SHOWN = 3


@dataclass(frozen=True)
class Column:
    name: str
    role: str
    examples: list[str]


@dataclass
class Preview:
    """The start of the first file that holds dialogues, as far as it could be read."""

    file: str = ""
    format: Format | None = None
    columns: list[Column] = field(default_factory=list)
    other_sheets: tuple[str, ...] = ()
    dialogues: list[Dialogue] = field(default_factory=list)
    error: str = ""


def upload_folder(project: Project, key: uuid.UUID) -> Path:
    return Path(settings.MEDIA_ROOT) / "uploads" / f"{project.pk}-{key.hex}"


def keep_upload(project: Project, files: Iterable["UploadedFile[bytes]"]) -> uuid.UUID:
    folder = upload_folder(project, key := uuid.uuid4())
    folder.mkdir(parents=True)
    for old in folder.parent.iterdir():
        if old.stat().st_mtime < time.time() - _KEPT_S:
            shutil.rmtree(old, ignore_errors=True)
    for number, file in enumerate(files):
        name = Path(file.name or "upload").name.encode()[-200:].decode(errors="ignore")
        path = folder / name
        # A browser sends no folders, so two files can have one name.
        if path.exists():
            path = folder / f"({number})" / name
            path.parent.mkdir(exist_ok=True)
        with path.open("wb") as out:
            out.writelines(file.chunks())
    return key


def preview_of(folder: Path, reading: Reading) -> Preview:
    preview = Preview()
    try:
        file, preview.format = next(sources(folder, reading, [], {}))
        preview.file = file.name
        if preview.format.name == "table":
            table = table_of(file, reading.columns)
            preview.other_sheets = table.other_sheets
            roles = roles_of(file, reading.columns)
            for column, name in enumerate(column_names(table)):
                cells = filter(None, (row.get(column) for row in table.rows[:50]))
                preview.columns.append(Column(name, roles[column], list(dict.fromkeys(cells))[:3]))
        preview.dialogues = list(islice(preview.format.read(file), _DIALOGUES_SHOWN))
    except InputError as error:
        preview.error = str(error)
    return preview
