import csv
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.urls import reverse

from agents.dialogue import Dialogue
from negolab.jobs.queue import retry
from tests.training.samples import job_dialogues, plain_talk
from training.ml import curves

QUICK = {"scheme": "acts", "folds": 3, "repeats": 1, "sizes": "10, 20", "features": "paper"}


def piloted(dialogue):
    """As a pilot stores it, with each third turn taken for a rephrase."""

    def meta(number, turn):
        if turn.speaker == "candidate":
            return {"source": "rule", "move": "offer"}
        marks = {"source": "simulation", "label_sources": {"acts": "rule"}}
        return marks | ({"rephrases": number - 2} if number % 3 == 2 else {})

    turns = (replace(turn, meta=meta(n, turn)) for n, turn in enumerate(dialogue.turns))
    return Dialogue(dialogue.id, tuple(turns), "job", meta={"source": "simulation"})


@pytest.fixture
def draw(client, researcher, project, make_corpus, run_jobs):
    """Sends the form, does the job, and returns it with its page."""
    client.force_login(researcher)
    natural = make_corpus(job_dialogues()[:9], "people")

    def send(biased=None, **fields):
        origins = {"natural": f"corpus:{natural.pk}"}
        if biased:
            origins["biased"] = f"corpus:{make_corpus(biased, 'pilot').pk}"
        data = QUICK | {"cost": 10, "seed": 0} | origins | fields
        response = client.post(reverse("curves:list", args=[project.slug]), data)
        if response.status_code != 302:
            return None, response
        (job,) = run_jobs()
        return job, client.get(response.url)

    return send


def test_an_empty_corpus_is_not_taken_for_an_unlabelled_one(draw, project):
    empty = project.corpora.create(name="unplayed")
    _, page = draw(natural=f"corpus:{empty.pk}")
    assert "“unplayed” has no dialogues yet." in page.text


def test_a_simulated_corpus_is_marked_wherever_its_curves_go(draw):
    pilot = [piloted(dialogue) for dialogue in job_dialogues()[9:]]
    job, page = draw(pilot)
    result = job.result
    assert list(result["curves"]) == ["natural", "over", "under", "biased", "no_rephrases"]
    assert [point["size"] for point in result["curves"]["no_rephrases"]] == [10, 20]
    workers = sum(t.speaker == "employer" and bool(t.text) for d in pilot for t in d.turns)
    assert 0 < result["biased"]["rephrases"] < result["biased"]["utterances"] <= workers
    assert result["natural"]["simulated"] is False
    assert "“pilot” is simulated" in page.text
    assert "F1 of Accept" in page.text
    picture = (job.outputs / "macro-f1.svg").read_text()
    assert (picture.count("(simulated)"), picture.count("stroke-dasharray")) == (2, 2)
    for name in ("curves.csv", "folds.csv"):
        rows = csv.DictReader((job.outputs / name).read_text("utf-8-sig").splitlines())
        assert {r["method"] for r in rows if r["simulated"] == "True"} == {"biased", "no_rephrases"}


def test_the_test_set_is_never_learnt_from(draw):
    job, _ = draw([piloted(dialogue) for dialogue in job_dialogues()[7:16]])
    assert job.result["biased"]["dialogues"] == 7
    assert "as natural ones too: 2 of its dialogues" in job.result["notes"][0]
    assert "as copies of test sentences" in job.result["notes"][1]


def test_a_second_attempt_goes_on_from_the_last_fold(draw, run_jobs, monkeypatch):
    whole, _ = draw()
    scores_of, calls = curves.scores_of, []

    def fails_once(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise MemoryError
        return scores_of(*arguments)

    monkeypatch.setattr(curves, "scores_of", fails_once)
    job, _ = draw()
    assert job.state == "failed"
    retry(job)
    assert run_jobs()[0].result["curves"] == whole.result["curves"]
    assert len(calls) == 4


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"sizes": "ten"}, "Sizes are whole numbers"),
        ({"sizes": "5000"}, "cannot reach 5,000"),
        ({"folds": 10}, "of the 10 dialogues that this needs"),
        ({"cost": 0}, "The cost must be from"),
        ({"speaker": "nobody"}, "of “nobody”"),
    ],
)
def test_what_cannot_be_drawn_is_said_plainly(draw, fields, words):
    assert words in draw(**fields)[1].text


@pytest.mark.django_db(transaction=True)
def test_the_command_compares_two_conditions_under_any_scheme(command, make_corpus):
    arms = ("calm", "pushy")
    talks = [
        replace(d, meta={"condition": arms[n % 2]}) for n, d in enumerate(plain_talk(count=16))
    ]
    make_corpus(talks, "camp")
    words = ["learning_curves", "--corpus", "camp", "--condition", "calm", "--scheme", "tactic"]
    words += ["--biased-corpus", "camp", "--folds", 2, "--sizes", "2,32", "--json"]
    (report,) = command(*words, "--biased-condition", "pushy")
    assert report["labels"] == ["chat", "plea", "threat"]
    few, many = (point["macro"]["value"] for point in report["curves"]["biased"])
    assert few < 0.6 < 0.9 < many
    assert "no_rephrases" not in report["curves"]
    assert all(Path(file).stat().st_size for file in report["files"])
    with pytest.raises(CommandError, match="must differ"):
        command(*words, "--biased-condition", "calm")
