"""`negolab agreement FILE`, on tables as people save them."""

import csv
import io
import json

import krippendorff
import numpy as np
import openpyxl
import pytest
from django.core.management import CommandError, call_command

from tests.harness.commands import negolab

TABLE = [
    [2, None, 1],
    [1, 1, 1],
    [3, 3, 4],
    [2, 2, None],
    [None, None, 4],
    [4, 3, 4],
    [1, 2, 1],
    [2, 2, 2],
    [4, 4, 4],
]
NAMES = ["Ann", "Bo", "Cy"]
WORDS = {1: "None", 2: "mild", 3: "clear", 4: "grave"}


def expected(level):
    return krippendorff.alpha(np.array(TABLE, float).T, level_of_measurement=level)


def spelt(spell=str, gap=""):
    return [[gap if value is None else spell(value) for value in row] for row in TABLE]


def text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def with_ids(rows, pattern="{}"):
    return [[pattern.format(number), *row] for number, row in enumerate(rows, 1)]


def long(order=(0, 1, 2), names=NAMES):
    cells = [(u, names[r], v) for u, row in enumerate(TABLE, 1) for r, v in enumerate(row) if v]
    return [[cell[n] for n in order] for cell in cells]


def workbook(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read the guidelines first."])
    sheet = book.create_sheet("Ratings")
    for row in rows:
        sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.fixture
def agreement(project, tmp_path):
    def run(content, *options):
        path, out = tmp_path / "ratings.csv", io.StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("agreement", path, "--json", "--resamples", "0", *options, stdout=out)
        return json.loads(out.getvalue(), parse_constant=pytest.fail)

    return run


FORMS = {
    "wide": text([NAMES, *spelt()]),
    "no header, and a gap in the first row": text(spelt()),
    "no header, with IDs": text(with_ids(spelt())),
    "no header, with text IDs": text(with_ids(spelt(), "s{}")),
    "an ID column of any name": text([["Tweet", *NAMES], *with_ids(spelt(), "10{}")]),
    "R's write.csv": text([['""', *NAMES], *with_ids(spelt(gap="NA"), '"{}"')]),
    "R's write.table": text([NAMES, *with_ids(spelt(gap="NA"), '"{}"')], " "),
    "pandas": text([["", 0, 1, 2], *with_ids(spelt(lambda v: f"{v}.0"))]),
    "numbered raters": text([["item", 1, 2, 3], *with_ids(spelt(gap="."))]),
    "decimal commas": text(spelt(lambda v: f"{v},0"), ";"),
    "UTF-16 with tabs": text([NAMES, *spelt(gap="-")], "\t").encode("utf-16"),
    "a title and a footer": "Pilot ratings\nExported:,2026-01-02\n\n"
    + text([["id", *NAMES], *with_ids(spelt()), ["Mean", 2.4, 2.4, 2.6]]),
    "a text and a remark": text(
        [["Wording", *NAMES, "Notes"], *([*row, 2] for row in with_ids(spelt(), "Line {} said"))]
    ),
    "raters as rows": text(
        [
            ["Coder", *range(1, 10)],
            *([name, *row] for name, *row in zip(NAMES, *spelt(gap="*"), strict=True)),
        ]
    ),
    "long": text([["item", "rater", "label"], *long()]),
    "long, with synonyms": text([["Score", "Subject ID", "annotator_id"], *long((2, 0, 1))]),
    "long, with an unknown heading": text([["Coder", "Item", "Fluency"], *long((1, 0, 2))]),
    "long, with no header": text(long()),
    "long, all numbers": text(long((1, 0, 2), names=[1, 2, 3])),
    "long, with a row twice": text([["unit", "coder", "value"], *long(), long()[0]]),
    "long, with a rater spelt two ways": text([["item", "rater", "label"], *long()]).replace(
        "Ann", "ANN.", 1
    ),
    "a title with a comma": "Pilot study, week one\n" + text([NAMES, *spelt()]),
    "a group beside numbered raters": text(
        [["Site", "Rater 1", "Rater 2", "Rater 3"], *([2, *row] for row in spelt())]
    ),
    "MTurk's results": text(
        [["HITId", "WorkerId", "Answer.fluency", "Reward"], *([*row, 1] for row in long())]
    ),
    "a workbook": workbook([NAMES, *TABLE]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_one_table_gives_the_same_figures(agreement, form):
    found = agreement(FORMS[form], "--level", "interval")
    assert (found["units"], found["raters"], found["ratings"]) == (8, 3, 22)
    assert found["krippendorff_alpha"] == pytest.approx(expected("interval"))
    assert found["observed"] == pytest.approx(5 / 8)
    assert found["cohen_kappa"] is found["fleiss_kappa"] is None


@pytest.mark.parametrize("header", [[NAMES], []])
def test_words_are_labels_even_none_and_take_an_order(agreement, header):
    content = text([*header, *spelt(WORDS.get, gap="NA")]).replace("mild", " Mild", 1)
    assert agreement(content)["krippendorff_alpha"] == pytest.approx(expected("nominal"))
    ordered = agreement(content, "--order", "none,mild,clear,grave")
    assert ordered["krippendorff_alpha"] == pytest.approx(expected("ordinal"))


@pytest.mark.parametrize("gap", ["*", "-"])
def test_a_placeholder_among_words_is_a_gap(agreement, gap):
    found = agreement(text([NAMES, *spelt(WORDS.get, gap=gap)]))
    assert found["krippendorff_alpha"] == pytest.approx(expected("nominal"))


@pytest.mark.parametrize("labels", [("+", "-", "0"), ("ok", "?", "*", "odd")])
def test_a_sign_among_other_signs_is_a_label(agreement, labels):
    found = agreement(text([["Ann", "Bo"], *([label, label] for label in labels * 2)]))
    assert found["units"] == 2 * len(labels)


def test_an_agreed_row_above_a_gap_is_not_a_header(agreement):
    assert agreement("Ann,Bo\nyes,yes\nNA,NA\nno,no\nyes,yes\n")["units"] == 3


@pytest.mark.parametrize(
    "content",
    ["A,B\na,b\nb,b\nc,a\n", "Film,A,B\n7,a,b\n8,b,b\n9,c,a\n", "A,B,C\n1,2,1\n2,1,3\n3,3,2\n"],
)
def test_lettered_raters_are_neither_labels_nor_ids(agreement, content):
    found = agreement(content)
    assert found["units"] == 3
    assert found["by_rater"][0]["rater"] == "A"


def test_two_raters_get_their_cross_table(agreement):
    found = agreement("Ann,Bo\nno,no\nyes,no\nyes,no\nyes,yes\n")["confusion"]
    assert found == {"labels": ["no", "yes"], "raters": ["Ann", "Bo"], "counts": [[1, 0], [2, 1]]}


def test_a_blank_is_never_a_label_and_what_was_dropped_is_reported(agreement):
    found = agreement("a,b\nx,x\ny,y\nx,y\n,x\nNA,\n,z\ny,y\n")
    assert found["dropped"] == {
        "items rated only once": 2,
        "items with no rating": 1,
        "missing ratings": 4,
    }
    # Chance comes from the same four items: (2 × 1 + 2 × 3) / 16.
    assert (found["units"], found["observed"]) == (4, 0.75)
    assert found["cohen_kappa"] == pytest.approx((0.75 - 0.5) / (1 - 0.5))


def test_unanimous_labels_are_undefined_with_the_reason_beside_raw_agreement(agreement):
    found = agreement("Ann,Bo\n" + "yes,yes\n" * 6, "--resamples", "50")
    assert (found["units"], found["observed"]) == (6, 1)
    for key in ("cohen_kappa", "fleiss_kappa", "krippendorff_alpha"):
        assert found[key] is None
        assert "every rating is the same" in found["undefined"][key]


def test_turns_are_told_apart_and_resampled_by_their_dialogue(agreement):
    rows = [[f"d{(u - 1) // 3}", (u - 1) % 3, r, v] for u, r, v in long()]
    found = agreement(text([["dialogue_id", "turn", "annotator", "label"], *rows]))
    assert (found["units"], found["resampled"]["count"]) == (8, 3)
    assert found["krippendorff_alpha"] == pytest.approx(expected("nominal"))


def test_a_set_may_be_one_cell_or_several_rows(agreement):
    cells = agreement("id,Ann,Bo\n1,x;y,y|x\n2,x,x;y\n3,[],[]\n", "--level", "set")
    rows = "1,a,x 1,a,y 1,b,y 1,b,x 2,a,x 2,b,x 2,b,y 3,a,[] 3,b,[]".replace(" ", "\n")
    spread = agreement(f"item,rater,label\n{rows}", "--level", "set")
    assert cells["observed"] == pytest.approx(2 / 3)
    assert cells["krippendorff_alpha"] == pytest.approx(spread["krippendorff_alpha"])


def test_counts_are_read_only_when_asked_and_a_cross_table_at_once(agreement):
    counts = "yes,no\n3,0\n0,3\n2,1\n3,0\n1,2\n"
    with pytest.raises(CommandError, match="--layout counts"):
        agreement(counts)
    found = agreement(counts, "--layout", "counts")
    assert found["fleiss_kappa"] == pytest.approx((11 / 15 - 0.52) / 0.48)
    assert found["pairs"] == []
    crossed = agreement(",yes,no\nyes,20,5\nno,10,15\n")
    assert (crossed["units"], crossed["cohen_kappa"]) == (50, pytest.approx(0.4))


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", [], "is empty"),
        ("id,label\n1,x\n2,y\n", [], "needs two raters"),
        ("Ann,Bo\n1,\n,2\n", [], "no item has two ratings"),
        ("Ann,Bo\n1,2\n2,two\n", ["--level", "ordinal"], "line 3: “two” is not a number"),
        ("Ann,Bo\n1,2\n2,7\n", ["--order", "1-5"], "line 3: “7” is not in --order"),
        ("Ann,Bo\n1,2\n2,1,5\n1,1\n", [], "line 3: this row has 3 cells"),
        ("item,rater,label\n1,a,x\n1,b,x\n1,a,y\n", [], "lines 2 and 4"),
        ("item,rater,label\n1,a,x\n,b,x\n", [], "line 3: “item” is empty"),
        ("item,rater,p,q\n1,a,1,2\n1,b,1,2\n2,a,2,2\n", [], "with --label"),
        ("Ann;Bo\n900;1,250\n950;900\n", ["--level", "interval"], "--decimal"),
        ("Ann,Bo\n1,2\n2,2\n", ["--raters", "Ann,Di"], "no column “Di”"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(agreement, content, options, cause):
    with pytest.raises(CommandError, match=rf"ratings\.csv.*{cause}"):
        agreement(content, *options)


def test_downloads_keep_labels_as_text(agreement, tmp_path):
    content = "Ann,Bo\n=1+1,=1+1\n50%_<b>,=1+1\n50%_<b>,50%_<b>\n"
    for suffix in ("csv", "tex", "svg"):
        agreement(content, "--out", tmp_path / f"report.{suffix}")
    rows = list(csv.reader((tmp_path / "report.csv").read_text("utf-8-sig").splitlines()))
    assert ["Coefficients", "Cohen's kappa", "Value", "0.4", "", "", ""] in rows
    assert ["By label", "'=1+1", "Times given", "3", "", "", ""] in rows
    assert r"50\%\_\textless{}b\textgreater{} & 3 &" in (tmp_path / "report.tex").read_text()
    assert ">0.400<" in (tmp_path / "report.svg").read_text()


def test_the_published_values_are_met_to_four_decimals(agreement, corpora):
    def read(name, *options):
        return agreement((corpora / "agreement" / name).read_bytes(), *options)

    def near(value):
        return pytest.approx(value, abs=5e-5)

    fleiss = read("fleiss1971_diagnoses.csv")
    assert (fleiss["fleiss_kappa"], fleiss["krippendorff_alpha"]) == near((0.4302, 0.4334))
    for level, value in {"nominal": 0.7434, "ordinal": 0.8154, "interval": 0.8491}.items():
        found = read("krippendorff_4x12.csv", "--level", level)
        assert (found["units"], found["raters"]) == (11, 4)
        assert found["krippendorff_alpha"] == near(value)
    for scale, weighted in {"": (0.1459, 0.2520), "1-6": (0.1262, 0.2298)}.items():
        found = read("anxiety.csv", "--raters", "2,3", "--level", "ordinal", "--order", scale)
        kappas = found["pairs"][0]["kappas"]
        assert found["cohen_kappa"] == near(-0.0063)
        assert (kappas["linear"]["value"], kappas["quadratic"]["value"]) == near(weighted)


def test_the_command_prints_a_report_for_a_person(tmp_path):
    (path := tmp_path / "r.csv").write_text(FORMS["wide"])
    done = negolab("agreement", path, "--level", "ordinal", NEGOLAB_HOME=str(tmp_path / "home"))
    assert done.returncode == 0, done.stderr
    assert "Counted: 22 ratings of 8 items, by 3 raters." in done.stdout
    assert f"{expected('ordinal'):.4f} [" in done.stdout
