"""Finds the header and the body of a ratings table, which often has no header or a short one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from agents.errors import InputError
from annotation.agreement import cells
from annotation.agreement.options import Options
from collection.formats.files import File, is_workbook
from collection.formats.tables import Row, column_key, read_table, separated_rows, split_rows

_SAMPLE = 400
_PREAMBLE = 20
_TOTALS = re.compile(r"(?i)(grand )?(totals?|sum|mean|average):?")
_CAPTION = re.compile(r".*:|#.+|.*(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}).*")
_RULE = re.compile(r"(:?-{3,}:?|={3,})?")
_KNOWN = cells.ITEM + cells.RATER + cells.LABEL


@dataclass(frozen=True)
class Grid:
    """Every row has a tidy cell for each heading. With no header, every heading is ""."""

    name: str
    header: tuple[str, ...]
    rows: Sequence[Row]
    notes: list[str] = field(default_factory=list)

    @property
    def columns(self) -> range:
        return range(len(self.header))

    def cells(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows]

    def title(self, column: int) -> str:
        return self.header[column] or f"column {column + 1}"

    def titles(self, columns: Iterable[int]) -> str:
        return listed(map(self.title, columns))

    def find(self, wanted: str) -> list[int]:
        """The columns in a list of headings, or of numbers from 1."""
        keys, found = list(map(column_key, self.header)), []
        for part in [wanted] if wanted in self.header else wanted.split(","):
            if not (part := part.strip()):
                continue
            if column_key(part) in keys:
                found.append(keys.index(column_key(part)))
            elif part in map(str, range(1, len(keys) + 1)):
                found.append(int(part) - 1)
            else:
                raise InputError(
                    f"{self.name} has no column “{part}”. It has {self.titles(self.columns)}."
                )
        return list(dict.fromkeys(found))


def listed(names: Iterable[str], most: int = 12) -> str:
    every = list(names)
    more = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(f"“{name[:60]}”" for name in every[:most]) + more


def read_grid(file: File, options: Options) -> Grid:
    notes: list[str] = []
    name, found = _raw_rows(file, options.sheet, notes)
    tidy = lru_cache(maxsize=4096)(cells.tidy)
    rows = [Row(row.line, tuple(map(tidy, row.cells))) for row in found]
    if not (rows := _without_rules(rows)):
        raise InputError(f"{name} is empty.")
    if len(rows) == 1:
        raise InputError(f"{name} has only one row, which is too few to measure agreement.")
    margin = min(next(n for n, cell in enumerate(row.cells) if cell) for row in rows)
    rows = [Row(row.line, row.cells[margin:]) for row in rows] if margin else rows
    start, headed = _start(rows[:_SAMPLE], options.header)
    if start:
        notes.append(f"What is above line {rows[start].line} was taken for a title.")
    if not headed:
        notes.append(f"Line {rows[start].line} was read as ratings, not as a header (--header).")
    head = rows[start] if headed else Row(0, ())
    body = _without_repeats(head, rows[start + headed :], notes)
    while len(body) > 1 and _is_footer(body[-1], body[:-1][:_SAMPLE]):
        notes.append(f"Line {body.pop().line} was taken for a footer.")
    if not body:
        raise InputError(f"{name} has no ratings below line {head.line}.")
    width = max(map(_width, body))
    header = _fitted(name, head, body, width) if headed else ()
    width = max(width, len(header))
    header += ("",) * (width - len(header))
    body = [Row(row.line, row.cells + ("",) * (width - len(row.cells))) for row in body]
    used = [n for n in range(width) if header[n] or any(row.cells[n] for row in body)]
    body = [Row(row.line, tuple([row.cells[n] for n in used])) for row in body]
    return Grid(name, tuple(header[n] for n in used), body, notes)


def _without_rules(rows: list[Row]) -> list[Row]:
    """A row of "---" is a printed line, unless other rows have that as a rating."""
    ruled = [all(map(_RULE.fullmatch, row.cells)) for row in rows]
    rated = {c for row, rule in zip(rows, ruled, strict=True) if not rule for c in row.cells if c}
    pairs = zip(rows, ruled, strict=True)
    return [row for row, rule in pairs if not rule or not rated.isdisjoint(row.cells)]


def _without_repeats(head: Row, body: list[Row], notes: list[str]) -> list[Row]:
    """A row equal to the header is ratings if other rows use its headings as ratings."""
    others = [row for row in body if row.cells != head.cells]
    if len(others) == len(body) or _is_numeric(head):
        return body
    if {cell for row in others for cell in row.cells}.issuperset(filter(None, head.cells)):
        return body
    notes.append(f"Rows that repeat the header were left out: {len(body) - len(others):,}.")
    return others


def _raw_rows(file: File, sheet: str, notes: list[str]) -> tuple[str, Iterable[Row]]:
    if is_workbook(file.data):
        return _sheet(file, sheet, notes)
    if file.data.startswith((b"\xd0\xcf\x11\xe0", b"PK")) or re.match(r"\s*\[?\s*\{", file.text):
        table = read_table(file)
        return table.name, [Row(table.header_line, table.header), *table.rows]
    lines = [line for line in file.text[:50_000].splitlines()[:60] if line.strip()]

    def mostly(pattern: str) -> bool:
        return 2 * sum(re.search(pattern, line) is not None for line in lines) > len(lines)

    # Decimal commas, and commas between the labels of a set, are not separators.
    if mostly("\t") or (mostly(";") and not mostly(r"\D,|,\D")):
        separator = "\t" if mostly("\t") else ";"
        if not re.match(r'(?i)"?sep=', file.text):
            return file.name, split_rows(file.name, file.text, separator, quoted='"' in file.text)
    if not mostly("[,;|]") and mostly(r"\S +\S"):
        # As R's write.table saves it, and as a table is typed.
        text = re.sub(r"(?m)^ +| +$", "", re.sub(" +", " ", file.text))
        return file.name, split_rows(file.name, text, " ", quoted=True)
    return file.name, separated_rows(file)


def _sheet(file: File, wanted: str, notes: list[str]) -> tuple[str, Iterable[Row]]:
    from collection.formats.workbooks import sheets

    found = {title: [Row(*row) for row in rows if any(row[1])] for title, rows in sheets(file)}
    filled = {title: rows for title, rows in found.items() if rows}
    if wanted and wanted not in found:
        raise InputError(f"{file.name} has no sheet “{wanted}”. It has {listed(found)}.")
    if len(filled) < 2 and not wanted:
        return file.name, next(iter(filled.values()), [])
    title = wanted or max(filled, key=lambda t: sum(_width(row) > 1 for row in filled[t]))
    if not wanted:
        notes.append(f"Of the sheets {listed(filled)}, only “{title}” was read (--sheet).")
    return f"{file.name}, sheet “{title}”", found[title]


def _start(sample: list[Row], header: bool | None) -> tuple[int, bool]:
    """The position of the table's first row, and whether that is a header."""
    width = max(map(_width, sample[len(sample) // 2 :]))
    # A rating is something that other rows hold too. A heading or a title is not.
    seen = Counter(m for row in {r.cells for r in sample} for m in set(map(cells.meaning, row)))
    start, headed = 0, False
    for position, row in enumerate(sample[: min(_PREAMBLE, len(sample) - 1)]):
        filled, below = [cell for cell in row.cells if cell], sample[position + 1 :]
        strange = [cell for cell in filled if _is_word(cell) and seen[cells.meaning(cell)] == 1]
        if _has_known_headings(row) or _is_mirrored(row, below) or _is_lettered(row, below):
            start, headed = position, True
            break
        caption = _CAPTION.fullmatch(filled[0]) and not _is_data(filled[1:] or filled, seen)
        if caption or (strange and len(filled) == 1):
            start = start if headed else position + 1
        elif _is_strange(row, strange, below[0]):
            if not headed or _outranks(row, sample[start], below[0], width):
                start, headed = position, True
        elif headed or not strange or len(filled) >= width - 1 or _is_data(filled[1:], seen):
            break
        else:
            start = position + 1
    if header is None:
        header = headed or _counts_columns(sample[start], seen)
    return start, header


def _outranks(row: Row, earlier: Row, below: Row, width: int) -> bool:
    """Of two rows that read as headings, the first may be a title with a comma in it."""
    if _width(earlier) < min(width, _width(row)) or any(map(_CAPTION.fullmatch, earlier.cells)):
        return True
    return _width(row) >= width and (_is_numeric(below) or " " in earlier.cells[0])


def _is_data(filled: list[str], seen: Counter[str | float]) -> bool:
    return all(cells.may_be_gap(cell) or seen[cells.meaning(cell)] > 1 for cell in filled)


def _has_known_headings(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    if len(filled) < 2:
        return False
    known = sum(cells.is_among(cell, _KNOWN) for cell in set(filled))
    raters = {cell for cell in filled if cells.surely_names_a_rater(cell)}
    return known > 2 or len(raters) > 1


def _is_mirrored(row: Row, below: list[Row]) -> bool:
    """A cross table repeats its headings down its first column."""
    labels = row.cells[1 : _width(row)]
    named = len(set(labels)) > 1 and all(map(_is_word, labels))
    counts = all(_is_numeric(Row(0, other.cells[1:])) for other in below[: len(labels)])
    return named and counts and labels == tuple(other.cells[0] for other in below[: len(labels)])


def _is_lettered(row: Row, below: list[Row]) -> bool:
    """Raters A, B and C, above labels such as a, b and c."""
    letters = row.cells[row.cells[0] != "A" : _width(row)]
    lower = {cell for other in below for cell in other.cells}
    return cells.are_letters(letters) and not any(re.fullmatch("[A-Z]", cell) for cell in lower)


def _is_strange(row: Row, strange: list[str], below: Row) -> bool:
    """Whether it reads as headings. The first cell may be an ID, and so proves little."""
    filled = [cell for cell in row.cells if cell]
    rest = filled[1:]
    if not rest:
        return False
    # "No" heads a column of serial numbers, but "no, no" is two ratings.
    if (
        filled[0] in strange
        and (filled[0] not in rest or cells.is_among(filled[0], cells.RATER))
        and (cells.names_items(filled[0]) or cells.is_among(filled[0], cells.RATER))
    ):
        return True
    if len(set(filled)) < len(filled):
        worded = all(_is_word(cell) and any(map(str.isalpha, cell)) for cell in filled)
        return worded and _has_numbers(below.cells[1:])
    return 2 * sum(cell in strange for cell in rest) > len(rest)


def _counts_columns(row: Row, seen: Counter[str | float]) -> bool:
    """Headings such as 0, 1, 2 or A, B, C, unless they could all be ratings."""
    filled = [cell for cell in row.cells if cell]
    runs = (range(len(filled)), range(1, len(filled) + 1), "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    if not any(filled == list(map(str, islice(run, len(filled)))) for run in runs):
        return False
    return len(filled) > 1 and (not row.cells[0] or not _is_data(filled, seen))


def _fitted(name: str, head: Row, body: list[Row], width: int) -> tuple[str, ...]:
    header = head.cells[: _width(head)]
    if width <= len(head.cells):
        return header
    # R writes no heading above its row names.
    longer = [row for row in body if len(row.cells) > len(head.cells)]
    named = len({row.cells[0] for row in body}) == len(body) and 2 * len(longer) > len(body)
    if width == len(header) + 1 and named:
        return ("", *header)
    row = next(row for row in body if _width(row) > len(head.cells))
    raise InputError(
        f"{name}, line {row.line}: this row has {_width(row)} cells, but the header on line "
        f"{head.line} has {len(header)}. Quote any cell that holds the separator, and give every "
        "column a heading."
    )


def _is_footer(row: Row, body: Sequence[Row]) -> bool:
    first = row.cells[0]
    if not _is_word(first) or any(first in other.cells for other in body):
        return False
    return bool(_TOTALS.fullmatch(first)) or (_width(row) == 1 and " " in first)


def _is_word(cell: str) -> bool:
    return not cells.may_be_gap(cell) and cells.number_in(cell) is None


def _is_numeric(row: Row) -> bool:
    return not any(map(_is_word, row.cells))


def _has_numbers(found: Sequence[str]) -> bool:
    """Gaps alone say nothing: they stand among words too."""
    return not any(map(_is_word, found)) and not all(map(cells.may_be_gap, found))


def _width(row: Row) -> int:
    return next((n for n in range(len(row.cells), 0, -1) if row.cells[n - 1]), 0)
