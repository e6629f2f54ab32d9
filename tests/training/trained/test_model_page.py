import html
import re
from dataclasses import replace

import pytest

from agents.dialogue import Dialogue, Turn
from annotation.models import Queue
from collection.models import Corpus, Label, Revision
from collection.store.dialogues import save_dialogues
from collection.studies import lifecycle
from collection.studies.design import design_of
from collection.studies.mistakes import parse_design
from negolab.jobs.queue import submit
from negolab.models import Job, TrainedModel
from tests.training.samples import plain_talk
from training.ml.scorecard import size_note
from training.trained.orders import Order

MODELS = "/p/default/models/"
ODD = "<i>lovely</i> weather today"


@pytest.fixture
def corpus(project):
    def make(name, dialogues):
        made = Corpus.objects.create(project=project, name=name)
        save_dialogues(made, dialogues)
        return made

    return make


@pytest.fixture
def svm(client, researcher, project, run_jobs):
    client.force_login(researcher)

    def train(name, corpus, **options):
        submit(project, "train_svm", Order("svm", name, corpus, **options).to_json())
        run_jobs()
        return TrainedModel.objects.get(name=name)

    return train


def test_a_cell_of_the_matrix_leads_to_its_turns_until_they_are_erased(client, corpus, svm):
    dialogues = plain_talk()
    corpus("clean", dialogues)
    tested = svm("clean", "clean").manifest["test_dialogues"][0]
    odd = Turn("a", ODD, labels={"tactic": ["threat"]})
    spoilt = [replace(d, turns=(*d.turns, odd)) if d.id == tested else d for d in dialogues]
    camp = corpus("camp", spoilt)
    model = svm("m", "camp")
    Corpus.objects.filter(pk=camp.pk).update(name="renamed")

    page = client.get(f"{MODELS}{model.pk}/").text
    assert "Majority" in page and "Read 1 mistake<" in page
    url = html.unescape(re.search(r'href="([^"]+)" aria-label="1: threat read as chat"', page)[1])
    listed = client.get(url).text
    assert html.escape(ODD) in listed and ODD not in listed
    assert f"/dialogues/{camp.dialogues.get(key=tested).pk}/#turn-8" in listed
    assert not any(b"<i>" in path.read_bytes() for path in model.folder.glob("predictions*"))

    camp.dialogues.filter(key=tested).delete()
    assert "no longer in the corpus" in client.get(url).text


def test_a_small_test_split_is_called_too_small(client, corpus, svm):
    corpus("camp", plain_talk())
    model = svm("m", "camp")
    warning = f"too small to trust: it has only {len(model.manifest['test_dialogues'])} dialogues"
    assert warning in client.get(f"{MODELS}{model.pk}/").text
    assert warning in client.get(f"{MODELS}compare/", {"model": model.pk}).text


def test_only_a_label_that_is_averaged_can_make_a_split_too_small():
    labels = {"Offer": {"support": 10}, "Query": {"support": 9}}
    metrics = {"dialogues": 20, "labels": labels, "averaged_over": ["Offer", "Query"]}
    assert "it has fewer than 10 turns of Query (9). " in size_note(metrics)
    assert size_note(metrics | {"averaged_over": ["Offer"]}) == ""


def test_runs_are_set_against_each_other_only_on_the_same_turns(client, corpus, svm):
    corpus("camp", plain_talk())
    first, weak, other = svm("a", "camp"), svm("b", "camp", cost=0.001), svm("c", "camp", seed=1)

    def compare(*models):
        return client.get(f"{MODELS}compare/", {"model": [m.pk for m in models] + ["x"]})

    same = compare(first, weak)
    lead = weak.manifest["metrics"]["macro_f1"] - first.manifest["metrics"]["macro_f1"]
    assert same.context["rows"][1]["lead"]["value"] == pytest.approx(lead, abs=2e-4)
    assert same.context["differences"] == [("cost", ["0.3", "0.001"])]
    assert "not all tested" not in same.text
    apart = compare(first, other)
    assert apart.context["rows"][1]["lead"] is None and "not all tested" in apart.text


def test_prelabelling_makes_one_queue_with_the_least_sure_first(
    client, corpus, svm, run_jobs, researcher
):
    corpus("camp", plain_talk())
    model = svm("m", "camp")
    given = Turn("a", "you will regret this", labels={"tactic": ["chat"]})
    new = corpus(
        "new",
        [
            Dialogue("clear", (Turn("a", "we really are desperate"), given)),
            Dialogue("murky", (Turn("a", "zebra"), Turn("b", "", event="walk_away"))),
            Dialogue("edited", (Turn("a", "zebra"),)),
        ],
    )
    turn = new.dialogues.get(key="edited").turns.get()
    edit = Revision.objects.create(turn=turn, text="I know other sellers", source="human")
    client.post(f"{MODELS}{model.pk}/prelabel/", {"corpus": "new"})
    run_jobs()
    Job.objects.filter(kind="prelabel").update(state="queued")
    [job] = run_jobs()

    queue = Queue.objects.get()
    assert (job.result["turns"], job.result["url"]) == (3, queue.get_absolute_url())
    assert (queue.kind, queue.annotators.get().user) == ("verify", researcher)
    assert queue.items.order_by("position")[0].dialogue.key == "murky"
    proposed = {label.dialogue.key: label for label in Label.objects.filter(source="model")}
    assert Label.objects.filter(source="model", author="m", task="predicted").count() == 3
    assert (proposed["edited"].value, proposed["edited"].revision) == (["threat"], edit)
    assert (proposed["clear"].value, proposed["clear"].scheme) == (["plea"], new.schemes.get())


def test_only_corpora_that_a_model_can_read_are_offered(client, labelled, svm, project):
    project.corpora.create(name="empty")
    for source, offered in (("jobs", {"jobs"}), ("camp", {"jobs", "camp"})):
        page = client.get(f"{MODELS}{svm(source, source).pk}/")
        assert {corpus.name for corpus in page.context["corpora"]} == offered


def test_peoples_labels_are_checked_on_request_and_still_stand(client, labelled, svm, run_jobs):
    url = f"{MODELS}{svm('m', 'jobs').pk}/prelabel/"
    client.post(url, {"corpus": "camp"})
    client.post(url, {"corpus": "jobs"})
    client.post(url, {"corpus": "jobs", "labelled": "on"})
    foreign, done, again = run_jobs()
    assert "has none of it" in foreign.error and "include labelled turns" in done.error
    assert again.result["turns"] == Label.objects.filter(source="model").count() > 0
    assert not Label.objects.filter(source="model", standing=True).exists()


def test_one_click_launches_the_understander_but_no_other_change(client, labelled, svm, make_study):
    study = make_study(conditions=[{"name": "a"}, {"name": "b", "game": "division"}])

    def assign(model):
        client.post(f"{MODELS}{model.pk}/assign/", {"study": study.slug})
        study.refresh_from_db()
        designs = lifecycle.draft_of(study), design_of(study.current)
        return [[c.chat.understander for c in design.conditions] for design in designs]

    assert assign(svm("tactics", "camp")) == [["rules", "rules"]] * 2
    assert assign(svm("first", "jobs")) == [["first", "rules"]] * 2
    lifecycle.save_draft(study, parse_design(study.draft | {"title": "Not ready"}))
    assert assign(svm("second", "jobs")) == [["second", "rules"], ["first", "rules"]]
