"""Writes a catalogue as the table that `sheet.py` reads."""

import io
from collections.abc import Iterator
from typing import Any

from agents.games.travel.catalogue import Amenity, Catalogue
from collection.catalogues.sheet import COLUMNS


def catalogue_rows(catalogue: Catalogue) -> Iterator[list[object]]:
    yield list(COLUMNS)
    for package in catalogue.packages:
        name, currency = package.name, catalogue.currency
        yield [name, "package", "", package.description, package.price, "", "", "", currency]
        for part in package.parts:
            kind = "aspect" if part in package.aspects else "service"
            terms: list[object] = ["", ""]
            if isinstance(part, Amenity):
                kind, terms = "amenity", [part.price, "yes" if part.included else "no"]
            words = [", ".join(part.synonyms), part.phrase]
            yield [name, kind, part.name, part.description, *terms, *words, ""]


def catalogue_workbook(catalogue: Catalogue) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Catalogue", "A2"
    for letter, width in zip("ABCDEFGHI", (30, 10, 22, 70, 10, 10, 40, 22, 10), strict=True):
        sheet.column_dimensions[letter].width = width
    for line, row in enumerate(catalogue_rows(catalogue), 1):
        for column, value in enumerate(row, 1):
            cell: Any = sheet.cell(line, column)
            cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value
            # Text that starts with "=" would otherwise be stored as a formula.
            cell.data_type = "s" if isinstance(value, str) else "n"
            cell.font = Font(bold=line == 1 or row[1] == "package")
    book.save(saved := io.BytesIO())
    return saved.getvalue()
