import io
import re
import zipfile
from dataclasses import replace

import pytest
from django.core.management import CommandError
from playwright.sync_api import expect

from collection.formats.dialogue_file import dialogue_lines
from negolab.jobs.queue import submit
from negolab.models import Job, TrainedModel
from tests.harness.causals import travel_dialogues, write_nli_file
from tests.harness.chats import log_of
from tests.harness.server import wait_for
from training.trained.curves import kept_curves
from training.trained.negotiator_files import keep_pairs, stages_folder
from training.trained.orders import Order
from training.withdrawals import erase_copies

MODELS = "/p/default/models/"


@pytest.fixture
def load(command, tmp_path):
    def run(name="trips", dialogues=None):
        path = tmp_path / f"{name}.jsonl"
        path.write_text("".join(dialogue_lines(dialogues or travel_dialogues())), encoding="utf-8")
        command("import", path, "--corpus", name, "--json")

    return run


@pytest.fixture
def order(project, tiny_causal, tiny_encoder, tmp_path):
    pairs = keep_pairs("nli.json", [write_nli_file(tmp_path / "nli.json").read_bytes()])
    tiny = {"base": tiny_causal, "encoder": tiny_encoder, "scorer": tiny_encoder}
    tiny |= {"nli_file": pairs, "epochs": 1, "context": 1, "steps": 4}

    def queue(name, **options):
        given = Order("negotiator", name, **tiny | options)
        return submit(project, "train_negotiator", given.to_json(), title=given.title)

    return queue


@pytest.fixture
def train(order, run_jobs):
    def run(name="mine", corpus="trips", **options):
        order(name, corpus=corpus, **options)
        [job] = run_jobs()
        assert job.state == "done", job.log_path.read_text()
        return TrainedModel.objects.get(name=name)

    return run


def test_its_page_its_folder_and_what_a_second_job_reuses(
    train, load, client, researcher, tmp_path
):
    from transformers import pipeline

    load()
    first = train("<b>first</b>")
    metrics = first.manifest["metrics"]
    assert metrics["reused"] == []
    assert list(metrics["systems"]) == ["plain", "persona", "ppo"]
    figures = {"perplexity", "bleu", "meteor", "bertscore", "pa", "nsc", "npa", "length", "passed"}
    assert figures < set(metrics["gain"])
    gain = metrics["reward_after"] - metrics["reward_before"]
    assert metrics["gain"]["reward"]["value"] == pytest.approx(gain, abs=1e-4)

    client.force_login(researcher)
    page = client.get(f"{MODELS}{first.pk}/").text
    assert "<b>first" not in page
    for part in ("Clip fraction", "Coherence (weight 0.1)", "After PPO", "independent check"):
        assert part in page
    assert "Replies before and after" in page
    packed = b"".join(client.get(f"{MODELS}{first.pk}/download/").streaming_content)
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path)
    for stage in ("", "plain", "persona"):
        write = pipeline("text-generation", str(tmp_path / "bfirstb" / stage))
        assert write("Agent:", max_new_tokens=2)[0]["generated_text"].startswith("Agent:")

    second = train("second", weights="persona=0.3; grounding=1").manifest["metrics"]
    assert {"The intent–phase generator", "PPO, run 1 of 2"} < set(second["reused"])
    assert "PPO, run 2 of 2" not in second["reused"]
    kept = next(run for run in second["sweep"] if run["kept"])
    assert kept["weights"] == second["weights"]
    assert kept["perplexity"] == min(run["perplexity"] for run in second["sweep"])

    corpus = first.project.corpora.get()
    corpus.dialogues.all().delete()
    erase_copies(corpus)
    assert not stages_folder(corpus).exists()
    assert "Replies before and after" not in client.get(f"{MODELS}{first.pk}/").text


def test_a_corpus_like_deal_with_ablations_and_a_test_split_that_only_tests(train, load):
    bare = [replace(dialogue, scenario=None) for dialogue in travel_dialogues()[:7]]
    load("bare", bare)
    two = "persona=0, strategy=0, phase=0, coherence=0"
    first = train("first", "bare", lora=0, ablations=True, weights=two)
    systems = first.manifest["metrics"]["systems"]
    assert list(systems)[3:] == ["without fluency", "without diversity"]
    assert "passed" not in systems["ppo"]

    def spoilt(dialogue):
        turns = tuple(replace(turn, text=turn.text[::-1]) for turn in dialogue.turns)
        tested = dialogue.id in first.manifest["test_dialogues"]
        return replace(dialogue, turns=turns) if tested else dialogue

    load("spoilt", list(map(spoilt, bare)))
    second = train("second", "spoilt", lora=0, weights=two)
    assert second.manifest["metrics"]["perplexity"] != first.manifest["metrics"]["perplexity"]
    assert len({(m.folder / "model.safetensors").read_bytes() for m in (first, second)}) == 1


def test_what_cannot_work_is_said_before_any_training(
    order, load, labelled, run_jobs, command, tiny_encoder
):
    load()
    start = ("train", "negotiator", "--name", "x", "--corpus")
    for words, cause in (
        (["jobs"], "no dialogue of the travel game"),
        (["trips", "--weights", "fluncy=1"], "fluency"),
        (["trips", "--cost", "1"], "takes no “cost”"),
        (["trips", "--nli-file", "nowhere.json"], "cannot be read"),
    ):
        with pytest.raises(CommandError, match=cause):
            command(*start, *words)
    unphased = [
        replace(d, turns=tuple(replace(t, labels={"strategy": [t.text[0]]}) for t in d.turns))
        for d in travel_dialogues()
    ]
    load("unphased", unphased)
    order("a", corpus="unphased")
    order("b", corpus="trips", nli_file=None, nli=tiny_encoder)
    order("c", corpus="trips", nli_file=keep_pairs("bad.json", [b"{"]))
    causes = ("labelled under “phase”", "no label “contradiction”", "bad.json, line 1")
    for job, cause in zip(run_jobs(), causes, strict=True):
        assert cause in job.error
        assert "done." not in job.log_path.read_text()


def test_the_form_takes_no_path_and_queues_the_papers_sizes_for_a_gpu(
    client, researcher, load, tiny_causal, project
):
    client.force_login(researcher)
    assert "No travel dialogues yet" in client.get(f"{MODELS}new/negotiator/").text
    load()
    sent = {"data_set": f"corpus:{project.corpora.get().pk}", "name": "big", "preset": "a100"}
    for model in ("base", "encoder", "nli", "scorer"):
        page = client.post(f"{MODELS}new/negotiator/", sent | {model: tiny_causal}).text
        assert "name on the Hugging Face Hub" in page
    client.post(f"{MODELS}new/negotiator/", sent | {"lora": 0, "sweep": "on"})
    job = Job.objects.get(kind="train_negotiator")
    assert (job.queue, job.params["lora"], job.params["sweep"]) == ("gpu", 0, True)


def test_a_balanced_snapshot_through_the_worker_to_three_models_and_a_chat_with_the_last(
    server, project, order, load, snapshot, tiny_encoder, open_page, researcher, make_study, join
):
    load()
    snapshot("trips", "--balance", "over", "--scheme", "strategy", "--test", 20, name="even")
    for kind, options in (("svm", {}), ("roberta", {"base": tiny_encoder, "epochs": 1})):
        given = Order(kind, kind, snapshot="even", scheme="strategy", **options)
        submit(project, f"train_{kind}", given.to_json(), title=given.title)
    job = order("trip", snapshot="even", steps=96)
    wait_for(lambda: kept_curves(job).get("ppo"), timeout=240)
    server.kill()
    server.start()

    page = open_page(f"{MODELS}jobs/{job.pk}/", user=researcher)
    expect(page.get_by_role("heading", name="KL to the supervised model")).to_be_visible()
    page.wait_for_url(re.compile(r"/models/\d+/$"), timeout=450_000)
    models = {model.kind: model.manifest for model in TrainedModel.objects.all()}
    assert set(models) == {"svm", "roberta", "negotiator"}
    assert len({manifest["snapshot"] for manifest in models.values()}) == 1
    assert "Supervised learning with the persona" in models["negotiator"]["metrics"]["reused"]

    chat = {"agent": {"model": "trip", "model_seconds": 120}}
    study = make_study(conditions=[{"name": "ppo", "game": "travel", "chat": chat}])
    worker = join(study)
    page = open_page(f"/w/{worker.token}/")
    page.get_by_label("Your message").fill("Could you do $5,000?")
    page.keyboard.press("Enter")
    seat = worker.seats.get()
    reply = wait_for(lambda: log_of(seat).turns[2:], timeout=120)[0]
    assert len(reply.meta["proposals"]) == 6
    expect(page.get_by_role("log")).to_contain_text(reply.text)
    assert "libtorch" not in " ".join(area.path for area in server.child("web").memory_maps())
