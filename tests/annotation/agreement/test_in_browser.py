"""Three annotators work one queue by keyboard, and the report equals the libraries' figures."""

import csv
from itertools import combinations

import krippendorff
import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from negolab.models import Role
from tests.harness.queues import Desk

DIALOGUES, TURNS = 5, 4
# (dialogue, turn): the key pressed in place of the usual one.
PLANTED = {
    "ada": {},
    "ben": {(0, 1): 3, (2, 0): 2, (3, 3): 2},
    "cyd": {(0, 1): 3, (1, 2): 1, (4, 0): 3, (4, 1): 1},
}


def key_of(name, dialogue, turn):
    return PLANTED[name].get((dialogue, turn), turn % 3 + 1)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name, exact=True).first.click()
    return started.value.path().read_text("utf-8-sig")


def test_three_annotators_with_planted_disagreements(
    open_page, member, researcher, make_queue, make_corpus
):
    people = [member(name, Role.ANNOTATOR) for name in PLANTED]
    queue = make_queue(people, "trip-phases", corpus=make_corpus(DIALOGUES), overlap=3)
    for user in people:
        desk = Desk(open_page, queue, user)
        for dialogue in range(DIALOGUES):
            expect(desk.page.locator("#transcript")).to_contain_text(f"May? ({dialogue})")
            desk.press(*(str(key_of(user.username, dialogue, t)) for t in range(TURNS)), "Enter")
        desk.saved()

    page = open_page(queue.get_absolute_url(), user=researcher)
    page.get_by_role("link", name="Agreement", exact=True).click()

    given = {
        name: [key_of(name, d, t) for d in range(DIALOGUES) for t in range(TURNS)]
        for name in PLANTED
    }
    table = np.array(list(given.values()))
    alpha = krippendorff.alpha(table, level_of_measurement="nominal")
    expected = {
        ("Krippendorff's alpha, nominal", "Value"): alpha,
        ("Fleiss' kappa", "Value"): fleiss_kappa(aggregate_raters(table.T)[0]),
        ("Raw agreement", "Value"): np.mean([a == b for a, b in combinations(table, 2)]),
    } | {
        (f"{a} and {b}", "Kappa, plain"): cohen_kappa_score(given[a], given[b])
        for a, b in combinations(given, 2)
    }
    rows = csv.DictReader(download(page, "Download CSV").splitlines())
    found = {(row["row"], row["measure"]): row["value"] for row in rows}
    assert {key: float(found[key]) for key in expected} == pytest.approx(expected, abs=1e-6)
    expect(page.locator("#headline")).to_contain_text(f"{alpha:.3f}")
    expect(page.locator("#counted")).to_contain_text("60 ratings of 20 turns in 5 dialogues")
    assert f"nominal & {alpha:.3f} &" in download(page, "Download LaTeX")
    assert f">{alpha:.3f}<" in download(page, "Download SVG")

    first, second, *_ = queue.schemes[0].names
    page.get_by_role("link", name=f"3: {first} and {second}").click()
    expect(page.locator(".example a")).to_have_text(["d2, turn 1", "d3, turn 4", "d4, turn 2"])
    page.get_by_role("link", name="d3, turn 4").click()
    expect(page.locator(":target")).to_contain_text("Then $850. (3)")


def test_an_upload_stays_chosen_while_its_options_are_put_right(open_page, researcher, tmp_path):
    (path := tmp_path / "r.csv").write_text("Ann;Bo\npoor;poor\ngood;fair\nfair;fair\ngood;good\n")
    page = open_page("/p/default/queues/", user=researcher)
    page.get_by_role("link", name="Agreement in a table").click()
    page.get_by_label("Table of ratings").set_input_files(path)
    page.get_by_label("Level").select_option("ordinal")
    page.get_by_role("button", name="Report agreement").click()
    expect(page.get_by_role("alert")).to_contain_text("line 2: “poor” is not a number")

    page.get_by_label("Order").fill("poor, fair, good")
    page.get_by_role("button", name="Report agreement").click()
    alpha = krippendorff.alpha([[0, 2, 1, 2], [0, 1, 1, 2]], level_of_measurement="ordinal")
    expect(page.locator("#headline")).to_contain_text(f"{alpha:.3f}")
