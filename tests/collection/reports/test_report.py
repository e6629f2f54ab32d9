import csv
import io

import pytest
from playwright.sync_api import expect
from scipy import stats

from agents.games import new_game
from agents.games.travel.game import AMENITIES
from collection.live import messages
from collection.live.chats import end_chat
from collection.models import Chat, Dialogue, Response
from collection.reports.games import _pareto_optimal
from collection.reports.section import Section
from collection.reports.tables import Table
from collection.reports.views import _latex
from collection.studies import lifecycle
from tests.harness.chats import GENEROUS

ITEMS = [
    {"name": "warm", "text": "Warm.", "low": 0, "high": 7, "dimension": "rapport"},
    {
        "name": "cold",
        "text": "Cold.",
        "low": 0,
        "high": 7,
        "dimension": "rapport",
        "reversed": True,
    },
    {"name": "again", "text": "Again?", "type": "choice", "options": ["=yes", "no"]},
]
WARMTH = {"a_b": [7, 6, 6, 4], "plain": [1, 3, 2, 2]}
URL = "/p/default/studies/arms/report/"


@pytest.fixture
def played(make_study, join):
    """Everyone in `a_b` signs. In `plain`, one signs, two walk away and one leaves."""
    study = make_study(
        "arms",
        conditions=[{"name": name, "quota": 4} for name in WARMTH],
        questionnaires=[{"name": "after", "items": ITEMS}],
    )
    turns = {name: iter(enumerate(values)) for name, values in WARMTH.items()}
    for worker in [join(study) for _ in range(8)]:
        seat, (place, warmth) = worker.seats.get(), next(turns[worker.condition])
        if worker.condition == "a_b" or place == 0:
            messages.say(seat, "a", GENEROUS)
            messages.press(seat, "b", "sign")
        elif place < 3:
            messages.press(seat, "a", "walk_away")
        else:
            end_chat(seat.chat_id, Chat.Ending.LEFT, "employer")
        answers = {"warm": warmth, "cold": 7 - warmth, "again": "=yes"}
        Response.objects.create(participant=worker, questionnaire="after", game=0, answers=answers)
    return study


@pytest.fixture
def tables(client, researcher):
    client.force_login(researcher)

    def download():
        text = client.get(URL, {"download": "csv"}).content.decode("utf-8-sig")
        found = {}
        for block in text.strip().split("\r\n\r\n"):
            rows = [row for row in csv.reader(io.StringIO(block)) if "Warning: " not in row[0]]
            if rows:
                found[rows[0][0]] = [dict(zip(rows[1], row, strict=True)) for row in rows[2:]]
        return found

    return download


def row(table, **wanted):
    (found,) = (row for row in table if wanted.items() <= row.items())
    return found


def test_games_are_counted_by_condition_and_abandoned_ones_left_out(played, tables):
    found = tables()
    ended = row(found["How the games ended"], Condition="plain")
    assert (ended["Agent won"], ended["No deal"], ended["Abandoned"]) == ("1", "2", "1")
    means = found["Games: means"]
    deals = row(means, Measure="Deal rate", Condition="plain")
    assert (deals["n"], float(deals["Mean"])) == ("3", pytest.approx(1 / 3))
    # The candidate's best deal is on the front, and only deals count.
    pareto = row(means, Measure="Pareto rate", Condition="plain")
    assert (pareto["n"], pareto["Mean"]) == ("1", "1.0")
    words = row(means, Measure="Words in a worker's message", Condition="a_b")
    assert float(words["Mean"]) == len(GENEROUS.split())


def test_items_are_tested_and_reversed_ones_turned_before_alpha(played, tables):
    found = tables()
    expected = stats.ttest_ind(*WARMTH.values(), equal_var=False)
    warm = row(found["after: tests of the items"], Measure="warm")
    assert float(warm["t"]) == pytest.approx(expected.statistic)
    assert float(warm["p (Holm)"]) == pytest.approx(2 * expected.pvalue)
    cold = row(found["after: tests of the items"], Measure="cold")
    assert float(cold["t"]) == pytest.approx(-expected.statistic)
    assert row(found["after: means of the dimensions"], Condition="a_b")["Mean"] == "5.75"
    assert float(found["after: reliability"][0]["Cronbach's α"]) == pytest.approx(1)
    assert found["after: choices"] == [
        {"Item": "again", "Answer": "'=yes", "a_b": "4", "plain": "4"}
    ]


def test_an_excluded_participant_is_left_out(played, tables, client):
    worker = played.participants.filter(condition="a_b").first()
    page = f"/p/default/studies/arms/participants/{worker.pseudonym}/"
    client.post(page, {"reason": "Pasted everything"})
    found = tables()
    assert row(found["Games: means"], Measure="Deal rate", Condition="a_b")["n"] == "3"
    assert row(found["after: means of the dimensions"], Condition="a_b")["n"] == "3"


def test_answers_on_an_older_scale_are_not_pooled(played, tables, client):
    played.draft["questionnaires"][0]["items"][0]["high"] = 9
    played.save()
    lifecycle.launch(played)
    assert row(tables()["after: means of the items"], Measure="warm", Condition="a_b")["n"] == "0"
    assert "on an older scale are left out" in client.get(URL).text


def test_the_page_and_the_latex(played, tables, client):
    page = client.get(URL).text
    assert page.count("<svg") == 4
    assert "There is no factor analysis yet" in page
    assert r"a\_b $-$ plain" in client.get(URL, {"download": "tex"}).text


def test_charts_carry_the_intervals_and_the_items_words(played, tables, client):
    items = client.get(URL).context["sections"][1].charts[1]
    warmth = WARMTH["a_b"]
    low, high = stats.t.interval(0.95, 3, loc=5.75, scale=stats.sem(warmth))
    assert items.rows[0][:4] == ["warm: Warm.", 5.75, round(low, 4), round(high, 4)]
    assert items.svg.count("error-bar") == 4


def test_latex_tables_fit_the_page_and_print_their_warnings():
    section = Section("CFA", "", tables=[Table("fit", ["n"], [[60]])], warnings=["Too small."])
    text = "".join(_latex([section], ""))
    assert r"\caption{fit. Too small.}" in text
    assert text.count(r"\begin{adjustbox}{max width=\linewidth}") == text.count(r"\begin{tabular}")
    assert "\\end{tabular}\n  \\end{adjustbox}" in text


def test_the_numbers_of_a_column_line_up():
    table = Table("Tests", ["Low"], [[0.5], [-1.5]])
    assert [cells[0][0] for cells in table.shown()] == ["0.500", "−1.500"]


def test_the_report_in_a_browser_at_phone_width(played, open_page, researcher):
    page = open_page(URL, user=researcher, phone=True)
    expect(page.get_by_role("columnheader", name="Cronbach's α")).to_be_visible()
    expect(page.locator("tr.significant").first).to_contain_text("significant")
    page.get_by_text("Numbers and downloads").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    with page.expect_download() as download:
        page.get_by_role("link", name="Download SVG").first.click()
    assert "error-bar" in download.value.path().read_text()


def test_a_travel_deal_counts_in_the_pareto_rate():
    game = new_game("travel", 0)
    dialogue, prices = Dialogue(game="travel", scenario=game.scenario), game.package.prices
    best = [name for name, price in prices.items() if game.setting.worth(name) > price]
    worst = [name for name in prices if name not in best]
    found = [_pareto_optimal(dialogue, {AMENITIES: kept}) for kept in (best, worst)]
    assert found == [True, False]


def test_a_tiny_p_is_not_printed_as_zero():
    table = Table("Tests", ["t", "p"], [[0.0001, 0.0001], [None, None]])
    assert list(table.printed()) == [[0.0001, "< 0.001"], [None, None]]


def test_an_empty_report_says_what_to_do(make_study, tables, client):
    make_study("arms")
    assert "run a pilot" in client.get(URL).text
