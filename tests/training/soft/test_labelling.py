import csv
import html
import re
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.urls import reverse

from agents.understanding.soft.prompts import own_wording
from agents.understanding.soft.tags import TAGS
from annotation.models import Queue
from annotation.queues.leases import hold
from annotation.queues.sheets import sheet_of
from collection.models import Label, Scheme
from tests.harness.queues import talk
from tests.training.samples import TACTICS
from training.withdrawals import erase_copies


@pytest.fixture
def soft(command, embedding_server):
    return lambda *words: command("soft_labels", *words, "--json")[0]


@pytest.fixture
def label(client, researcher, project, run_jobs, embedder_folder, monkeypatch):
    """Sends the form for a corpus, does the job, and returns it with its page."""
    monkeypatch.setenv("NEGOLAB_EMBEDDERS", embedder_folder)
    client.force_login(researcher)

    def send(corpus, **fields):
        url = f"{reverse('soft:new', args=[project.slug])}?origin=corpus:{corpus.pk}"
        usual = {"task": "label", "scheme": "preset:zestem-tags", "embedder": embedder_folder}
        response = client.post(url, usual | fields)
        if response.status_code != 302:
            return None, response
        (job,) = run_jobs()
        assert job.state == "done", job.error
        return job, client.get(response.url)

    return send


@pytest.mark.django_db(transaction=True)
def test_the_command_stores_raw_cosines_beside_the_rules_tags(soft, make_corpus, exported):
    make_corpus([talk("d", ["hello", "", "no deal"])])
    report = soft("--corpus", "trips")
    assert (report["turns"], report["reference"], report["hits"]["turns"]) == (2, "rules", 2)
    first, pressed, last = exported("trips")[0]["turns"]
    assert (first["labels"]["tag"], last["labels"]["tag"]) == (["greet"], ["disagree"])
    assert "labels" not in pressed
    with Path(report["files"][-1]).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["turn"] for row in rows] == ["0", "2"]
    assert {tag: float(rows[1][tag]) for tag in TAGS} == last["labels"]["tag_soft"]
    stored = Label.objects.filter(scheme__key="tag_soft").first()
    assert stored.source == "model"
    assert stored.author.startswith("ZeSTEM tiny-served detailed/none/alone")


def test_a_second_run_adds_nothing_and_a_withdrawal_erases_the_cache(label, make_corpus):
    corpus = make_corpus()
    first, _ = label(corpus)
    count = Label.objects.count()
    again, _ = label(corpus, scheme="corpus:tag")
    assert (again.result["embedded"], Label.objects.count()) == (0, count)
    erase_copies(corpus)
    assert not (first.outputs / "soft-labels.csv").exists()
    other, _ = label(corpus, scheme="corpus:tag", labels="simple")
    assert other.result["reused"] == 0
    standing = Label.objects.filter(scheme__key="tag_soft", standing=True)
    assert [" simple/" in one.author for one in standing] == [True] * 8


def test_the_corpus_browser_draws_bars(label, make_corpus, client):
    _, page = label(make_corpus())
    assert "HIT@3: agreement with rules" in page.text
    link = re.search(r'href="([^"]+)">See them in the corpus', page.text)[1]
    shown = client.get(link).text
    widths = [int(width) for width in re.findall(r'<rect width="(\d+)%"', shown)]
    assert (len(widths), min(widths), max(widths)) == (4 * 7, 3, 100)
    assert shown.count('<table class="bars">') == 4


def test_a_new_scheme_gets_suggestions_that_annotators_verify(
    label, make_corpus, project, client, annotator
):
    options = [{"name": name, "definition": " ".join(texts)} for name, texts in TACTICS.items()]
    Scheme.objects.create(project=project, key="ploy", title="Ploy", type="single", options=options)
    corpus = make_corpus([talk("d", [texts[0] for texts in TACTICS.values()])])
    job, page = label(corpus, scheme="project:ploy", suggest="on")
    assert job.result["hits"] is None
    link = html.unescape(re.search(r'href="([^"]+)">Verify the suggestions', page.text)[1])
    given = client.get(link).context["form"].initial
    fields = {name: given[name] for name in ("name", "schemes", "proposer", "least_confident")}
    assert client.post(link, fields | {"annotators": annotator.pk, "overlap": 1}).status_code == 302
    queue = Queue.objects.get()
    proposals = sheet_of(queue, hold(queue.annotators.get())[0])["proposals"].values()
    assert [(p["value"], p["by"]) for p in proposals] == [([n], "a model") for n in TACTICS]
    url = reverse("corpora:dialogue", args=[project.slug, corpus.dialogues.get().pk])
    assert client.get(url).text.count("Suggested by a model") == 3


def test_variants_are_scored_against_people_whose_labels_are_never_displaced(
    labelled, label, project
):
    corpus, count = project.corpora.get(name="camp"), Label.objects.count()
    job, page = label(corpus, task="compare", scheme="corpus:tactic", sample=2)
    result = job.result
    assert (result["reference"], result["turns"], len(result["variants"])) == ("people", 16, 24)
    assert (page.text.count("Use this"), Label.objects.count()) == (24, count)
    job, _ = label(corpus, scheme="corpus:tactic", suggest="on")
    assert job.result["suggestions"]["turns"] == 0


def test_a_snapshot_is_labelled_in_a_file_through_a_server(
    label, make_corpus, snapshot, embedding_server, client, project, run_jobs
):
    make_corpus()
    snapshot("trips")
    url = f"{reverse('soft:new', args=[project.slug])}?origin=snapshot:{project.snapshots.get().pk}"
    client.post(url, {"task": "label", "scheme": "preset:zestem-tags", "embedder": "server"})
    (job,) = run_jobs()
    assert (job.result["model"], job.result["turns"]) == ("tiny-served", 8)
    assert "Then $850. (1)" in embedding_server
    assert not Label.objects.exists()


def test_the_rules_need_no_model(label, make_corpus):
    job, page = label(make_corpus([talk("d")]), task="rules")
    counts = {tag["name"]: tag["support"] for tag in job.result["tags"] if tag["support"]}
    assert counts == {"inquire": 1, "propose": 2, "disagree": 1}
    assert "Turns with each tag" in page.text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"embedder": "some/folder"}, "not one of the available choices"),
        ({"task": "rules", "scheme": "preset:trip-phases"}, "The rules give the seven"),
        ({"task": "compare", "suggest": "on"}, "Suggestions come only"),
        ({"prompts": own_wording().replace("{previous}", "")}, "must hold {previous} once"),
    ],
)
def test_the_form_refuses_what_cannot_run(label, make_corpus, fields, words):
    job, page = label(make_corpus(), **fields)
    assert (job, page.status_code) == (None, 400)
    assert words in page.text


def test_the_command_names_a_mistyped_scheme(soft, make_corpus):
    make_corpus()
    with pytest.raises(CommandError, match="trip-phases"):
        soft("--corpus", "trips", "--scheme", "trip-phase")
