"""Zip files whose bytes depend on their contents alone."""

import shutil
import zipfile
from pathlib import Path
from typing import IO


def add_member(archive: zipfile.ZipFile, name: str, content: IO[bytes], size: int) -> None:
    member = zipfile.ZipInfo(name)
    member.compress_type, member.file_size = zipfile.ZIP_DEFLATED, size
    member.create_system, member.external_attr = 3, 0o100644 << 16
    with archive.open(member, "w") as target:
        shutil.copyfileobj(content, target)


def zip_folder(folder: Path, out: Path) -> None:
    with zipfile.ZipFile(out, "w") as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            with path.open("rb") as content:
                name = path.relative_to(folder).as_posix()
                add_member(archive, name, content, path.stat().st_size)
