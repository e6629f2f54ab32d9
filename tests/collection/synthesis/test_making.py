"""Synthesis through the command and the real worker, and what becomes of its corpus."""

import json

import pytest
from django.core.management import CommandError, call_command

from agents.errors import InputError
from agents.synthesis.mix import Mix
from agents.synthesis.record import plan_in
from agents.synthesis.writer import Written
from collection.models import Dialogue, Label, Turn
from collection.store.loading import load_dialogues
from collection.synthesis import making
from collection.synthesis.making import synthesize
from collection.synthesis.orders import Order
from negolab.jobs.queue import submit
from negolab.models import Job
from tests.harness.commands import negolab
from tests.harness.server import wait_for
from training.snapshots import contents
from training.snapshots.freezing import freeze
from training.snapshots.recipe import Recipe


def records(project, name):
    return list(load_dialogues(project.corpora.get(name=name).dialogues.all()))


class Struggling:
    """A writer whose every third turn took two attempts, and whose first was never grounded."""

    name = "tiny-model"

    def write(self, flows, progress=None):
        record = {"model": self.name, "seed": 7, "prompt": [{"role": "user", "content": "Hello"}]}
        return [
            [
                Written(f"Turn {n}", ("It has no price.",) * (n == 0), 1 + (n % 3 == 0), record)
                for n in range(len(flow.plans))
            ]
            for flow in flows
        ]


def test_the_command_reports_what_it_stored_and_adds_nothing_twice(transactional_db, project):
    words = ("synthesize", "--corpus", "trips", "--seed", 4, "--deals", 0.5, "--json")
    report = json.loads(negolab(*words, "--dialogues", 4).stdout)

    assert (report["dialogues"], report["turns"]) == (4, Turn.objects.count())
    assert Dialogue.objects.filter(status="deal").count() == 2
    assert {(t.source, t.author) for t in Turn.objects.all()} == {("rule", "templates")}
    assert {label.source for label in Label.objects.all()} == {"rule"}

    longer = synthesize(project, Order("trips", 6, 4, mix=Mix(0.5)))
    assert (longer["dialogues"], longer["already_there"], Dialogue.objects.count()) == (6, 4, 6)
    assert synthesize(project, Order("trips", 2, 4))["already_there"] == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--dialogues", "0"], "from 1 to 100,000"),
        (["--seed", "-1"], "The seed must be"),
        (["--intent", "Reject"], "should read like"),
        (["--strategy", "firm prcing=2"], "Did you mean “firm pricing”"),
        (["--catalogue", "travl"], "Did you mean “travel”"),
        (["--corpus", " "], "needs a name"),
        (["--corpus", "trips"], "were not synthesized"),
    ],
)
def test_a_bad_order_is_refused_before_any_job(project, make_corpus, words, message):
    make_corpus()
    with pytest.raises(CommandError, match=message):
        call_command("synthesize", "--corpus", "new", "--dialogues", "3", *words)
    assert not Job.objects.exists()


def test_a_study_that_has_yet_to_collect_keeps_its_corpus_to_itself(project, make_study):
    with pytest.raises(InputError, match="A study collects into"):
        synthesize(project, Order(make_study().corpus.name, 2))
    assert not Dialogue.objects.exists()


def test_a_writer_that_cannot_start_leaves_no_corpus(project, monkeypatch):
    def refuse(*_):
        raise InputError("No model.")

    monkeypatch.setattr(making, "writer_named", refuse)
    with pytest.raises(InputError):
        synthesize(project, Order("trips", 2))
    assert not project.corpora.exists()


def test_plans_labels_and_the_writing_survive_export_and_import(project, tmp_path, monkeypatch):
    monkeypatch.setattr(making, "writer_named", lambda *_: Struggling())
    order, path = Order("trips", 3), tmp_path / "trips.jsonl"
    synthesize(project, order)
    call_command("export", "trips", "--out", path)
    call_command("import", path, "--corpus", "again")

    again = records(project, "again")
    assert again == records(project, "trips")
    for record, (key, flow) in zip(again, order.flows(), strict=True):
        assert (record.id, record.outcome) == (key, flow.outcome)
        assert tuple(plan_in(turn.meta) for turn in record.turns) == flow.plans
    first = json.loads(path.read_text().splitlines()[0])["turns"][0]
    assert {"acts", "table", "prices"} <= first.keys()
    assert (first["meta"]["source"], first["meta"]["author"]) == ("model", "tiny-model")
    assert first["meta"]["label_sources"]["acts"] == "rule"
    assert first["meta"]["writing"] == {
        **Struggling().write([flow])[0][0].record,
        "attempts": 2,
        "faults": ["It has no price."],
    }


def test_a_snapshot_has_what_a_persona_aware_negotiator_trains_on(project, tmp_path):
    synthesize(project, Order("trips", 10))
    snapshot = freeze(project.corpora.get(), "frozen", Recipe())

    personas = 0
    for dialogue in contents.read(snapshot.path):
        shown = []
        for turn in dialogue.turns:
            assert turn.intents
            if turn.speaker == "agent":
                assert len(turn.labels["strategy"]) == len(turn.labels["phase"]) == 1
            else:
                # Only what has been said so far.
                shown += [name for name in plan_in(turn.meta).likes if name not in shown]
                assert turn.labels["persona"] == shown
        assert set(shown) <= set(dialogue.scenario["likes"])
        assert dialogue.scenario["package"]["amenities"]
        personas += bool(shown)
    assert personas >= 5

    call_command("export", "trips", "--format", "chat", "--out", tmp_path / "chat.jsonl")
    brief = json.loads((tmp_path / "chat.jsonl").read_text().splitlines()[0])["messages"][0]
    assert '"floor"' in brief["content"] and '"budget"' not in brief["content"]


def test_a_job_that_is_killed_goes_on_without_doubles(server, project):
    order = Order("trips", 300, seed=9)
    job = submit(project, "synthesize", order.to_json())
    wait_for(Dialogue.objects.exists, timeout=120)
    server.kill()
    kept = dict(Dialogue.objects.values_list("key", "pk"))
    assert 0 < len(kept) < 300

    server.start()
    wait_for(Job.objects.filter(pk=job.pk, state="done").exists, timeout=120)
    job.refresh_from_db()
    assert (job.attempt, job.result["dialogues"], job.result["already_there"]) == (
        2,
        300,
        len(kept),
    )
    assert job.result["turns"] == Turn.objects.count()
    assert kept.items() <= dict(Dialogue.objects.values_list("key", "pk")).items()
    stored = [(d.id, [plan_in(turn.meta) for turn in d.turns]) for d in records(project, "trips")]
    assert stored == [(key, list(flow.plans)) for key, flow in order.flows()]
