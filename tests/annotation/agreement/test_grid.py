import pytest

from annotation.agreement.grid import read_grid
from annotation.agreement.options import Options
from collection.formats.files import File


def grid(text, **options):
    return read_grid(File("ratings.csv", text.replace(" ", "\n").encode()), Options(**options))


@pytest.mark.parametrize("header", ["", "Ann,Bob "])
@pytest.mark.parametrize(
    "rows", ["+,+ 0,0 -,- 0,0 +,+", "no,no no,no yes,yes no,no", "+,+ ---,--- +,--- ---,---"]
)
def test_raters_who_agree_are_not_taken_for_a_header_or_a_rule(header, rows):
    assert " ".join(",".join(row.cells) for row in grid(header + rows).rows) == rows


def test_a_row_equal_to_the_header_is_left_out_only_if_it_cannot_be_ratings():
    assert len(grid("A,B A,A A,B B,B", header=True).rows) == 3
    repeated = grid("Ann,Bob ---,--- x,x Ann,Bob x,y")
    assert len(repeated.rows) == 2
    assert repeated.notes == ["Rows that repeat the header were left out: 1."]
