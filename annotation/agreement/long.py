"""Reads a table that has a row for each rating: item, rater and label."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from agents.errors import InputError
from annotation.agreement import cells
from annotation.agreement.grid import Grid, listed
from annotation.agreement.options import Layout, Options
from annotation.agreement.values import Entry


@dataclass(frozen=True)
class Roles:
    """Which columns hold what. An item may take several, as a dialogue and a turn in it do."""

    item: list[int]
    rater: int
    label: int
    dialogue: int | None = None


def long_roles(grid: Grid, options: Options) -> Roles | None:
    """None if the table is not long."""
    insisted = options.layout == Layout.LONG or bool(options.rater or options.label)
    if not insisted and (options.layout or options.raters):
        return None
    dialogue = _first(grid.find(options.dialogue), _named(grid, cells.DIALOGUE))
    rater = _first(grid.find(options.rater), _named(grid, cells.RATER))
    # MTurk's results have a column "Answer.NAME" for each question.
    answers = [n for n in grid.columns if grid.header[n].startswith("Answer.")]
    labels = _named(grid, cells.LABEL) + answers * (len(answers) == 1)
    label = _first(grid.find(options.label), labels)
    taken = (dialogue, rater, label)
    items = _named(grid, cells.ITEM) + [
        n for n in grid.columns if cells.names_items(grid.header[n])
    ]
    item = grid.find(options.item) or [n for n in items if n not in taken][:1]
    item = list(dict.fromkeys([dialogue, *item])) if dialogue is not None else item
    rest = [n for n in grid.columns if n not in (*taken, *item) and grid.header[n]]
    rest = [n for n in rest if not cells.is_among(grid.header[n], cells.REMARK + cells.SERIAL)]
    known = bool(item) + (rater is not None) + (label is not None)
    if known == 2 and len(rest) == 1:
        item, rater, label = item or rest, _first([rater], rest), _first([label], rest)
    if item and rater is not None and label is not None:
        if len({*item, rater, label}) < len(item) + 2:
            raise InputError(f"{grid.name}: the item, the rater and the label need a column each.")
        if insisted or known == 3 or (_repeats(grid, item) and _repeats(grid, [rater])):
            return Roles(item, rater, label, dialogue)
    elif rater is not None and item and _repeats(grid, item) and _repeats(grid, [rater]):
        raise InputError(
            f"{grid.name} has a row for each item and rater, but it is not clear which column "
            f"holds the label. Name one of {grid.titles(rest)} with --label."
        )
    if len(grid.header) == 3 and (roles := _by_content(grid, insisted)):
        return roles
    if insisted:
        raise InputError(
            f"{grid.name}: name the columns with --item, --rater and --label. "
            f"It has {grid.titles(grid.columns)}."
        )
    return None


def long_entries(grid: Grid, roles: Roles) -> Iterator[Entry]:
    grid.notes.append(
        f"Read as a row for each rating: the item from {grid.titles(roles.item)}, the rater from "
        f"{grid.titles([roles.rater])} and the label from {grid.titles([roles.label])}."
    )
    first: dict[str | float, str] = {}
    spellings = filter(None, dict.fromkeys(grid.cells(roles.rater)))
    raters = {name: first.setdefault(cells.meaning(name), name) for name in spellings}
    grid.notes.append(f"The raters are {listed(first.values())}.")
    if merged := [f"{name} = {same}" for name, same in raters.items() if name != same]:
        grid.notes.append(f"Taken as the same rater: {listed(merged, 5)}.")
    for row in grid.rows:
        for column in (*roles.item, roles.rater):
            if not row.cells[column] and row.cells[roles.label]:
                raise InputError(
                    f"{grid.name}, line {row.line}: {grid.titles([column])} is empty, so the "
                    "label belongs to nothing. Fill it in on every row."
                )
        unit = " / ".join([row.cells[n].removesuffix(".0") for n in roles.item])
        cluster = None if roles.dialogue is None else row.cells[roles.dialogue]
        rater = raters.get(row.cells[roles.rater], "")
        yield Entry(unit, rater, row.cells[roles.label], row.line, cluster)


def _first(*choices: list[int] | list[int | None]) -> int | None:
    return next((n for choice in choices for n in choice if n is not None), None)


def _named(grid: Grid, words: tuple[str, ...]) -> list[int]:
    ranks = {n: cells.rank_among(grid.header[n], words) for n in grid.columns}
    return sorted((n for n in ranks if ranks[n] is not None), key=lambda n: ranks[n] or 0)


def _repeats(grid: Grid, columns: list[int]) -> bool:
    return len(set(zip(*map(grid.cells, columns), strict=True))) < len(grid.rows)


def _by_content(grid: Grid, insisted: bool) -> Roles | None:
    """No item meets a rater twice, where two raters' columns soon repeat a pair of labels."""
    if not insisted and any(map(cells.names_a_rater, grid.header)):
        return None
    columns, count = [grid.cells(n) for n in grid.columns], len(grid.rows)
    values = [set(column) for column in columns]

    def is_rater(n: int) -> tuple[bool, int]:
        return all(map(cells.names_a_rater, values[n])), -len(values[n])

    for first, second, label in sorted(permutations(grid.columns), key=lambda order: -order[2]):
        keys = set(zip(columns[first], columns[second], strict=True))
        sizes = len(values[first]), len(values[second])
        if len(keys) < count or min(sizes) < 2 or 1.2 * max(sizes) > count:
            continue
        item, rater = (second, first) if is_rater(first) > is_rater(second) else (first, second)
        apart = values[rater].isdisjoint(values[item] | values[label])
        crossed = count >= max(8, 0.7 * sizes[0] * sizes[1])
        if "" not in values[item] | values[rater] and (insisted or apart or crossed):
            grid.notes.append("The columns' jobs were inferred from their contents (--layout).")
            return Roles([item], rater, label)
    return None
