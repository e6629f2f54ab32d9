import io
import zipfile

import openpyxl
import pytest

from agents.errors import InputError
from collection.formats.files import File
from collection.formats.tables import read_table

CLEAN = 'id,speaker,text\n1,Zoë,"Yes, €5; no more"\n1,Al,"Two\nlines"\n'
CELLS = [("1", "Zoë", "Yes, €5; no more"), ("1", "Al", "Two\nlines")]
SEMICOLONS = 'id;speaker;text\n1;Zoë;"Yes, €5; no more"\n1;Al;"Two\nlines"\n'


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-be"),
    "semicolons": SEMICOLONS.encode(),
    "declared separator": f"sep=;\n{SEMICOLONS}".encode(),
    "tabs": 'id\tspeaker\ttext\n1\tZoë\tYes, €5; no more\n1\tAl\t"Two\nlines"'.encode(),
    "title": f"Pilot, day one\nExported by Al,,\n\n{CLEAN}".encode(),
    "empty rows": f"\n,,\n{CLEAN},,\n\n".encode(),
    "spaces": 'ID , Speaker, TEXT\n1, Zoë, "Yes, €5; no more"\n1, Al, "Two\nlines"\n'.encode(),
    "header again": CLEAN.replace("1,Al", "id,speaker,text\n1,Al").encode(),
    "json lines": (
        '{"id": 1, "speaker": "Zoë", "text": "Yes, €5; no more"}\n\n'
        '{"text": "Two\\nlines", "id": 1, "speaker": "Al"}'
    ).encode(),
    "xlsx": workbook(
        Notes=[["Read me"]],
        Data=[["Pilot"], [], ["id", "speaker", "text"], *[(1.0, *row[1:]) for row in CELLS]],
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(way):
    table = read_table(File("t", SAVED[way]))
    assert [table.column(name) for name in ("id", "speaker", "text")] == [0, 1, 2]
    assert [row.cells for row in table.rows] == CELLS


def test_rows_know_their_line_and_short_ones_are_filled():
    table = read_table(
        File("t", b'Title\n\nWorkerId,Note,Approve\nw1,"a\nb"\nw2\n'), ["worker id", "note"]
    )
    assert [(row.line, row.cells) for row in table.rows] == [
        (4, ("w1", "a\nb", "")),
        (6, ("w2", "", "")),
    ]


def test_text_that_starts_like_a_formula_is_text():
    for data in (workbook(S=[["who", "text"], ["a", "=1+1"]]), b"who,text\na,'=1+1\n"):
        assert read_table(File("t", data)).rows[0].cells == ("a", "=1+1")


def test_unquoted_tab_separated_text_keeps_its_quotation_marks():
    table = read_table(File("t", b'who\ttext\na\t"Cheap" is relative\nb\tOK\n'))
    assert [row.get(1) for row in table.rows] == ['"Cheap" is relative', "OK"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\n\n", "t is empty"),
        (b"a,b\n1,2\n3,4\n5,yes, please\n", "line 4: this row has 3 cells"),
        (b'a,b\n1,"open\n3,4\n', "line 2: a cell starts with a quotation mark"),
        ("a,b\né,è\n1,".encode() + "é\n".encode("cp1252"), "line 3: the file is UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"\xd0\xcf\x11\xe0 old", "Save it as XLSX or CSV"),
        (b"," * 3000, "past the limit"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_table(File("t", data))


def test_xml_entities_are_not_expanded():
    original = zipfile.ZipFile(io.BytesIO(workbook(S=[["who", "text"], ["a", "WORD"]])))
    with zipfile.ZipFile(data := io.BytesIO(), "w") as changed:
        for name in original.namelist():
            part = original.read(name)
            if b"WORD" in part:
                part = b'<!DOCTYPE x [<!ENTITY e "grown">]>' + part.replace(b"WORD", b"&e;")
            changed.writestr(name, part)
    with pytest.raises(InputError, match="XML entities"):
        read_table(File("t.xlsx", data.getvalue()))
