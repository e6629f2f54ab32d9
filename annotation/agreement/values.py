"""Decides what the cells of a ratings table mean: gaps, equal labels, and their order."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from agents.errors import InputError
from annotation.agreement import cells
from annotation.agreement.grid import Grid, listed
from annotation.agreement.options import Level, Options
from annotation.agreement.ratings import Category

MOST_RATINGS = 2_000_000

_RANGE = re.compile(r"(-?\d{1,3}) ?(?:-|–|\.\.|:|to) ?(-?\d{1,3})")
_NUMBERED = re.compile(r"(-?\d{1,9})(?:[.):]| ?[-–=])? +\D.*")
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_MISSING_CODES = ("-9", "-99", "-999", "99", "999", "9999")


class Entry(NamedTuple):
    """One cell that may hold a rating."""

    unit: str
    rater: str
    cell: str
    line: int
    cluster: str | None = None


def too_many(name: str) -> InputError:
    return InputError(f"{name} holds more than {MOST_RATINGS:,} ratings, which is the limit.")


def categories_of(
    grid: Grid, lines: Mapping[str, int], options: Options
) -> tuple[list[Category], dict[str, Category]]:
    """The categories in order, and each cell's. `lines` has where each cell is first seen.

    A gap has no category.
    """
    order = _order(options.order)
    given = _without_gaps(grid, list(lines), order, options)
    if options.level == Level.SET:
        return _sets(given)
    decimal = options.decimal or _decimal_mark(grid, given, lines, options.level)
    meaning = partial(cells.meaning, decimal=decimal)
    spellings: dict[str | float, list[str]] = defaultdict(list)
    for cell in given:
        spellings[meaning(cell)].append(cell)
    if merged := [" = ".join(same) for same in spellings.values() if len(same) > 1]:
        grid.notes.append(f"Taken as the same label: {listed(merged, 5)}.")
    scale = {meaning(name): name for name in order}
    if len(scale) < len(order):
        raise InputError("--order names a label twice.")
    if order and (strays := [same[0] for key, same in spellings.items() if key not in scale]):
        raise InputError(
            f"{grid.name}, line {lines[strays[0]]}: {listed(strays[:1])} is not in --order. "
            "Add it there, or if it marks a gap, name it with --missing."
        )
    if not order:
        names = {key: same[0] for key, same in spellings.items()}
        scale = {key: names[key] for key in _sorted(grid, names, lines, options.level)}
    numeric = all(isinstance(key, float) for key in scale)
    if options.level == Level.INTERVAL and not numeric:
        grid.notes.append("The labels were taken to be one step apart.")
    categories = {}
    for step, (key, name) in enumerate(scale.items()):
        if isinstance(key, float):
            name = f"{key:.15g}"
        steps = float(step) if options.level == Level.INTERVAL else None
        categories[key] = Category.single(name, float(key) if numeric else steps)
    return list(categories.values()), {cell: categories[meaning(cell)] for cell in given}


def _order(text: str) -> list[str]:
    if found := _RANGE.fullmatch(text.strip()):
        low, high = sorted(map(int, found.groups()))
        return list(map(str, range(low, high + 1)))
    return _parts(text, ";" if ";" in text else "<" if " < " in text else ",")


def _parts(text: str, marks: str) -> list[str]:
    return [part for part in map(cells.tidy, re.split(f"[{marks}]", text)) if part]


def _without_gaps(grid: Grid, found: list[str], order: list[str], options: Options) -> list[str]:
    if options.missing is not None:
        marks = _parts(options.missing, ",")
    else:
        marks = [*cells.GAPS, *_gaps_among([c for c in found if not cells.may_be_gap(c)], found)]
    gaps = set(map(cells.meaning, ["", *marks])) - set(map(cells.meaning, order))
    given = [cell for cell in found if cells.meaning(cell) not in gaps]
    if dropped := sorted(set(found) - {*given, ""}):
        grid.notes.append(f"Read as a gap: {listed(dropped)} (--missing).")
    doubtful = [cell for cell in given if cells.may_be_gap(cell) or cell in _MISSING_CODES]
    if doubtful and options.missing is None and not order and len(given) < 20:
        grid.notes.append(f"Read as a label, not as a gap: {listed(doubtful)} (--missing).")
    return given


def _gaps_among(labels: list[str], found: list[str]) -> tuple[str, ...]:
    """The doubtful marks that cannot be labels beside these, as "-" can beside "+"."""
    if not labels:
        return ()
    if all(cells.number_in(label) is not None for label in labels):
        return cells.NUMERIC_GAPS
    # Linguists judge a sentence as "ok", "?" or "*".
    worded = len(labels) > 1 and all(re.search(r"[^\W_]", label) for label in labels)
    return cells.PLACEHOLDERS if worded and "?" not in found else ()


def _decimal_mark(grid: Grid, given: list[str], lines: Mapping[str, int], level: Level) -> str:
    """1,250 is 1.25 or 1250. The other numbers may tell, and among names it does not matter."""
    numbers = [cell for cell in given if cells.number_in(cell) is not None]
    doubtful = [cell for cell in numbers if _AMBIGUOUS.fullmatch(cell)]
    sure = (re.search(r"[.,](?=\d*$)", cell) for cell in numbers if not _AMBIGUOUS.fullmatch(cell))
    marks = {mark[0] for mark in sure if mark}
    if len(marks) == 1:
        return marks.pop()
    commas = [cell for cell in doubtful if "," in cell]
    if commas and level != Level.NOMINAL and len(commas) < len(numbers):
        raise InputError(
            f"{grid.name}, line {lines[commas[0]]}: the comma in “{commas[0]}” may mark decimals "
            "or thousands. Say which mark is the decimal one with --decimal."
        )
    return ""


def _sorted(
    grid: Grid, names: Mapping[str | float, str], lines: Mapping[str, int], level: Level
) -> list[str | float]:
    words = [name for key, name in names.items() if isinstance(key, str)]
    if level == Level.NOMINAL or not words:
        if level == Level.ORDINAL:
            grid.notes.append(
                "Weighted kappas count steps between the values that occur (--order)."
            )
        elif level == Level.NOMINAL and not words and len(names) > 2:
            grid.notes.append("The numbers were read as names. For a scale: --level ordinal.")
        return sorted(names, key=lambda key: (isinstance(key, str), key))
    found = {key: _NUMBERED.fullmatch(name) for key, name in names.items()}
    places = {key: int(match[1]) for key, match in found.items() if match}
    if level == Level.ORDINAL and len(set(places.values())) == len(names):
        grid.notes.append("The labels were ordered by the numbers that they start with (--order).")
        return sorted(names, key=places.__getitem__)
    raise InputError(
        f"{grid.name}, line {lines[words[0]]}: {listed(words[:1])} is not a number, so its place "
        f"on the scale is unknown. List the labels from low to high with --order, or if it marks "
        f"a gap, name it with --missing. The labels are {listed(names.values())}."
    )


def _sets(given: list[str]) -> tuple[list[Category], dict[str, Category]]:
    """Labels stand between ; or |, or else commas. `[]` is the answer that none applies."""
    marks = ";|" if any(re.search("[;|]", cell) for cell in given) else ","
    spelling: dict[str, str] = {}
    found = {}
    for cell in given:
        parts = _parts(cell, marks)
        if re.fullmatch(r"\[.*\]|\{.*\}", cell):
            parts = [part.strip("'\"") for part in _parts(cell[1:-1], marks)]
        names = frozenset(spelling.setdefault(part.casefold(), part) for part in parts)
        found[cell] = Category.of_set(names)
    return sorted(set(found.values()), key=lambda category: category.name), found
