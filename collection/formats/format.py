"""What the importer needs to know of a file format."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from agents.dialogue import Dialogue
from collection.formats.files import File
from collection.store.schemes import SchemeSpec
from collection.store.staging import Credit


@dataclass(frozen=True)
class Format:
    """`fits` takes a quick look at a file. `author` is credited with its texts and labels."""

    name: str
    title: str
    fits: Callable[[File], bool]
    read: Callable[[File], Iterator[Dialogue]]
    author: str = ""
    credit: Credit = field(default_factory=Credit)
    schemes: tuple[SchemeSpec, ...] = ()


def has_keys(file: File, *keys: str) -> bool:
    """Whether the file looks like JSON with all of these keys near its start."""
    start = file.text[:200_000].lstrip()
    return start.startswith(("{", "[")) and all(re.search(rf'"{key}"\s*:', start) for key in keys)


def options(*names: str) -> list[dict[str, str]]:
    return [{"name": name} for name in names]
