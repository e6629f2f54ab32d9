"""Reads a table as people really save it: CSV, TSV, XLSX or JSON Lines."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from agents.errors import InputError
from collection.formats import limits
from collection.formats.documents import json_values, shown
from collection.formats.files import File, is_workbook
from negolab.spreadsheets import original_cell

_SEPARATORS = (",", ";", "\t", "|")
_SAMPLE_ROWS = 60
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*["}]')
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class Row:
    """`line` is where the row starts in the file. There is a cell for every column, as typed."""

    line: int
    cells: tuple[str, ...]

    def get(self, column: int | None) -> str:
        """The cell without the space around it, or "" where there is no such column."""
        return "" if column is None else self.cells[column].strip()


@dataclass(frozen=True)
class Table:
    """Every cell is text. A column with no heading has the name ""."""

    name: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    header_line: int = 1
    other_sheets: tuple[str, ...] = ()

    def column(self, *names: str) -> int | None:
        """The position of the first of these names that is there, however it is spelt."""
        keys = [column_key(heading) for heading in self.header]
        return next((keys.index(key) for key in map(column_key, names) if key in keys), None)

    def require(self, *names: str) -> int:
        column = self.column(*names)
        if column is None:
            found = ", ".join(filter(None, self.header[:30]))
            raise InputError(
                f"{self.name}, line {self.header_line}: there is no column “{names[0]}”. "
                f"The columns are: {found}."
            )
        return column

    def place(self, row: Row) -> str:
        return f"{self.name}, line {row.line}"


def column_key(heading: str) -> str:
    """Equal for "Worker ID", "worker_id" and "WorkerId"."""
    return re.sub(r"[\W_]+", "", heading.casefold()) or heading.strip()


def read_table(file: File, expected: Iterable[str] = ()) -> Table:
    """The table in a `File(name, data)`, less any title above it, empty rows and repeated headers.

    `expected` names columns that may be there, which helps to find the header and the sheet.
    """
    keys = frozenset(map(column_key, expected))
    if keys not in file.tables:
        file.tables[keys] = _read(file, keys)
    table: Table = file.tables[keys]
    return table


def _read(file: File, keys: frozenset[str]) -> Table:
    if file.data.startswith(_OLD_EXCEL):
        raise InputError(
            f"{file.name} is an old or password-protected Excel file. Save it as XLSX or CSV."
        )
    if is_workbook(file.data):
        return _from_workbook(file, keys)
    if file.data.startswith(b"PK\x03\x04"):
        raise InputError(f"{file.name} is not a whole XLSX workbook. Save it as XLSX or CSV.")
    if _JSON_START.match(file.text):
        return _from_json(file)
    return _table(file.name, separated_rows(file, keys), keys)


def _from_workbook(file: File, keys: frozenset[str]) -> Table:
    from collection.formats.workbooks import sheets

    filled = {}
    for title, cells in sheets(file):
        rows = _filled(Row(line, row) for line, row in cells)
        if sample := list(islice(rows, _SAMPLE_ROWS)):
            filled[title] = sample, rows
    if not filled:
        raise InputError(f"{file.name} is empty.")
    title = max(filled, key=lambda title: _likeness(filled[title][0], keys))
    name = f"{file.name}, sheet “{title}”" if len(filled) > 1 else file.name
    table = _table(name, chain(*filled[title]), keys)
    return replace(table, other_sheets=tuple(other for other in filled if other != title))


def _likeness(sample: list[Row], keys: frozenset[str]) -> tuple[int, bool]:
    """How much these rows look like the wanted table, rather than notes."""
    known = max((_known(row.cells, keys) for row in sample), default=0)
    return known, len(sample) > 1 and _usual_width(sample) > 1


def _from_json(file: File) -> Table:
    columns: dict[str, None] = {}
    objects = []
    for line, value in json_values(file.text, file.name):
        if not isinstance(value, dict):
            raise InputError(f"{file.name}, line {line}: {shown(value)} is not an object.")
        columns.update(dict.fromkeys(value))
        objects.append((line, value))
        _check_size(file.name, len(objects), len(columns))
    rows = (Row(line, tuple(_cell(value.get(c)) for c in columns)) for line, value in objects)
    return Table(file.name, tuple(columns), tuple(_filled(rows)))


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def separated_rows(file: File, keys: frozenset[str] = frozenset()) -> Iterator[Row]:
    """Every row of a text file, split at the separator that fits it and the expected columns."""
    text = file.text
    if declared := re.match(r'(?i)"?sep=(.)"?[,;\t]*(?=\n)', text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda mark: _fit(text[:200_000], mark, keys))
    try:
        return iter(list(split_rows(file.name, text, separator, quoted=True)))
    except _QuoteError:
        # Many programs write tab-separated text with no quoting at all.
        if separator != "\t":
            raise
        return split_rows(file.name, text, separator, quoted=False)


class _QuoteError(InputError):
    pass


def split_rows(name: str, text: str, separator: str, *, quoted: bool) -> Iterator[Row]:
    """Every row of a text whose separator is known. `name` is the file's, for messages."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    first = next((line for line in text[:20_000].split("\n") if separator in line), "")
    reader = csv.reader(
        (line[0] for line in _LINE.finditer(text)),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=f"{separator} " in first,
        strict=True,
    )
    line, count = 1, 0
    try:
        for cells in reader:
            count += 1
            _check_size(name, count, len(cells))
            yield Row(line, tuple(original_cell(c) if c[:1] == "'" else c for c in cells))
            line = reader.line_num + 1
    except csv.Error:
        raise _QuoteError(
            f"{name}, line {line}: a cell starts with a quotation mark that does not close at the "
            'end of the cell. Inside a quoted cell, write "" for ".'
        ) from None


def _fit(text: str, separator: str, keys: frozenset[str]) -> tuple[int, int, int]:
    """The right separator finds the expected columns, and gives most rows the same width."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader((line[0] for line in _LINE.finditer(text)), delimiter=separator)
    sample = list(islice(_filled(Row(0, tuple(cells)) for cells in reader), _SAMPLE_ROWS))
    widths = Counter(len(row.cells) for row in sample if len(row.cells) > 1)
    width, count = max(widths.items(), key=lambda pair: pair[::-1], default=(1, 0))
    # A separator that splits few rows is punctuation inside a table of one column.
    if count * 2 < len(sample) and separator != _SEPARATORS[0]:
        count = -1
    return _likeness(sample, keys)[0], count, width


def _table(name: str, found: Iterable[Row], keys: frozenset[str]) -> Table:
    rows = list(_filled(found))
    if not rows:
        raise InputError(f"{name} is empty.")
    start = _header_position(rows[:_SAMPLE_ROWS], keys)
    header = tuple(" ".join(cell.split()) for cell in rows[start].cells)
    body = []
    for row in rows[start + 1 :]:
        if len(row.cells) > len(header) and _width(row) > len(header):
            raise InputError(
                f"{name}, line {row.line}: this row has {_width(row)} cells, but the header on "
                f"line {rows[start].line} has {len(header)}. Quote any text that holds the "
                "separator, and give every column a heading."
            )
        if row.cells[0].lstrip("\ufeff") != rows[start].cells[0] or (
            row.cells[1:] != rows[start].cells[1:] or not _is_surely_header(rows[start])
        ):
            body.append(Row(row.line, row.cells + ("",) * (len(header) - len(row.cells))))
    used = [n for n, heading in enumerate(header) if heading or any(row.get(n) for row in body)]
    kept = tuple(Row(row.line, tuple([row.cells[n] for n in used])) for row in body)
    return Table(name, tuple(header[n] for n in used), kept, rows[start].line)


def _is_surely_header(row: Row) -> bool:
    """In a table with no header, a row equal to the first is data."""
    cells = [cell for cell in row.cells if cell.strip()]
    return len(set(cells)) == len(cells) > 1 and all(re.search(r"[^\W\d]", c) for c in cells)


def _header_position(sample: list[Row], keys: frozenset[str]) -> int:
    # The row "agent, Deal!" has two known headings too, but a heading does not recur below itself.
    distinct = {row.cells[: _width(row)] for row in sample}
    seen = Counter(pair for cells in distinct for pair in enumerate(cells))
    once = ([cell for n, cell in enumerate(row.cells) if seen[n, cell] == 1] for row in sample)
    known = [_known(cells, keys) for cells in once]
    if max(known) > 1:
        return known.index(max(known))
    usual = _usual_width(sample)
    for position, row in enumerate(sample):
        cells = sum(bool(cell.strip()) for cell in row.cells)
        if usual == 1 or (cells > 1 and cells * 2 > usual and _width(row) >= usual):
            return position
    return 0


def _known(cells: Iterable[str], keys: frozenset[str]) -> int:
    """A heading is no sentence, so "Deal!" is not the heading "deal"."""
    headings = (cell for cell in cells if len(cell) < 100 and not cell.rstrip().endswith("!"))
    return len(keys.intersection(map(column_key, headings)))


def _usual_width(sample: Sequence[Row]) -> int:
    widths = Counter(map(_width, sample))
    return max(widths, key=lambda width: (widths[width], width))


def _width(row: Row) -> int:
    return max((n for n, cell in enumerate(row.cells, 1) if cell.strip()), default=0)


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(str.strip, row.cells)))


def _check_size(name: str, rows: int, columns: int) -> None:
    if rows > limits.ROWS or columns > limits.COLUMNS or rows * columns > limits.CELLS:
        raise InputError(limits.too_large_a_table(name))
