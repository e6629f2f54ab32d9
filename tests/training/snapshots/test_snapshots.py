import hashlib
import os
import subprocess
import sys
import zipfile

import pytest
from django.core.management import CommandError
from playwright.sync_api import expect

from collection.formats.dialogue_file import dialogue_lines
from collection.models import Turn
from collection.studies.withdrawal import withdraw
from negolab import processes
from tests.harness.commands import negolab
from tests.harness.queues import work_through
from tests.training.samples import contents, job_dialogues, plain_talk
from training.exports.format import FORMATS
from training.trained.data import data_for
from training.trained.orders import Order


def test_a_snapshot_is_its_hash_whatever_happens_to_the_corpus(labelled, snapshot, export, project):
    report = snapshot("jobs", "--balance", "over", name="v1")
    assert report["splits"] == {"train": 20, "validation": 2, "test": 2}
    assert snapshot("jobs", "--balance", "over", name="v1") == report
    Turn.objects.first().revisions.create(text="Edited", source="human", author="x")
    assert hashlib.sha256(export("v1").read_bytes()).hexdigest() == report["sha256"]
    assert b"Edited" in export(snapshot("jobs")["name"]).read_bytes()
    assert snapshot("jobs", "--balance", "over", "--text", "original")["sha256"] == report["sha256"]
    with pytest.raises(CommandError, match="already a snapshot named “v1”"):
        snapshot("jobs", "--balance", "over", name="v1")
    project.snapshots.get(name="v1").path.write_text("")
    with pytest.raises(CommandError, match="no longer has its hash"):
        export("v1")


def test_gold_and_every_judgement(make_queue, member, snapshot, exported, export):
    people = [member(name, "annotator") for name in ("ann", "ben")]
    queue = make_queue(people, "trip-phases", overlap=2)
    [scheme] = queue.schemes
    for n, person in enumerate(people):
        work_through(queue, person, lambda _, turn, __, n=n: [scheme.names[n * (turn == 0)]])
    tied, agreed, *_ = exported(snapshot("trips", "--labels", "gold")["name"])[0]["turns"]
    assert ("labels" in tied, agreed["labels"]) == (False, {scheme.key: scheme.names[:1]})
    tied, agreed, *_ = exported(snapshot("trips", "--labels", "all", name="all")["name"])[0][
        "turns"
    ]
    assert [j["value"][0] for j in tied["meta"]["judgements"][scheme.key]] == scheme.names[:2]
    assert (tied["meta"]["disputed"], "disputed" in agreed["meta"]) == ([scheme.key], False)
    card = contents(export("all", "csv"))["card"].decode()
    assert "Turns whose judgements differ: 2" in card and "Not measured" not in card
    assert all(
        "labels" not in t for d in exported("trips", "--labels", "model") for t in d["turns"]
    )


def test_a_withdrawal_erases_the_words_from_snapshots_and_downloads(
    study, join, snapshot, export, client, researcher, run_jobs, django_capture_on_commit_callbacks
):
    workers = [join(study) for _ in range(3)]
    for worker, town in zip(workers, ("Zembla", "Oslo", "Lima"), strict=True):
        turns = worker.seats.get().chat.dialogue.turns
        turns.create(number=50, speaker="employer", text=f"I live in {town}", source="human")
    study.corpus.dialogues.update(status="no_deal")
    first = snapshot(study.slug, name="v1")["sha256"]
    row = study.project.snapshots.get()
    client.force_login(researcher)
    client.post(row.get_absolute_url(), {"format": "csv"})
    [job] = run_jobs()
    assert "Zembla" in (job.outputs / "v1.csv").read_text()
    with django_capture_on_commit_callbacks(execute=True):
        withdraw(workers[0])
    assert not job.outputs.exists()
    assert b"Zembla" not in b"".join(contents(row.folder).values())
    assert "because a worker withdrew: 1" in client.get(row.get_absolute_url()).text
    # This one's clean-up never runs, as if the server had stopped.
    withdraw(workers[1])
    files = contents(export("v1"))
    assert (b"Oslo" in files["data"], b"Lima" in files["data"]) == (False, True)
    assert f"withdrew: 2. Its SHA-256 was first {first}" in files["card"].decode()


@pytest.mark.django_db(transaction=True)
def test_training_uses_the_snapshots_splits_and_balancing(
    labelled, snapshot, exported, command, project
):
    report = snapshot("camp", "--balance", "under", name="v1")
    [trained] = command("train", "svm", "--snapshot", "v1", "--name", "m", "--json")
    assert trained["metrics"]["macro_f1"] > 0.9
    manifest, dialogues = project.trained_models.get().manifest, exported("v1")
    assert manifest["snapshot"] == report["sha256"]
    assert manifest["test_dialogues"] == [
        d["id"] for d in dialogues if d["meta"]["split"] == "test"
    ]
    data = data_for(project, Order("svm", "other", snapshot="v1"))
    dropped = sum(turn["meta"].get("copies") == 0 for d in dialogues for turn in d["turns"])
    assert 0 < dropped == sum(turn.meta["weight"] == 0 for d in data.train for turn in d.turns)


# One process does it all, from within an event loop as in a notebook.
SCRIPT = """
import asyncio, sys
import negolab

async def cell():
    return negolab.load_corpus("jobs")

frame = asyncio.run(cell())
print(frame.dialogue_id.nunique(), frame.intents.explode().eq("Offer").sum())
from django.core.management import call_command
call_command("snapshot", "jobs", "--name", "s", "--balance", "over", "--seed", "3")
for format in sys.argv[2:]:
    call_command("export", "s", "--format", format, "--out", f"{sys.argv[1]}/{format}")
print(sorted(negolab.load_snapshot("s").split.unique()))
"""


def test_another_home_gives_the_same_bytes_and_a_script_gets_a_dataframe(tmp_path):
    dialogues = job_dialogues()[:8]
    lines = "".join(dialogue_lines(dialogues))
    for n in range(len(dialogues)):
        workers = f'"meta": {{"workers": {{"employer": "A2K9XQ7TLMW4Z{n // 2}"}}}}'
        lines = lines.replace(f'"id": "d{n}"', f'"id": "d{n}", {workers}')
    (source := tmp_path / "jobs.jsonl").write_text(lines, encoding="utf-8")
    offers = sum("Offer" in turn.intents for d in dialogues for turn in d.turns)
    for seed in "12":
        home = {"NEGOLAB_HOME": str(tmp_path / f"home{seed}"), "PYTHONHASHSEED": seed}
        home |= {"DJANGO_SETTINGS_MODULE": "negolab.settings", "DATABASE_URL": ""}
        assert negolab("import", source, "--corpus", "jobs", **home).returncode == 0
        environment = processes.environment() | home
        del environment["DJANGO_SETTINGS_MODULE"]
        words = [sys.executable, "-c", SCRIPT, os.fspath(tmp_path / seed), *FORMATS]
        printed = subprocess.check_output(words, env=environment, text=True).splitlines()
        assert (printed[0], printed[-1]) == (f"8 {offers}", "['test', 'train', 'validation']")
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    assert len(contents(tmp_path / "1")) > 2 * len(FORMATS)


def test_from_a_corpus_to_a_download_and_a_model_in_the_browser(open_page, researcher, make_corpus):
    corpus = make_corpus(plain_talk(2), "camp")
    page = open_page(f"/p/default/corpora/{corpus.pk}/", user=researcher)
    page.get_by_role("link", name="Make a snapshot").click()
    page.get_by_label("Name").fill("even")
    page.get_by_label("Method").select_option("target")
    page.get_by_role("button", name="Make the snapshot").click()
    expect(page.get_by_role("alert")).to_contain_text("Give the target")
    page.get_by_label("Method").select_option("over")
    page.get_by_role("button", name="Make the snapshot").click()
    page.get_by_role("link", name="Open the result").click()
    expect(
        page.get_by_role("img", name="People's or imported turns, before and after")
    ).to_be_visible()
    address = page.url
    page.get_by_role("button", name="ConvoKit").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="even-convokit.zip").click()
    assert {"README.md", "index.json"} <= set(zipfile.ZipFile(download.value.path()).namelist())
    page.goto(address)
    page.get_by_role("link", name="Train an SVM").click()
    page.get_by_label("Name").fill("reader")
    page.get_by_role("button", name="Start training").click()
    page.get_by_role("link", name="Open the result").click()
    expect(page.get_by_text("dialogues of even")).to_be_visible()


def test_a_corpus_is_exported_through_its_filter_and_outlives_no_snapshot(
    labelled, snapshot, project, client, researcher, run_jobs
):
    client.force_login(researcher)
    corpus = project.corpora.get(name="camp")
    chosen = {"text": "zebra", "wording": "edited", "labels": "best", "format": "xlsx"}
    for text in ("zebra", "lake"):
        client.post(f"/p/default/corpora/{corpus.pk}/export/", chosen | {"text": text})
    failed, done = run_jobs()
    assert "There is no dialogue" in failed.error
    assert sorted(path.name for path in done.outputs.iterdir()) == [
        "camp.xlsx",
        "camp.xlsx.card.md",
    ]
    snapshot("camp", name="v1")
    assert "the snapshot “v1”" in client.get(f"/p/default/corpora/{corpus.pk}/settings/").text
    row = project.snapshots.get()
    client.post(f"{row.get_absolute_url()}delete/")
    assert not project.snapshots.exists() and not row.folder.exists()
