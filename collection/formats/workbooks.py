"""Reads the cells of an XLSX workbook as text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl
from defusedxml import DefusedXmlException
from openpyxl.utils.escape import unescape

from agents.errors import InputError
from collection.formats import limits
from collection.formats.files import File, check_unpacked
from collection.formats.text import storable

Cells = Iterator[tuple[int, tuple[str, ...]]]

_FORMULA = re.compile(rb"<(\w+:)?f[ >]")


def sheets(file: File) -> Iterator[tuple[str, Cells]]:
    """Each visible sheet's title, and its rows with their numbers."""
    with _explained(file):
        has_formulas = _inspect(file)
        values = _open(file, data_only=True)
        formulas = _open(file, data_only=False) if has_formulas else None
    for sheet in values.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _cells(file, sheet, formulas[sheet.title] if formulas else None)


def _inspect(file: File) -> bool:
    """Refuse what is too large once unpacked, and say whether there are formulas."""
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        parts = archive.infolist()
        check_unpacked(file.name, sum(part.file_size for part in parts))
        if any(part.file_size > limits.FILE_BYTES for part in parts):
            limit = limits.megabytes(limits.FILE_BYTES)
            raise InputError(f"{file.name} has a sheet of more than {limit}, which is the limit.")
        return any(_FORMULA.search(archive.read(p)) for p in parts if "worksheets/" in p.filename)


def _open(file: File, *, data_only: bool) -> Any:
    # openpyxl parses with defusedxml where that is installed, so no entity is ever expanded.
    with warnings.catch_warnings(action="ignore"):
        return openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=data_only)


def _cells(file: File, sheet: Any, typed: Any) -> Cells:
    """Text that starts with "=" is often saved as a formula with no value: it is kept as typed."""
    with _explained(file):
        # Some programs record a wrong size, which would cut the sheet short.
        for part in filter(None, (sheet, typed)):
            part.reset_dimensions()
        typed_rows = typed.iter_rows(values_only=True) if typed else None
        count = 0
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            count += len(row)
            if number > limits.ROWS or count > limits.CELLS:
                raise InputError(limits.too_large_a_table(file.name))
            if typed_rows:
                pairs = zip(row, next(typed_rows), strict=True)
                row = [
                    formula if value in (None, "#NAME?") and _is_typed(formula) else value
                    for value, formula in pairs
                ]
            yield number, tuple(map(_text, row))


def _is_typed(formula: Any) -> bool:
    # A formula that holds "" can have an empty value by design.
    return isinstance(formula, str) and '""' not in formula


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        if "_x" in value:
            value = storable(unescape(value))
        return str(value).replace("\r\n", "\n")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


@contextmanager
def _explained(file: File) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    # A damaged workbook fails in the zip, the XML or any of openpyxl's own checks.
    except Exception as error:
        if any(isinstance(cause, DefusedXmlException) for cause in (error, error.__cause__)):
            raise InputError(f"{file.name} declares XML entities, which are refused.") from None
        raise InputError(f"{file.name} is damaged. Open it and save it again.") from error
