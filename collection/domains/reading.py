"""Finds the domains in a path: YAML files and folders of Genius XML, zipped or not."""

import re
from collections import defaultdict
from pathlib import Path, PurePosixPath

from agents.errors import InputError
from agents.games.domainfile import read_domain
from agents.games.genius import FoundDomain, read_genius
from collection.formats.files import File, files_in
from collection.formats.limits import MEGABYTE, megabytes

FILE_BYTES = 2 * MEGABYTE
FILES = 500

_YAML = (".yaml", ".yml", ".json")
_ENCODING = re.compile(rb"""<\?xml[^<>]*encoding=["']([\w-]+)""")


def domains_in(path: Path, name: str | None = None) -> list[FoundDomain]:
    """Raises InputError for a file that cannot be read, and when there is no domain."""
    folders: dict[PurePosixPath, list[File]] = defaultdict(list)
    wanted = (file for file in files_in(path, name) if file.suffix in (".xml", *_YAML))
    for count, file in enumerate(wanted, 1):
        if count > FILES:
            raise InputError(f"{name or 'The upload'} has more than {FILES} files, the limit.")
        if len(file.data) > FILE_BYTES:
            raise InputError(
                f"{file.name} is over {megabytes(FILE_BYTES)}, the limit for a domain."
            )
        folders[PurePosixPath(file.name).parent].append(file)
    found: list[FoundDomain] = []
    for folder, files in folders.items():
        # Other tools keep their own YAML and JSON beside a Genius domain.
        if texts := {file.name: _xml_text(file) for file in files if file.suffix == ".xml"}:
            found.append(read_genius(folder.name.removesuffix(".zip").strip("."), texts))
            continue
        for domain in (read_domain(file.text, file.name) for file in files):
            found.append(FoundDomain(domain.name, domain.issues, len(domain.scorecards), domain))
    if not found:
        where = path if name is None else name or "The upload"
        raise InputError(f"{where} holds no Genius file (.xml) and no domain file (.yaml).")
    return found


def _xml_text(file: File) -> str:
    """Editors save as UTF-8 and leave the declaration, so it is trusted only for other bytes."""
    declared = _ENCODING.search(file.data[:1000])
    for encoding in ("utf-8-sig", declared[1].decode()) if declared else ():
        try:
            return file.data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
    return file.text
