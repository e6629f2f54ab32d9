"""The formats by name, and which one a file is in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.formats import (
    casino,
    craigslist,
    deal,
    dealornodeal,
    dialogue_file,
    jobinterview,
    negochat,
)
from collection.formats.columns import (
    KNOWN_HEADINGS,
    Roles,
    column_names,
    guess_roles,
    looks_like_utterances,
)
from collection.formats.documents import json_values
from collection.formats.files import File, files_in, is_workbook, read_file
from collection.formats.format import Format
from collection.formats.provenance import CARD_ENDING, credit_on_card
from collection.formats.tables import Table, column_key, read_table
from collection.formats.utterances import read_utterances
from collection.store.staging import Credit

_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls")
_JSON = (".json", ".jsonl", ".ndjson")


@dataclass(frozen=True)
class Reading:
    """How to read a path. An empty `format` is detected, file by file.

    `columns` maps a table's headings to roles from `collection.formats.columns.ROLES`. `shown_as`
    replaces the path in messages.
    """

    format: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    shown_as: str | None = None

    def name_of(self, path: Path) -> str:
        return str(path) if self.shown_as is None else self.shown_as or "The upload"


def table_of(file: File, columns: Mapping[str, str]) -> Table:
    return read_table(file, [*KNOWN_HEADINGS, *columns])


def roles_of(file: File, columns: Mapping[str, str]) -> Roles:
    """Among several files, each takes the corrections for the columns that it has."""
    table = table_of(file, columns)
    present = set(map(column_key, column_names(table)))
    own = {name: role for name, role in columns.items() if column_key(name) in present}
    return guess_roles(table, columns if file.alone or not own else own)


def table_format(columns: Mapping[str, str]) -> Format:
    """`columns` maps a heading to its role, where the guess should not be followed."""

    def read(file: File) -> Iterator[Dialogue]:
        return read_utterances(table_of(file, columns), roles_of(file, columns), file.stem)

    def fits(file: File) -> bool:
        table = table_of(file, columns)
        named = bool(columns) and all(table.column(name) is not None for name in columns)
        return named or looks_like_utterances(table)

    return Format("table", "A table of utterances", fits, read)


_TEXT_FORMATS: list[Format] = [
    module.FORMAT
    for module in (dialogue_file, casino, craigslist, jobinterview, negochat, dealornodeal)
]
FORMATS = {format.name: format for format in (*_TEXT_FORMATS, deal.FORMAT, table_format({}))}
_ALIASES = {"csv": "table", "tsv": "table", "xlsx": "table", "craigslistbargain": "craigslist"}


def format_named(name: str, columns: Mapping[str, str]) -> Format:
    key = name.lower().replace("-", "").replace("_", "")
    key = _ALIASES.get(key, key)
    if key not in FORMATS:
        raise InputError(unknown_name("format", name, FORMATS))
    return table_format(columns) if key == "table" else FORMATS[key]


def sources(
    path: Path, reading: Reading, ignored: list[str], cards: dict[str, Credit]
) -> Iterator[tuple[File, Format]]:
    """The files that hold dialogues, each with its format. The others' names go to `ignored`.

    What a data card says goes to `cards`, under the name of the file that it describes.
    """
    forced = format_named(reading.format, reading.columns) if reading.format else None
    spare, found, beside = None, False, Path(f"{path}{CARD_ENDING}")
    for file in files_in(path, reading.shown_as):
        if file.name.endswith(CARD_ENDING) and (credit := credit_on_card(file)):
            cards[file.name.removesuffix(CARD_ENDING)] = credit
            continue
        if file.alone and beside.is_file() and (credit := credit_on_card(read_file(beside))):
            cards[file.name] = credit
        format = forced if forced and file.alone else _among_others(file, forced, reading.columns)
        if format:
            found = True
            yield file, format
        else:
            ignored.append(file.name)
            if not found and spare is None and (file.alone or file.suffix in _TABLES):
                spare = file
    if found:
        return
    # With nothing better, a table is read whatever its headings are.
    if spare and not (forced and forced.name != "table") and _is_table(spare, reading.columns):
        ignored.remove(spare.name)
        yield spare, table_format(reading.columns)
        return
    name = spare.name if spare and spare.alone else reading.name_of(path)
    wanted = f"the format {forced.name}" if forced else f"a known format ({', '.join(FORMATS)})"
    raise InputError(f"{name} holds no dialogues in {wanted}.")


def _among_others(file: File, forced: Format | None, columns: Mapping[str, str]) -> Format | None:
    detected = _detect(file, columns)
    if forced is None or detected is None:
        return detected
    return forced if forced.name in (detected.name, detected is deal.FORMAT and "table") else None


def _is_table(file: File, columns: Mapping[str, str]) -> bool:
    if file.suffix in _JSON and not _objects_in(file):
        return False
    table = table_of(file, columns)
    return file.suffix in _TABLES or (len(table.header) > 1 and len(table.rows) > 1)


def _detect(file: File, columns: Mapping[str, str]) -> Format | None:
    """None for a file that holds something else, such as a licence or a picture.

    A file whose name says that it is data, but which cannot be parsed, is an error: passing over
    it would lose dialogues in silence.
    """
    is_data = file.suffix in (*_TABLES, *_JSON)
    try:
        if file.suffix not in _TABLES[3:] and not is_workbook(file.data):
            if found := next((format for format in _TEXT_FORMATS if format.fits(file)), None):
                return found
            # A .json file with a single object is a manifest or an index, not a row.
            if file.suffix in _JSON and _objects_in(file) < (2 if file.suffix == ".json" else 1):
                return None
        if is_data or file.suffix in ("", ".txt"):
            tables = [table_format(columns)] if columns else [deal.FORMAT, FORMATS["table"]]
            return next((format for format in tables if format.fits(file)), None)
    except InputError:
        if is_data:
            raise
    return None


def _objects_in(file: File) -> int:
    if not file.text.strip():
        raise InputError(f"{file.name} is empty.")
    return sum(isinstance(value, dict) for _, value in json_values(file.text, file.name))
