"""XLSX, in which people's text is always a text cell."""

import io
import re
import zipfile
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from agents.errors import InputError
from training.exports.archives import add_member
from training.exports.format import Export
from training.exports.tables import table_rows

MOST_ROWS, MOST_CHARACTERS = 1_048_576, 32_767

# What XML cannot hold is spelt _xHHHH_, and so text that already looks like that is escaped too.
_ESCAPED = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_TIME = re.compile(rb"\d{4}-\d\d-\d\dT[\d:.]+Z")


def write_xlsx(export: Export) -> None:
    book = Workbook(write_only=True)
    sheet: Any = book.create_sheet("Utterances")
    sheet.freeze_panes = "A2"
    sheet.column_dimensions["A"].width, sheet.column_dimensions["D"].width = 22, 80
    dated = export.path.with_name("dated.xlsx")
    try:
        for number, row in enumerate(table_rows(export), 1):
            if number > MOST_ROWS:
                raise InputError(f"An Excel sheet holds {MOST_ROWS:,} rows. Export this as CSV.")
            sheet.append([_cell(sheet, v, row) if isinstance(v, str) else v for v in row])
    finally:
        # Saving is also what removes the sheet's temporary file.
        book.save(dated)
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(export.path, "w") as archive:
        for member in source.infolist():
            with source.open(member) as content:
                if member.filename == "docProps/core.xml":
                    undated = _TIME.sub(b"1980-01-01T00:00:00Z", content.read())
                    add_member(archive, member.filename, io.BytesIO(undated), len(undated))
                else:
                    add_member(archive, member.filename, content, member.file_size)


def _cell(sheet: Any, text: str, row: list[Any]) -> Any:
    text = _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"Dialogue “{row[0]}”, turn {row[1]}: a cell would hold {len(text):,} characters, and "
            f"Excel's limit is {MOST_CHARACTERS:,}. Export this as CSV."
        )
    if not text.startswith(("=", "+", "-", "@", "#")):
        return text or None
    cell = WriteOnlyCell(sheet, text)
    # The prefix keeps it text even after someone edits the cell.
    cell.data_type, cell.quotePrefix = "s", True
    return cell
