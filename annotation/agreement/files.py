"""Reads ratings that were made elsewhere, and says how it read them."""

from collections.abc import Iterable
from itertools import islice
from pathlib import PurePath

import numpy as np

from agents.errors import InputError
from annotation.agreement import wide
from annotation.agreement.grid import Grid, listed, read_grid
from annotation.agreement.long import long_entries, long_roles
from annotation.agreement.options import Layout, Level, Options
from annotation.agreement.ratings import Category, Ints, Ratings, Sample
from annotation.agreement.values import MOST_RATINGS, Entry, categories_of, too_many
from collection.formats.files import File


def file_sample(file: File, options: Options) -> Sample:
    grid = read_grid(file, options)
    layout, found = _entries(grid, options)
    entries = list(islice(found, MOST_RATINGS + 1))
    if len(entries) > MOST_RATINGS:
        raise too_many(grid.name)
    lines: dict[str, int] = {}
    for entry in entries:
        lines.setdefault(entry.cell, entry.line)
    categories, category_of = categories_of(grid, lines, options)
    rated = [entry for entry in entries if entry.cell in category_of]
    given = _once_each(grid, rated, category_of, options.level)
    categories = list(dict.fromkeys([*categories, *(category for _, category in given)]))
    index = {category: n for n, category in enumerate(categories)}
    active = {entry.rater for entry in rated}
    raters = [name for name in dict.fromkeys(entry.rater for entry in entries) if name in active]
    place = {name: n for n, name in enumerate(raters)}
    units = _codes([entry.unit for entry, _ in given])
    grouped = any(entry.cluster is not None for entry in rated)
    ratings = Ratings(
        options.level,
        categories,
        raters,
        unit=units,
        cluster=_codes([entry.cluster or "" for entry, _ in given]) if grouped else units,
        rater=np.array([place[entry.rater] for entry, _ in given], np.int64),
        value=np.array([index[category] for _, category in given], np.int64),
    )
    if not ratings.paired():
        raise InputError(f"{grid.name}: no item has two ratings. {' '.join(grid.notes)}")
    dropped = {
        "items with no rating": len({entry.unit for entry in entries}) - ratings.units,
        "missing ratings": len(entries) - len(rated),
        "repeated rows": 0 if options.level == Level.SET else len(rated) - len(given),
    }
    return Sample(
        PurePath(file.name).name,
        ratings,
        cluster="dialogue" if grouped else "item",
        notes=grid.notes,
        dropped=dropped,
        anonymous=layout == Layout.COUNTS,
    )


def _entries(grid: Grid, options: Options) -> tuple[Layout, Iterable[Entry]]:
    if roles := long_roles(grid, options):
        return Layout.LONG, long_entries(grid, roles)
    match layout := wide.layout_of(grid, options):
        case Layout.ROWS:
            return layout, wide.row_entries(grid)
        case Layout.COUNTS:
            return layout, wide.count_entries(grid, options)
        case Layout.CROSSED:
            return layout, wide.crossed_entries(grid)
    return layout, wide.wide_entries(grid, options)


def _once_each(
    grid: Grid, entries: list[Entry], category_of: dict[str, Category], level: Level
) -> list[tuple[Entry, Category]]:
    """One answer for each item and rater. Only a set may be spread over several rows."""
    given: dict[tuple[str, str], tuple[Entry, Category]] = {}
    for entry in entries:
        category = category_of[entry.cell]
        earlier, before = given.setdefault((entry.unit, entry.rater), (entry, category))
        if before is category or before == category:
            continue
        if level != Level.SET:
            raise InputError(
                f"{grid.name}, lines {earlier.line} and {entry.line}: {listed([entry.rater])} "
                f"gives item {listed([entry.unit])} two labels, "
                f"{listed([earlier.cell, entry.cell])}. "
                "Keep one; or name every column that identifies an item with --item; or, if an "
                "item may have several labels, use --level set."
            )
        given[entry.unit, entry.rater] = earlier, Category.of_set(before.labels | category.labels)
    return list(given.values())


def _codes(names: list[str]) -> Ints:
    """In natural order, so that the order of the rows does not change the resamples."""
    index = {name: n for n, name in enumerate(sorted(set(names), key=lambda n: (len(n), n)))}
    return np.array([index[name] for name in names], np.int64)
