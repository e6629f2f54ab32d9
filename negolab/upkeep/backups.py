"""A backup is one tar file: `backup.json`, the database as SQLite, the secret key and `files/`."""

import contextlib
import hashlib
import json
import os
import shutil
import sqlite3
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from agents.errors import InputError
from negolab.upkeep.rows import holds_data, replace_rows, sqlite_aside

FORMAT = 1
LATEST = "last-backup"
_ABOUT, _DATABASE, _KEY, _FILES = "backup.json", "database.sqlite3", "secret-key", "files"
# Folders of `files/` that are made again when they are needed.
_CACHES = ("embeddings", "journals", "locks", "stages", "uploads")


@contextlib.contextmanager
def _scratch() -> Iterator[Path]:
    """In the home, which is private and on the same disk as the files."""
    try:
        with tempfile.TemporaryDirectory(prefix="scratch-", dir=settings.HOME) as folder:
            yield Path(folder)
    except OSError as error:
        raise InputError(f"{error.filename or 'A file'}: {error.strerror or error}.") from error


def _key_mark(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def back_up(path: Path) -> dict[str, Any]:
    """The database comes first. A file is written before its row, so each row finds its file."""
    if path.exists():
        raise InputError(f"{path} is already there. Name a new file.")
    if path.resolve().is_relative_to(settings.MEDIA_ROOT):
        raise InputError(f"{path} is among the files that it would hold. Choose another folder.")
    about = {
        "format": FORMAT,
        "made": timezone.now().isoformat(),
        "key": _key_mark(settings.SECRET_KEY),
    }
    with _scratch() as scratch:
        _copy_database(scratch / _DATABASE)
        (scratch / _ABOUT).write_text(json.dumps(about))
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}.")
        # Only its owner can read a temporary file, and the link keeps that.
        with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".partial") as draft:
            with tarfile.open(fileobj=draft, mode="w") as archive:
                for name in (_ABOUT, _DATABASE):
                    archive.add(scratch / name, name)
                if not os.environ.get("NEGOLAB_SECRET_KEY"):
                    archive.add(settings.HOME / _KEY, _KEY)
                files = _add_files(archive)
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
            Path(draft.name).touch()
        (settings.HOME / LATEST).touch()
    return {"path": str(path), "bytes": path.stat().st_size, "files": files}


def _copy_database(target: Path) -> None:
    if connection.vendor != "sqlite":
        with sqlite_aside(target) as aside:
            replace_rows("default", aside)
        return
    # It reads one moment of the database, and holds up no writer.
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(target)])


def _add_files(archive: tarfile.TarFile) -> int:
    root, count = Path(settings.MEDIA_ROOT), 0
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(set(inner) - set(_CACHES if Path(folder) == root else ()))
        for path in (Path(folder, name) for name in sorted(names)):
            # A running job replaces and deletes its own files.
            with contextlib.suppress(FileNotFoundError), path.open("rb") as file:
                entry = archive.gettarinfo(
                    arcname=f"{_FILES}/{path.relative_to(root)}", fileobj=file
                )
                # Two models may share weights through a link, and each must come back whole.
                entry.type, entry.linkname = tarfile.REGTYPE, ""
                entry.size = os.fstat(file.fileno()).st_size
                archive.addfile(entry, file)
                count += 1
    return count


def restore(path: Path, *, replace: bool) -> dict[str, Any]:
    """Nothing changes until the whole backup has been read, and what it replaces has been saved."""
    occupied = holds_data()
    if occupied and not replace:
        raise InputError(
            "This negolab has data already. Add --replace to put the backup in its place. "
            "What is here now is then backed up first."
        )
    with _scratch() as scratch:
        about, saved = _unpack(path, scratch), None
        key = (scratch / _KEY).read_text() if (scratch / _KEY).exists() else None
        same_key = about["key"] == _key_mark(settings.SECRET_KEY)
        if not same_key and (key is None or os.environ.get("NEGOLAB_SECRET_KEY")):
            raise InputError(
                "The backup was made under another secret key, on which pseudonyms depend. "
                + (
                    f"Unset NEGOLAB_SECRET_KEY, or set it to the backup's file “{_KEY}”."
                    if key
                    else "Set NEGOLAB_SECRET_KEY to that key."
                )
            )
        try:
            with sqlite_aside(scratch / _DATABASE) as aside:
                if occupied:
                    saved = settings.HOME / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.tar"
                    back_up(saved)
                _put_files(scratch / _FILES)
                rows = replace_rows(aside, "default")
        except DatabaseError as error:
            raise InputError(f"{path} was not restored, and no row has changed: {error}") from error
        if not same_key:
            (scratch / _KEY).chmod(0o600)
            (scratch / _KEY).replace(settings.HOME / _KEY)
    return {
        "made": about["made"],
        "rows": sum(rows.values()),
        "saved": saved and str(saved),
        "new_key": not same_key,
    }


def _unpack(path: Path, folder: Path) -> dict[str, Any]:
    try:
        with tarfile.open(path) as archive:
            archive.extractall(folder, filter="data")
        about: dict[str, Any] = json.loads((folder / _ABOUT).read_bytes())
        if about["format"] > FORMAT:
            raise InputError(f"{path} is from a newer negolab. Upgrade this one first.")
        with contextlib.closing(
            sqlite3.connect(f"{(folder / _DATABASE).as_uri()}?mode=ro", uri=True)
        ) as copy:
            sound = copy.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except InputError:
        raise
    except (tarfile.TarError, sqlite3.Error, EOFError, ValueError, KeyError, TypeError):
        sound = False
    except FileNotFoundError:
        if not path.exists():
            raise
        sound = False
    if not sound:
        raise InputError(f"{path} is not a whole backup of negolab. It may have been cut short.")
    return about


def _put_files(unpacked: Path) -> None:
    for path in filter(Path.is_file, sorted(unpacked.rglob("*"))):
        target = Path(settings.MEDIA_ROOT) / path.relative_to(unpacked)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)
