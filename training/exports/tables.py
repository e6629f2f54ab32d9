"""CSV, and the cells that it shares with a workbook."""

import csv
import re
from collections.abc import Iterator
from typing import Any

from collection.formats.cells import is_missing, number_in
from collection.formats.dialogue_file import json_text
from collection.models import Scheme
from negolab.spreadsheets import safe_cell
from training.exports.format import Export
from training.exports.utterances import Utterances

_NOT_A_BARE_NAME = re.compile(r"[,;|\n\r]|^[\[{\s]|\s$")


def write_csv(export: Export) -> None:
    # Without the byte-order mark, Excel reads the file in a local code page.
    with export.path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(safe_cell, row) for row in table_rows(export))
    export.notes.append(
        "UTF-8. Text that starts with `=`, `+`, `-` or `@` has an apostrophe put before it, so "
        "that a spreadsheet does not run it. negolab removes that on import."
    )


def table_rows(export: Export) -> Iterator[list[Any]]:
    """The header, and then rows of text, numbers and None."""
    table = Utterances(export.dataset, sampled=not export.options.once)
    text = table.header.index("text")
    spans = [n for n, column in enumerate(table.columns) if column.kind == Scheme.Type.SPANS]
    yield table.header
    for row in table.rows(export.dialogues):
        # The table reader does the same, so a round trip is exact. Offsets need the text as it is.
        if not any(row[column] for column in spans):
            row[text] = row[text].strip().replace("\r\n", "\n").replace("\r", "\n")
        yield [_cell(value) if isinstance(value, list | dict) else value for value in row]
    export.notes.append(
        "One row for each turn, counted from 0. An empty label cell means not labelled, and `[]` "
        "means labelled with nothing. Scenarios, agreed terms and authors are left out."
    )
    if export.dataset.frozen and not export.options.once:
        export.notes.append(
            "A turn that balancing drew several times has that many rows, numbered in `copy`, and "
            "one that it did not draw is left out."
        )


def _cell(value: list[Any] | dict[str, Any]) -> str:
    bare = isinstance(value, list) and value and all(map(_is_bare_name, value))
    return "; ".join(value) if bare else json_text(value)


def _is_bare_name(name: Any) -> bool:
    """Whether it reads back as this name, and not as a number, a gap or several names."""
    if not isinstance(name, str) or _NOT_A_BARE_NAME.search(name):
        return False
    return not is_missing(name) and number_in(name) is None
