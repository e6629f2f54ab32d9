import json
import re

import pytest
from playwright.sync_api import expect

from agents.synthesis.writer import Written
from annotation.queues.leases import hold
from annotation.queues.review import make_review_queues
from annotation.queues.sheets import sheet_of
from collection.models import Revision, Turn
from collection.synthesis import making, previews, writers
from collection.synthesis.making import synthesize
from collection.synthesis.measures import measure
from collection.synthesis.orders import Order
from negolab.models import Job, Role
from tests.harness.queues import Desk

PAGE = "/p/default/synthesis/"
FORM = {"corpus": "trips", "dialogues": 4, "catalogue": "travel", "seed": 0}
FORM |= {"writer": "templates", "mix": "balanced", "deals": 75}


class Mixed:
    """Of each four turns, two pass at once, one on a retry, and one never."""

    name = "<b>tiny</b>"

    def write(self, flows, progress=None):
        failed = {"model": "tiny", "failed": [{"text": "A wrong try", "checks": ["price"]}]}
        kinds = [Written("Fine"), Written("Good"), Written("Late", (), 2, failed)]
        kinds.append(Written("Wrong", ("It names $5.",), 4, failed))
        return [[kinds[n % 4] for n in range(len(flow.plans))] for flow in flows]


@pytest.fixture
def rita(client, researcher):
    client.force_login(researcher)
    return client


@pytest.fixture
def mixed(monkeypatch):
    for module in (making, previews):
        monkeypatch.setattr(module, "writer_named", lambda *_: Mixed())


def made(project, size=2, name="trips"):
    return project.corpora.get(pk=synthesize(project, Order(name, size))["corpus_id"])


def test_a_preview_shows_the_first_three_dialogues_and_stores_nothing(rita, project, run_jobs):
    form = FORM | {"strategy-firm-pricing": 3}
    shown = rita.post(PAGE, form | {"preview": 1}).context["preview"]["dialogues"]
    assert not project.corpora.exists() and not Job.objects.exists()

    assert rita.post(PAGE, form).url == rita.post(PAGE, form).url
    (job,) = run_jobs()
    assert job.params["mix"]["strategies"] == {"firm pricing": 3}
    texts = [turn["text"] for dialogue in shown for turn in dialogue["turns"]]
    stored = Turn.objects.order_by("dialogue", "number").values_list("text", flat=True)
    assert len(shown) == 3 and list(stored[: len(texts)]) == texts


def test_an_llm_previews_in_a_job_and_the_form_is_kept(rita, run_jobs, mixed):
    address = rita.post(PAGE, FORM | {"writer": "llm", "seed": 31, "preview": 1}).url
    assert "Waiting for the job worker" in rita.get(address).text
    run_jobs()
    page = rita.get(address)
    assert "It names $5." in page.text and "&lt;b&gt;tiny" in page.text
    assert page.context["form"]["seed"].value() == 31


def test_the_form_says_why_it_cannot_be_carried_out(rita, monkeypatch):
    monkeypatch.setattr(writers.llm, "missing", lambda: "There is no language model.")
    for change, message in [
        ({"writer": "llm"}, "no language model"),
        ({"writer": "llm", "preview": 1}, "no language model"),
        ({"mix": "natural", "intent-ask": 2}, "takes no weights"),
        ({"dialogues": 10**9}, "less than or equal to 100000"),
    ]:
        assert message in str(rita.post(PAGE, FORM | change).context["form"].errors)
    assert not Job.objects.exists()


def test_results_give_grounding_before_and_after_retries(
    rita, project, run_jobs, mixed, make_corpus
):
    corpus, other = made(project), make_corpus(name="people")
    address = f"{PAGE}corpora/{corpus.pk}/?beside={other.pk}"
    rita.post(address)
    rita.post(address)
    assert len(run_jobs()) == 2

    page, texts = rita.get(address), list(Turn.objects.filter(dialogue__corpus=corpus))
    (writer,) = page.context["writers"]
    assert writer["turns"] == len(texts)
    assert writer["at_once"] == sum(turn.text in ("Fine", "Good") for turn in texts)
    assert writer["flagged"] == sum(turn.text == "Wrong" for turn in texts) > 0
    assert page.context["variety"].header == ["Category", "trips", "people"]
    assert ("Dialogues", ["2", "2"]) in page.context["lengths"]
    link = re.search(r'href="([^"]+)#turn-3"', page.text)[1]
    assert "Failed (price): A wrong try" in rita.get(link).text

    assert "has changed" not in page.text
    Revision.objects.create(turn=texts[3], text="Right", source="human", author="w")
    assert "has changed" in rita.get(address).text


def test_a_file_with_nonsense_for_a_plan_breaks_no_page(rita, project, researcher):
    corpus = made(project)
    nonsense = [{"plan": 3, "writing": "x"}, {"plan": {"price": "a"}, "table": 1, "prices": 2}]
    for number, meta in enumerate(nonsense):
        Turn.objects.filter(number=number).update(meta=meta)
    corpus.dialogues.update(meta={"mix": {"deals": "many"}})
    measure(corpus)
    assert rita.get(f"{PAGE}corpora/{corpus.pk}/").context["writers"][0]["turns"] == (
        Turn.objects.count() - 4
    )
    queue = make_review_queues(corpus, researcher)[0]
    sheet = sheet_of(queue, hold(queue.annotators.get())[0])
    assert "text:1" not in sheet["planned"] and "text:2" in sheet["planned"]


def test_one_click_makes_both_queues_and_another_adds_what_is_new(rita, project, member):
    people = [member(name, Role.ANNOTATOR) for name in ("ann", "ben")]
    corpus = made(project, name="Trips, autumn")
    address = f"/p/default/queues/new/corpora/{corpus.pk}/"
    rita.post(address)
    made(project, 3, corpus.name)
    rita.post(address)

    editing, rating = corpus.queues.order_by("pk")
    assert (editing.name, rating.name) == ("trips-autumn-post-edit", "trips-autumn-rate")
    assert (editing.items.count(), rating.items.count(), rating.overlap) == (3, 3, 2)
    assert len(rating.schemes) == 6
    assert {place.user for place in editing.annotators.all()} > set(people)


def test_only_the_holder_of_a_lease_has_its_texts_checked(client, project, researcher, annotator):
    queue = make_review_queues(made(project), researcher)[0]
    lease = hold(queue.annotators.get(user=annotator))[0]

    def check(user, **draft):
        client.force_login(user)
        body = json.dumps({"lease": lease.token, "turn": 0, "text": "I pay $3,333."} | draft)
        return client.post(f"/p/default/queues/{queue}/work/check/", body, "application/json")

    assert "It names $3,333, which is not in the plan." in check(annotator).json()["warnings"]
    assert check(annotator, turn=999).json() == {"warnings": []}
    assert check(annotator, text="x" * 20_001).status_code == 400
    assert check(researcher).status_code == 404


def test_from_the_form_to_a_warning_in_the_post_editor(open_page, project, researcher, annotator):
    page = open_page(PAGE, user=researcher)
    page.get_by_label("Dialogues", exact=True).fill("3")
    page.get_by_role("button", name="Preview three dialogues").click()
    expect(page.locator("#preview article")).to_have_count(3)
    page.get_by_role("button", name="Synthesize").click()
    page.get_by_role("link", name="Open the result").click(timeout=90_000)
    expect(page.get_by_role("heading", name="Variety")).to_be_visible(timeout=90_000)
    expect(page.get_by_role("row", name="templates")).to_contain_text("100.0%")
    page.get_by_role("button", name="Make the post-edit and rating queues").click()
    expect(page.get_by_role("link", name="synthetic-1-rate")).to_be_visible()

    queue = project.queues.get(kind="post-edit")
    turns = queue.items.order_by("position")[0].dialogue.turns.order_by("number")
    bid = next(turn for turn in turns if turn.meta["plan"]["step"] == "bid")
    price = f"${bid.meta['plan']['price']:,}"
    desk = Desk(open_page, queue, annotator)
    row = desk.page.locator(".turn").nth(bid.number)
    expect(row).to_contain_text(f"Plan: Negotiate price decrease · {price}")
    desk.press("Escape", *["ArrowDown"] * bid.number, "e")
    row.get_by_role("textbox").fill("Could you do $1,234?")
    expect(row).to_contain_text(f"It does not name the price, {price}.")
    row.get_by_role("textbox").fill(f"Could you do {price}?")
    expect(row).not_to_contain_text("Breaks the plan")

    # The editor has the last word, and the warning stays with the turn.
    row.get_by_role("textbox").fill("Could you do $4,321?")
    desk.press("Enter")
    expect(row).to_contain_text("It names $4,321")
    desk.saved()
    assert bid.revisions.get().text == "Could you do $4,321?"
