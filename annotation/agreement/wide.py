"""Reads a table that has a column for each rater, a row for each rater, or counts."""

from collections import Counter
from collections.abc import Iterator

from agents.errors import InputError
from annotation.agreement import cells
from annotation.agreement.grid import Grid
from annotation.agreement.options import Layout, Options
from annotation.agreement.values import MOST_RATINGS, Entry, too_many

_Values = set[str | float]


def layout_of(grid: Grid, options: Options) -> Layout:
    if options.layout or options.raters:
        return options.layout or Layout.WIDE
    first = grid.cells(0)
    if len(set(first)) == len(first) and not any(map(cells.names_a_rater, grid.header)):
        by_heading = cells.is_among(grid.header[0], cells.RATER) and _holds_ids(grid)
        if by_heading or all(map(cells.surely_names_a_rater, first)) or _is_sideways(grid):
            return Layout.ROWS
    if _is_crossed(grid):
        return Layout.CROSSED
    if _may_be_counts(grid, _after_ids(grid, options)):
        raise InputError(
            f"{grid.name}: every row adds up to the same number, so the cells may count the raters "
            "who chose each column. If so, use --layout counts. If not, use --layout wide."
        )
    return Layout.WIDE


def wide_entries(grid: Grid, options: Options) -> Iterator[Entry]:
    dialogues = grid.find(options.dialogue)
    dialogues += [n for n in grid.columns if cells.is_among(grid.header[n], cells.DIALOGUE)]
    columns = grid.find(options.raters) or _raters(grid, _after_ids(grid, options, dialogues))
    if len(columns) < 2:
        found = f"only {grid.titles(columns)}" if columns else "none"
        raise InputError(
            f"{grid.name}: agreement needs two raters' columns, and there is {found}. The columns "
            f"are {grid.titles(grid.columns)}. Name the raters with --raters, or see --layout."
        )
    rest = [n for n in grid.columns if n not in columns]
    grid.notes.append(
        f"Read as a column for each rater: {grid.titles(columns)}."
        + f" Not read as ratings: {grid.titles(rest)} (--raters)." * bool(rest)
    )
    if len(columns) > max(3, len(grid.rows)):
        grid.notes.append("There are more raters than items. If rows are raters: --layout rows.")
    names = _distinct([grid.title(n) for n in columns])
    for number, row in enumerate(grid.rows):
        cluster = row.cells[dialogues[0]] if dialogues else None
        if cluster == "":
            raise InputError(
                f"{grid.name}, line {row.line}: {grid.titles(dialogues[:1])} is empty."
            )
        for column, name in zip(columns, names, strict=True):
            yield Entry(str(number), name, row.cells[column], row.line, cluster)


def row_entries(grid: Grid) -> Iterator[Entry]:
    named = _holds_ids(grid) or cells.is_among(grid.header[0], cells.RATER)
    names = _distinct([row.cells[0] if named else f"line {row.line}" for row in grid.rows])
    source = f", named in {grid.titles([0])}" * named
    grid.notes.append(f"Read as a row for each rater{source}, and a column for each item.")
    for row, name in zip(grid.rows, names, strict=True):
        for number, cell in enumerate(row.cells[named:]):
            yield Entry(str(number), name, cell, row.line)


def count_entries(grid: Grid, options: Options) -> Iterator[Entry]:
    columns = _after_ids(grid, options)
    grid.notes.append(f"Read as counts of the raters who chose {grid.titles(columns)}.")
    for number, (row, counts) in enumerate(zip(grid.rows, _counts(grid, columns), strict=True)):
        labels = [
            grid.header[column] or str(place)
            for place, (column, count) in enumerate(zip(columns, counts, strict=True), 1)
            for _ in range(count)
        ]
        for rater, label in enumerate(labels):
            yield Entry(str(number), str(rater), label, row.line)


def crossed_entries(grid: Grid) -> Iterator[Entry]:
    if not all(grid.header[1:]):
        raise InputError(f"{grid.name}: a cross table needs labels in its first row and column.")
    columns = [n for n in grid.columns[1:] if grid.header[n].casefold() != "total"]
    grid.notes.append("Read as two raters' cross table: each cell counts items (--layout).")
    for row, counts in zip(grid.rows, _counts(grid, columns), strict=True):
        for column, count in zip(columns, counts, strict=True):
            for number in range(count):
                unit = f"{row.line} {column} {number}"
                yield Entry(unit, "rows", row.cells[0], row.line)
                yield Entry(unit, "columns", grid.header[column], row.line)


def _counts(grid: Grid, columns: list[int]) -> list[list[int]]:
    table = []
    for row in grid.rows:
        counts = []
        for cell in (row.cells[n] for n in columns):
            number = 0.0 if cells.may_be_gap(cell) else cells.number_in(cell, ".")
            if number is None or number < 0 or not number.is_integer():
                raise InputError(f"{grid.name}, line {row.line}: “{cell[:60]}” is not a count.")
            counts.append(int(number))
        table.append(counts)
    if sum(map(sum, table)) > MOST_RATINGS:
        raise too_many(grid.name)
    return table


def _is_sideways(grid: Grid) -> bool:
    """Krippendorff prints his tables so: a few lettered observers, against numbered units."""
    numbered = list(grid.header[1:]) == [str(n) for n in grid.columns[1:]]
    lettered = all(cell.isalpha() for cell in grid.cells(0)) and _holds_ids(grid)
    wider = len(grid.header) - 1 > len(grid.rows)
    return numbered and lettered and wider and not cells.is_among(grid.header[0], cells.ITEM)


def _is_crossed(grid: Grid) -> bool:
    labels = [cells.meaning(name) for name in grid.header[1:] if name.casefold() != "total"]
    if (
        cells.names_items(grid.header[0])
        or len(labels) < 2
        or labels != list(map(cells.meaning, grid.cells(0)))
    ):
        return False
    # Numbered items and equally many numbered raters look the same, but do not add up to much.
    counts = [cell for row in grid.rows for cell in row.cells[1:]]
    return all(cell.isdecimal() for cell in counts) and not set(counts) <= set(grid.header)


def _may_be_counts(grid: Grid, columns: list[int]) -> bool:
    if len(grid.rows) < 5 or any(map(cells.names_a_rater, grid.header)):
        return False
    totals, zeros = set(), False
    for row in grid.rows:
        numbers = [cells.number_in(row.cells[n] or "0") for n in columns]
        totals.add(sum(number or 0 for number in numbers))
        zeros |= 0 in numbers
        if None in numbers or len(totals) > 1:
            return False
    return zeros and totals.pop() > 1


def _after_ids(grid: Grid, options: Options, dialogues: list[int] | None = None) -> list[int]:
    """The columns that neither name the item nor remark on it."""
    taken = {*grid.find(options.item), *(dialogues or ())}
    for column, heading in enumerate(grid.header):
        # "No" beside "Yes" is a label, and not a number.
        if heading.casefold() == "no" and len(set(grid.cells(column))) < len(grid.rows):
            continue
        if cells.names_items(heading) or cells.is_among(heading, cells.REMARK):
            taken.add(column)
    if not options.item and _holds_ids(grid):
        taken.add(0)
    return [n for n in grid.columns if n not in taken]


def _holds_ids(grid: Grid) -> bool:
    """Whether the first column names the rows, by its contents."""
    first = [cells.meaning(cell) for cell in grid.cells(0)]
    if len(set(first)) < len(first) or "" in first or cells.names_a_rater(grid.header[0]):
        return False
    if not grid.header[0] and any(grid.header):
        return True
    others = set().union(*(_values(grid, n) for n in grid.columns[1:]))
    numbers = [value for value in first if isinstance(value, float)]
    if len(numbers) < len(first):
        return 2 * len(others.intersection(first)) < len(first)
    rated = [value for value in others if isinstance(value, float)]
    if not rated:
        return True
    if len(grid.header) == 2 or not all(number.is_integer() for number in numbers):
        return False
    if grid.cells(0) in map(grid.cells, grid.columns[1:]):
        return False
    counting = numbers[0] in (0, 1) and numbers == [numbers[0] + n for n in range(len(numbers))]
    # Rankings are often sorted by the first judge, whose column then counts up as IDs do.
    counting &= not cells.are_letters(grid.header)
    outside = sum(not min(rated) <= number <= max(rated) for number in numbers)
    return (counting and len(numbers) > 2) or 3 * outside > 2 * len(numbers)


def _raters(grid: Grid, columns: list[int]) -> list[int]:
    """A rater's column has something in common with another's."""
    values = {n: _values(grid, n) for n in columns}
    if empty := [n for n in columns if not values[n]]:
        grid.notes.append(f"There is no rating under {grid.titles(empty)}.")
    values = {n: found for n, found in values.items() if found}
    seen = Counter(value for found in values.values() for value in found)
    spans = {n: span for n, found in values.items() if (span := _span(found))}
    stems = {n: grid.header[n].rstrip("0123456789") for n in values}
    series = Counter(stems[n] for n in values if stems[n] != grid.header[n])
    numbered = [n for n in values if cells.surely_names_a_rater(grid.header[n])]
    # Beside "Rater 1" and "Rater 2", a column called "Site" is no rater, whatever it holds.
    by_name = len(numbered) > 1 and 2 * len(numbered) > len(values)

    def belongs(n: int) -> bool:
        if cells.names_a_rater(grid.header[n]) or series[stems[n]] > 1:
            return True
        if by_name and not any(word in grid.header[n].casefold() for word in cells.RATER):
            return False
        if any(seen[value] > 1 for value in values[n]):
            return True
        others = (span for other, span in spans.items() if other != n)
        return n in spans and any(a <= spans[n][1] + 1 and spans[n][0] <= b + 1 for a, b in others)

    related = [n for n in values if belongs(n)]
    if len(values) > 2 and len(related) < 2:
        raise InputError(
            f"{grid.name}: no two columns hold the same labels, so they do not look like raters. "
            "If they are, use --raters. For a row for each rating, use --item, --rater and --label."
        )
    return related if len(values) > 2 else list(values)


def _values(grid: Grid, column: int) -> _Values:
    return {cells.meaning(cell) for cell in set(grid.cells(column)) if not cells.may_be_gap(cell)}


def _span(values: _Values) -> tuple[float, float] | None:
    numbers = [value for value in values if isinstance(value, float)]
    return (min(numbers), max(numbers)) if numbers else None


def _distinct(names: list[str]) -> list[str]:
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name} ({n})" for n, name in enumerate(names, 1)]
