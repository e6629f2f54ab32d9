"""The researcher's pages."""

import csv
import io
import json

import pytest
from django.core.management import call_command
from scipy.stats import binomtest

from agents.dialogue import Act, Dialogue, Turn
from annotation import demo
from annotation.comparisons import comparison_of
from annotation.models import Queue
from annotation.queues.tabs import queue_url
from annotation.schemes.catalogue import preset
from collection.demo import SYNTHESIZED
from collection.models import Label
from collection.store.dialogues import save_dialogues
from collection.store.schemes import SchemeSpec
from collection.synthesis.making import synthesize
from negolab.models import Role
from tests.harness.queues import LINES, phased, talk, work_through


@pytest.fixture
def rita(client, researcher):
    client.force_login(researcher)
    return client


@pytest.fixture
def people(member):
    return [member(name, Role.ANNOTATOR) for name in ("ann", "ben", "cy")]


def make(rita, corpus, kind="label", **fields):
    url = f"/p/default/queues/new/?corpus={corpus.pk}&kind={kind}"
    assert rita.get(url).status_code == 200
    return rita.post(url, {"name": "q", "overlap": 1, **fields}, follow=True)


def table(rita, queue, name):
    text = rita.get(queue_url(queue, name) + "?csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_a_queue_takes_the_filtered_dialogues_and_the_chosen_speakers(rita, make_corpus, people):
    fields = {"filter-text": "(1)", "speakers": "agent", "overlap": 2, "annotators": people[0].pk}
    page = make(rita, make_corpus(3), schemes="preset:trip-phases", **fields)
    queue = Queue.objects.get()
    [item] = queue.items.all()
    assert (item.dialogue.key, [slot[-1] for slot in item.asks]) == ("d1", ["1", "3"])
    assert "fewer annotators than that" in page.text

    save_dialogues(queue.corpus, [talk("late", ["So (1)?", "Yes."]), talk("other")])
    for _ in range(2):
        rita.post(queue_url(queue, "queues:switch"), {"action": "top-up"})
    assert [item.dialogue.key for item in queue.items.order_by("position")] == ["d1", "late"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"filter-text": "zebra"}, "No dialogue passes the filter"),
        ({"name": "new"}, "address of another page"),
        ({"overlap": 0}, "greater than or equal to 1"),
    ],
)
def test_a_queue_that_cannot_be_made_leaves_nothing_behind(rita, make_corpus, fields, message):
    corpus = make_corpus()
    page = make(rita, corpus, schemes="preset:trip-phases", **fields)
    assert page.status_code == 400 and message in page.text
    assert not Queue.objects.exists() and not corpus.schemes.exists()


def test_a_preset_never_merges_with_a_different_scheme_of_its_key(rita, make_corpus):
    theirs = SchemeSpec("strategy", type="set", options=[{"name": "small-talk"}])
    turns = (Turn("a", "Nice day.", labels={"strategy": ["small-talk"]}),)
    corpus = make_corpus([Dialogue("c", turns)], schemes=[theirs])
    page = make(rita, corpus, schemes="preset:trip-strategies")
    assert "stored apart from it, as “strategy_2”" in page.text
    assert corpus.schemes.get(key="strategy").names == ["small-talk"]


def test_an_imported_scheme_gains_the_definitions_of_its_preset(rita, make_corpus):
    bare = preset("trip-phases")
    bare.options = [{"name": option["name"]} for option in bare.options]
    corpus = make_corpus([phased("a")], schemes=[bare])
    make(rita, corpus, "verify", schemes="corpus:phase")
    assert corpus.schemes.get().options == preset("trip-phases").options


def test_raising_the_overlap_reopens_finished_items(rita, make_queue, people):
    queue = make_queue(people[:1], "trip-phases")
    work_through(queue, people[0], lambda *_: ["problem-solving"])
    assert "2 of 2" in rita.get(queue.get_absolute_url()).text
    fields = {"annotators": people[1].pk, "overlap": 2, "lease_minutes": 5}
    page = rita.post(queue_url(queue, "queues:settings"), fields, follow=True).text
    assert "0 of 2" in page and "2 of 4" in page and "Taken off" in page
    work_through(Queue.objects.get(), people[1], lambda *_: ["problem-solving"])
    assert queue.items.filter(complete=True).count() == 2
    refusal = rita.post(queue_url(queue, "queues:switch"), {"action": "delete"}, follow=True)
    assert "Close it instead" in refusal.text


def test_a_researchers_own_labels_can_become_the_practice(rita, make_queue, researcher):
    queue = make_queue([researcher], "trip-phases")
    url = queue_url(queue, "queues:checks")
    fields = {"action": "add", "purpose": "practice", "source": "gold", "count": 1}
    assert "None of" in rita.post(url, fields).text
    work_through(queue, researcher, lambda *_: ["problem-solving"])
    assert "4 of 4" in rita.post(url, fields, follow=True).text
    rita.post(url, {"put-back": queue.items.get(purpose="practice").pk})
    assert not queue.items.exclude(purpose="work").exists()


def test_edit_rates_by_writer_and_intent(rita, make_queue, make_corpus, annotator):
    turns = (
        Turn("a", "one two three four", (Act("Ask"),), meta={"source": "model", "author": "mpt"}),
        Turn("b", "five six", (Act("Ask"), Act("Greet")), meta={"source": "rule", "author": "t"}),
    )
    queue = make_queue([annotator], kind="post-edit", corpus=make_corpus([Dialogue("d", turns)]))
    work_through(queue, annotator, lambda key, turn, field: ["one 2 three", "five six"][turn])
    parts = ("turns", "edited", "words", "word_edits")
    rows = {row["name"]: [int(row[p]) for p in parts] for row in table(rita, queue, "queues:edits")}
    assert rows == {
        "mpt (model)": [1, 1, 4, 2],
        "t (rule)": [1, 0, 2, 0],
        "Ask": [2, 1, 6, 2],
        "Greet": [1, 0, 2, 0],
        "anna": [2, 1, 6, 2],
    }
    assert "33%" in rita.get(queue_url(queue, "queues:edits")).text


def test_pairs_go_to_the_majority_with_a_wilson_interval(
    call, rita, make_queue, make_corpus, people
):
    rival = make_corpus([talk(f"h{n}", ["By hand."]) for n in range(5)], name="people")
    queue = make_queue(people, kind="compare", corpus=make_corpus(5), rival=rival, overlap=3)
    votes = {"0": "MMM", "1": "MMP", "2": "PPT", "3": "MPT", "4": "MMT"}
    for index, user in enumerate(people):
        caller = call(queue, user)
        while sheets := caller.sheets():
            left, right = (side[0]["text"] for side in sheets[0]["pair"])
            sides = ["right", "left"] if left == "By hand." else ["left", "right"]
            vote = votes[(right if left == "By hand." else left)[-2]][index]
            caller.complete(sheets[0], [*sides, "tie"]["MPT".index(vote)])
    found = comparison_of(queue)
    assert [found.share(side).count for side in ("first", "second", "tie")] == [3, 1, 1]
    expected = binomtest(3, 4).proportion_ci(method="wilson")
    assert found.decided.interval == pytest.approx(tuple(expected))
    assert {r["first"]: r["majority"] for r in table(rita, queue, "queues:result")}[
        "d2"
    ] == "second"
    assert "23% to 88%" in rita.get(queue_url(queue, "queues:result")).text


RULES = {"fluency": "fluency", "naturalness": "naturalness", "flags": "flags"}
RULES |= {"fluency_floor": 1, "naturalness_floor": 0}


def test_drop_rules_use_the_median_after_editing_reach_exports_and_can_be_lifted(
    call, rita, make_queue, make_corpus, people, annotator, tmp_path
):
    # Three people's fluency and naturalness, of each dialogue's only turn.
    ratings = {
        "outvoted": ((1, 4, 5), (0, 2, 2)),
        "disfluent": ((1, 1, 5), (2, 2, 2)),
        "unnatural": ((5, 5, 5), (0, 0, 1)),
        "hopeless": ((1, 1, 1), (0, 0, 0)),
        "boastful": ((5, 5, 5), (2, 2, 2)),
    }
    corpus = make_corpus([talk(key, [key]) for key in ratings])
    queue = make_queue(
        people, "turn-fluency", "turn-naturalness", kind="rate", corpus=corpus, overlap=3
    )
    editing = make_queue([annotator], kind="post-edit", corpus=corpus)
    for n, user in enumerate(people):
        work_through(queue, user, lambda key, _, field, n=n: ratings[key][field != "fluency"][n])
    assert "Mean 3.33" in rita.get(queue_url(queue, "queues:ratings")).text

    def exported(action=None, **changes):
        if action:
            rita.post(queue_url(queue, "queues:drops"), RULES | {"action": action} | changes)
        call_command("export", corpus.name, "--out", out := tmp_path / "out.jsonl")
        keys = {json.loads(line)["id"] for line in out.read_text().splitlines()}
        out.unlink()
        return keys

    assert exported("save") == set(ratings)
    assert {row["dialogue"]: row["reason"] for row in table(rita, queue, "queues:drops")} == {
        "disfluent": "median fluency 1",
        "unnatural": "median naturalness 0",
        "hopeless": "median fluency 1; median naturalness 0",
    }
    assert exported("apply", both="on") == set(ratings) - {"hopeless"}
    assert exported("apply") == {"outvoted", "boastful"}

    editor = call(editing)
    while sheets := editor.sheets():
        text = sheets[0]["turns"][0]["text"]
        if text == "boastful":
            flag = f"{editing.schemes[0].pk}:0"
            editor.sync(editor.action(sheets[0], "answer", flag, ["claims to be human"]))
        editor.complete(sheets[0], LINES[0] if text in ("disfluent", "boastful") else text)
    assert exported() == {"outvoted", "disfluent"}
    assert "Turn 1: claims to be human" in rita.get(queue_url(queue, "queues:drops")).text
    assert exported("lift") == set(ratings)


def test_labels_survive_an_export_and_a_new_import(make_queue, annotator, tmp_path):
    queue = make_queue([annotator], "trip-persona", "trip-phases", "dialogue-fairness")
    answers = {"phase": ["problem-solving"], "fairness": 2}

    def answer(key, turn, field):
        span = {"start": 0, "end": 2, "text": LINES[turn or 0][:2], "label": "neutral"}
        return answers.get(field, [span])

    work_through(queue, annotator, answer)
    call_command("export", "trips", "--out", first := tmp_path / "first.jsonl")
    call_command("import", first, "--corpus", "copy")
    call_command("export", "copy", "--out", second := tmp_path / "second.jsonl")
    assert '"neutral"' in first.read_text() and first.read_text() == second.read_text()


def test_the_demo_has_queues_that_a_researcher_can_join(rita, project):
    synthesize(project, SYNTHESIZED)
    demo.seed(project)
    demo.seed(project)
    queue = Queue.objects.get(name="sample-label")
    assert queue.get_absolute_url() in rita.get("/p/default/").text
    page = rita.post(queue_url(queue, "queues:switch"), {"action": "join"}, follow=True)
    assert "strategic proposal" in page.text
    assert "Simulated annotators" in rita.get(queue_url(queue, "agreement:report")).text
    answers = Label.objects.filter(user__isnull=False)
    assert set(answers.values_list("source", flat=True)) == {"simulation"}
    assert not project.memberships.filter(user__simulated=True).exists()


def test_a_table_has_a_row_for_each_turn_with_its_text_and_plain_labels(
    make_queue, make_corpus, annotator, tmp_path
):
    corpus = make_corpus([talk("d")])
    queue = make_queue([annotator], "trip-phases", "turn-fluency", corpus=corpus)
    work_through(
        queue, annotator, lambda _, n, key: ["decision making"] if key == "phase" else n + 1
    )
    call_command("export", "trips", "--format", "csv", "--out", out := tmp_path / "turns.csv")
    rows = csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines())
    assert [(row["text"], row["label_phase"], row["label_fluency"]) for row in rows] == [
        (text, "decision making", str(n)) for n, text in enumerate(LINES, 1)
    ]
