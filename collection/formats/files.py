"""Finds the files in a path, through folders, zip and gzip. Nothing is unpacked to disk."""

import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, Any

from agents.errors import InputError
from collection.formats import limits
from collection.formats.text import decode

# A damaged archive fails in its index, in its names or in whichever decompressor it asks for.
_DAMAGED = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, OverflowError, NotImplementedError),
)


@dataclass(frozen=True)
class File:
    """`name` is for messages. `done` is the share of the whole path read after this file.

    `tables` spares parsing a table once to detect its format and again to read it.
    """

    name: str
    data: bytes
    done: float = 1.0
    alone: bool = True
    tables: dict[frozenset[str], Any] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.name)

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


def read_file(path: Path, name: str | None = None) -> File:
    """One file as it is on disk, within the limit on size."""
    name = _printable(name or str(path))
    try:
        _check_size(name, path.stat().st_size)
        with path.open("rb") as stream:
            return File(name, _read(stream, name))
    except OSError as error:
        raise InputError(f"{name} cannot be read: {str(error.strerror).lower()}.") from None


def files_in(path: Path, name: str | None = None) -> Iterator[File]:
    """Every file in or under `path`, in natural order, less hidden ones."""
    name = str(path) if name is None else name
    found = [(path, name)]
    if path.is_dir():
        found = []
        for entry in path.rglob("*"):
            inner = entry.relative_to(path).as_posix()
            if not _is_hidden(inner) and entry.is_file():
                found.append((entry, f"{name.rstrip('/')}/{inner}" if name else inner))
                _check_count(name, len(found))
    unpacker = _Unpacker(name or "The upload")
    for index, (entry, shown) in enumerate(sorted(found, key=lambda pair: _natural(pair[1]))):
        file = read_file(entry, shown)
        yield from unpacker.unpack(file.name, file.data, index / len(found), 1 / len(found), 0)


def is_workbook(data: bytes) -> bool:
    if not data.startswith(b"PK"):
        return False
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return "xl/workbook.xml" in archive.namelist()
    except _DAMAGED:
        return False


class _Unpacker:
    """Counts what one path has unpacked to, across all of its archives."""

    def __init__(self, name: str) -> None:
        self.name, self.size, self.count = name, 0, 0

    def unpack(
        self, name: str, data: bytes, start: float, share: float, depth: int
    ) -> Iterator[File]:
        is_gzip, is_tar = data.startswith(b"\x1f\x8b"), data[257:263] in (b"ustar\0", b"ustar ")
        is_zip = data.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not is_workbook(data)
        if not (is_gzip or is_tar or is_zip):
            self.size, self.count = self.size + len(data), self.count + 1
            _check_count(self.name, self.count)
            check_unpacked(self.name, self.size)
            yield File(name, data, start + share, alone=share == 1)
            return
        if depth >= limits.ARCHIVE_DEPTH:
            raise InputError(
                f"{name}: archives are nested more than {limits.ARCHIVE_DEPTH} deep, "
                "which is the limit."
            )
        members = _gzip if is_gzip else _zip if is_zip else _tar
        before = self.size
        try:
            for index, (inner, content, total) in enumerate(members(name, data)):
                part = share / total
                yield from self.unpack(inner, content, start + index * part, part, depth + 1)
        except InputError:
            raise
        except _DAMAGED as error:
            raise InputError(f"{name} is damaged or cut off: {error}.") from None
        # An archive inside another was itself unpacked, even if it holds next to nothing.
        self.size = max(self.size, before + len(data))
        check_unpacked(self.name, self.size)


def _gzip(name: str, data: bytes) -> Iterator[tuple[str, bytes, int]]:
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        yield re.sub(r"(?i)\.gz$", "", name), _read(stream, f"{name}, unpacked,"), 1


def _zip(name: str, data: bytes) -> Iterator[tuple[str, bytes, int]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and not _is_hidden(m.filename)]
        _check_count(name, len(members))
        check_unpacked(name, sum(member.file_size for member in members))
        for member in sorted(members, key=lambda member: _natural(member.filename)):
            inner = _printable(f"{name}/{member.filename}")
            _check_size(inner, member.file_size)
            if member.flag_bits & 1:
                raise InputError(f"{inner} is protected by a password. Unpack it first.")
            try:
                with archive.open(member) as stream:
                    content = _read(stream, inner)
            except NotImplementedError:
                raise InputError(f"{inner} is packed by a rare method. Unpack it first.") from None
            yield inner, content, len(members)


def _tar(name: str, data: bytes) -> Iterator[tuple[str, bytes, int]]:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        members = [m for m in archive if m.isfile() and not _is_hidden(m.name)]
        for member in sorted(members, key=lambda member: _natural(member.name)):
            if stream := archive.extractfile(member):
                inner = _printable(f"{name}/{member.name}")
                yield inner, _read(stream, inner), len(members)


def check_unpacked(name: str, size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        limit = limits.megabytes(limits.UNPACKED_BYTES)
        raise InputError(f"{name} unpacks to more than {limit}, which is the limit.")


def _read(stream: IO[bytes] | gzip.GzipFile, name: str) -> bytes:
    """Reads in pieces, because an archive's own word on its size cannot be trusted."""
    buffer = io.BytesIO()
    while piece := stream.read(limits.MEGABYTE):
        buffer.write(piece)
        _check_size(name, buffer.tell())
    return buffer.getvalue()


def _check_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        limit = limits.megabytes(limits.FILE_BYTES)
        raise InputError(f"{name} is larger than {limit}, the limit for one file. Split it.")


def _check_count(name: str, count: int) -> None:
    if count > limits.FILES:
        raise InputError(f"{name} holds more than {limits.FILES:,} files, which is the limit.")


def _is_hidden(name: str) -> bool:
    """Also what macOS adds to a zip, and the lock file of an open Excel workbook."""
    parts = [part for part in PurePosixPath(name).parts if part != ".."]
    return any(part.startswith((".", "__MACOSX", "~$")) for part in parts)


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.lower())


def _printable(name: str) -> str:
    return name.encode("utf-8", "replace").decode()
