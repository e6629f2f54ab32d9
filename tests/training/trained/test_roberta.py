import io
import json
import re
import zipfile
from dataclasses import replace

import pytest
from django.core.management import CommandError
from playwright.sync_api import expect

from agents.understanding import understander_of
from collection.formats.dialogue_file import dialogue_lines
from collection.models import Label
from negolab.jobs.queue import submit
from negolab.models import Job, TrainedModel
from tests.harness.server import wait_for
from tests.training.samples import TACTICS, plain_talk
from training.ml.predictions import read_predictions
from training.trained.curves import kept_curves
from training.trained.orders import Order

MODELS = "/p/default/models/"
NEW = f"{MODELS}new/roberta/"


@pytest.fixture
def order(project, tiny_encoder):
    def queue(name, **options):
        given = Order("roberta", name, base=tiny_encoder, learning_rate=0.01, **options)
        return submit(project, "train_roberta", given.to_json(), title=given.title)

    return queue


@pytest.fixture
def train(order, run_jobs):
    def run(name="mine", **options):
        order(name, **options)
        [job] = run_jobs()
        assert job.state == "done", job.log_path.read_text()
        return TrainedModel.objects.get(name=name)

    return run


@pytest.fixture
def load(command, tmp_path):
    def run(name, dialogues):
        path = tmp_path / f"{name}.jsonl"
        path.write_text("".join(dialogue_lines(dialogues)), encoding="utf-8")
        command("import", path, "--corpus", name, "--json")
        return path

    return run


def test_it_learns_several_labels_a_turn_and_labels_a_file(train, load, command, tmp_path):
    load("many", plain_talk(most=2, count=30))
    metrics = train(corpus="many", context=0, blend=0, epochs=12, batch=4).manifest["metrics"]
    assert metrics["macro_f1"] > 0.9 > 0.5 > metrics["baselines"]["majority"]["macro_f1"]
    assert set(metrics["baselines"]) == {"svm", "majority"}

    turns = [{"speaker": "a", "text": "lovely weather today. you will regret this"}]
    (tmp_path / "new.jsonl").write_text(json.dumps({"format": 1, "id": "d", "turns": turns}))
    [read] = command("understand", tmp_path / "new.jsonl", "--model", "mine")
    assert read["turns"][0]["labels"] == {"tactic": ["chat", "threat"]}
    assert read["turns"][0]["meta"]["label_sources"]["tactic"] == "model"


def test_the_test_split_has_no_part_in_any_choice(train, load):
    dialogues = plain_talk()
    load("camp", dialogues)
    first = train("first", corpus="camp", epochs=2)
    load(
        "spoilt",
        [
            replace(d, turns=tuple(replace(t, labels={"tactic": ["odd"]}) for t in d.turns))
            if d.id in first.manifest["test_dialogues"]
            else d
            for d in dialogues
        ],
    )
    second = train("second", corpus="spoilt", epochs=2)
    assert second.manifest["metrics"]["accuracy"] == 0 < first.manifest["metrics"]["accuracy"]
    for name in ("model.safetensors", "decision.json", "weights.json"):
        assert (first.folder / name).read_bytes() == (second.folder / name).read_bytes()


def test_a_snapshot_gives_its_splits_and_the_svm_baseline_is_train_svms(
    train, labelled, snapshot, project, run_jobs
):
    splits = snapshot("jobs", "--validation", 25, "--test", 25, name="frozen")["splits"]
    model = train(snapshot="frozen", epochs=1, context=0, blend=0.5)
    metrics = model.manifest["metrics"]
    sizes = [metrics[f"{part}dialogues"] for part in ("train_", "validation_", "")]
    assert sizes == list(splits.values())
    assert len(read_predictions(model.folder)) == metrics["turns"]
    assert set(metrics["baselines"]) == {"encoder", "svm", "majority"}
    submit(project, "train_svm", Order("svm", "svm", snapshot="frozen").to_json())
    assert run_jobs()[0].result["metrics"]["macro_f1"] == metrics["baselines"]["svm"]["macro_f1"]


def test_the_cards_code_runs_on_the_download(
    train, load, client, researcher, tmp_path, monkeypatch, capsys
):
    load("camp", plain_talk())
    model = train(corpus="camp", context=0, blend=0, epochs=10, batch=4)
    client.force_login(researcher)
    response = client.get(f"{MODELS}{model.pk}/download/")
    zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content))).extractall(tmp_path)
    monkeypatch.chdir(folder := tmp_path / "mine")
    assert "too small to trust" in (folder / "README.md").read_text()
    code = re.search(r"```python\n(.*?)```", (folder / "README.md").read_text(), re.S)[1]
    capsys.readouterr()
    for name, texts in TACTICS.items():
        exec(code.replace("That is too much.", texts[0]), {})
        assert capsys.readouterr().out == f"{name}\n"
        assert understander_of(folder).label(None, (), "a", texts[0])[0] == [name]
    for path in folder.iterdir():
        assert str(tmp_path.parent).encode() not in path.read_bytes(), path.name


def test_the_form_routes_a_gpu_job_and_takes_no_folder(client, researcher, labelled, tiny_encoder):
    client.force_login(researcher)
    data_set = next(iter(client.get(NEW).context["form"].schemes))
    given = {"data_set": data_set, "name": "m", "preset": "cpu"}
    for base in (tiny_encoder, "../up", "https://example.org/model", "tests/harness"):
        assert "not a model&#x27;s name" in client.post(NEW, given | {"base": base}).text
    assert "takes no context" in client.post(NEW, given | {"pairs": "on", "context": 2}).text
    assert "must be from" in client.post(NEW, given | {"learning_rate": 5}).text
    client.post(NEW, given | {"context": 0, "blend": 0})
    client.post(NEW, given | {"preset": "a100", "processes": 4})
    cpu, gpu = Job.objects.order_by("pk")
    assert (cpu.queue, cpu.params["context"], cpu.params["blend"]) == ("long", 0, 0)
    assert (gpu.queue, gpu.params["processes"]) == ("gpu", 4)


def test_what_is_lacking_is_named(command, load, order, run_jobs, monkeypatch):
    load("two", plain_talk(count=2))
    order("m", corpus="two")
    assert "at least three labelled dialogues" in run_jobs()[0].error
    with pytest.raises(CommandError, match=r"has no config\.json"):
        command("train", "roberta", "--corpus", "two", "--name", "m", "--base", "tests")
    monkeypatch.setattr("agents.neural.pretrained.find_spec", lambda name: None)
    with pytest.raises(CommandError, match=r'pip install "\.\[neural\]"'):
        command("train", "roberta", "--corpus", "two", "--name", "m")


def test_a_killed_job_resumes_and_its_model_reads_a_study(
    server, order, labelled, open_page, researcher, make_study, join, open_socket
):
    study = make_study(conditions=[{"name": "c", "chat": {"agent": {"model_seconds": 120}}}])
    job = order("bert", corpus="jobs", context=0, epochs=30, batch=8)
    wait_for(lambda: len(kept_curves(job).get("validation", ())) > 0, timeout=240)
    server.kill()
    assert not TrainedModel.objects.exists()
    server.start()

    page = open_page(f"{MODELS}jobs/{job.pk}/", user=researcher)
    expect(page.get_by_role("img", name="Loss")).to_be_visible()
    expect(page.get_by_role("heading", name="Beside the baselines")).to_be_visible(timeout=240_000)
    assert "Resumed at step" in job.log_path.read_text()
    page.get_by_role("button", name="Make it the understander").click()
    expect(page.get_by_text("Version 2 is launched")).to_be_visible()

    study.refresh_from_db()
    open_socket(f"/ws/chat/{join(study).seats.get().token}/").post(type="say", text="how about 90k")
    label = wait_for(Label.objects.filter(task="live", turn__speaker="employer").first, 120)
    assert (label.source, label.author) == ("model", "bert")
    assert label.value == [{"intent": "Offer", "issue": "Salary", "value": "90,000 USD"}]
    assert "libtorch" not in " ".join(area.path for area in server.child("web").memory_maps())
