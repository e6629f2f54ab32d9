import json
import subprocess
import sys

import psutil
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from safetensors import safe_open

from collection.formats.dialogue_file import dialogue_lines
from negolab import processes
from negolab.models import Job, TrainedModel
from tests.harness.negotiators import division_dialogues
from tests.harness.server import is_alive, wait_for

pytestmark = pytest.mark.django_db(transaction=True)

NEW = "/p/default/models/new/gru/"
SCENARIOS = "1 0 2 5 2 0\n1 2 2 1 2 3\n2 1 2 1 1 6\n2 4 2 0 1 2\n1 4 2 3 2 0\n1 2 2 2 2 2\n"


@pytest.fixture
def splits(command, tmp_path):
    path = tmp_path / "splits.jsonl"
    path.write_text("".join(dialogue_lines(division_dialogues())), encoding="utf-8")
    command("import", path, "--corpus", "splits", "--json")


def order(scenarios):
    upload = SimpleUploadedFile("mine.txt", scenarios.encode("utf-8-sig"))
    return {"corpus": "splits", "name": "first", "preset": "cpu", "epochs": 2, "scenarios": upload}


def test_both_stages_train_and_report(client, researcher, splits, run_jobs, command):
    client.force_login(researcher)
    client.post(NEW, order(SCENARIOS.replace("\n", "\r\n")))
    [job] = run_jobs()
    assert job.state == Job.State.DONE, job.error
    assert "Improve by self-play" in client.get(job.result["url"]).text

    words = "train gru-rl --corpus splits --name second --base first --games 8 --rollout-games 2"
    [report] = command(*words.split(), "--seed", 5, "--json")
    played = {name: figures["games"] for name, figures in report["metrics"]["play"].items()}
    assert played == {"likelihood": 3, "rollouts": 3, "rl": 3, "rl_rollouts": 2}
    first, second = TrainedModel.objects.order_by("pk")
    assert first.manifest["test_dialogues"] == second.manifest["test_dialogues"]
    assert {path.suffix for path in second.folder.iterdir()} == {".json", ".safetensors"}
    page = client.get(report["url"]).text
    assert "RL with rollouts" in page
    assert f"{report['metrics']['perplexity']:.2f}" in page


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 0 2 5 2 0\n", "line 1: the last scenario has a line for one side only"),
        ("1 0 2 5 2 0\n2 0 2 5 1 0\n", "line 2: the counts differ"),
        ("1 0 2 5 2 0\n\n1 0 2 5\n", "line 3: expected six whole numbers"),
        ("1 0 2 50 2 0\n", "line 1: counts and values can be at most 10"),
    ],
)
def test_a_bad_scenario_file_is_named(client, researcher, splits, text, message):
    client.force_login(researcher)
    assert f"mine.txt, {message}" in client.post(NEW, order(text)).text
    assert not Job.objects.filter(kind="train_gru").exists()


def test_an_order_that_cannot_work_says_why(command, splits, labelled, monkeypatch):
    with pytest.raises(CommandError, match="“jobs” has no dialogue of the division game"):
        command("train", "gru", "--corpus", "jobs", "--name", "x")
    with pytest.raises(CommandError, match="Unknown supervised GRU negotiator “y”"):
        command("train", "gru-rl", "--corpus", "splits", "--name", "x", "--base", "y")
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(CommandError, match=r'pip install "\.\[neural\]"'):
        command("train", "gru", "--corpus", "splits", "--name", "x")


def test_the_same_command_resumes_a_killed_run(command, splits):
    words = ["train", "gru-rl", "--corpus", "splits", "--name", "x", "--epochs", "4", "--json"]
    words += ["--rollout-games", "1", "--games", "8"]
    first = subprocess.Popen(
        processes.module_command("negolab", *words), env=processes.environment()
    )
    job = wait_for(Job.objects.filter(kind="train_gru-rl").first)
    checkpoint = job.folder / "work" / "epochs.safetensors"
    wait_for(checkpoint.exists, timeout=120)
    family = psutil.Process(first.pid).children()
    first.kill()
    first.wait()
    wait_for(lambda: not any(map(is_alive, family)))
    with safe_open(checkpoint, "pt") as file:
        saved = json.loads(file.metadata()["history"])

    [report] = command(*words)
    assert Job.objects.get(kind="train_gru-rl").attempt == 2
    assert report["metrics"]["epochs"][: len(saved)] == saved
    assert len(report["metrics"]["epochs"]) == 4
    assert len(report["metrics"]["play"]) == 4
