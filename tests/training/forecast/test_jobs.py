import csv
import io
import re

import pytest
from django.core.management import CommandError
from sklearn.metrics import roc_auc_score

from negolab.jobs.queue import retry
from negolab.models import Job, TrainedModel
from tests.harness.forecasts import foreseeable
from training.ml.forecast.grid import Grid

MODELS = "/p/default/models/"


def table(client, page, name):
    (url,) = re.findall(rf'href="([^"]+{name})"', page)
    return list(csv.DictReader(io.StringIO(b"".join(client.get(url)).decode("utf-8-sig"))))


def test_a_forecaster_is_trained_on_a_snapshot_and_used_on_a_file(
    client, researcher, imported, snapshot, command, run_jobs, project
):
    client.force_login(researcher)
    assert "No dialogue has a known outcome" in client.get(f"{MODELS}new/forecaster/").text
    file = imported("talks", foreseeable())
    tested = snapshot("talks", "--test", 30)["splits"]["test"]
    chosen = {"dialogues": f"snapshot:{project.snapshots.get().pk}", "name": "seer"}
    assert client.post(f"{MODELS}new/forecaster/", chosen).status_code == 302
    (job,) = run_jobs()
    assert job.error == ""
    metrics, early = job.result["metrics"], job.result["metrics"]["after"]["4"]
    assert metrics["dialogues"] == early["dialogues"] == tested
    assert early["auc"]["forecaster"]["value"] > 0.8
    assert early["auc"]["length"]["value"] == 0.5
    assert early["brier"]["forecaster"]["value"] < early["brier"]["length"]["value"]
    folder = TrainedModel.objects.get().folder
    assert sorted(path.name for path in folder.iterdir()) == ["forecaster.json", "manifest.json"]

    page = client.get(job.result["url"]).text
    assert "Whether its risks come true" in page
    assert "seer" in client.get(f"{MODELS}forecasts/").text
    fourth = [row for row in table(client, page, "risks.csv") if row["messages"] == "4"]
    area = roc_auc_score([int(r["breakdown"]) for r in fourth], [float(r["risk"]) for r in fourth])
    assert area == pytest.approx(early["auc"]["forecaster"]["value"], abs=0.005)

    (report,) = command("forecast", file, "--model", folder, "--side", "a", "--json")
    risks = {row["id"]: row["risks"] for row in report["dialogues"]}
    for row in (row for row in fourth if row["side"] == "a"):
        assert risks[row["dialogue"]][3] == float(row["risk"])
        assert risks[row["dialogue"]][-1] is None
    with pytest.raises(CommandError, match="buyer"):
        command("forecast", file, "--model", "seer", "--side", "buyer")
    with pytest.raises(CommandError, match="is a forecaster"):
        command("understand", file, "--model", "seer")


def test_a_corpus_without_breakdowns_is_refused_plainly(
    client, researcher, imported, run_jobs, project
):
    imported("happy", foreseeable(30, failures=0))
    client.force_login(researcher)
    chosen = {"dialogues": f"corpus:{project.corpora.get().pk}", "name": "seer", "kernels": 84}
    client.post(f"{MODELS}new/forecaster/", chosen)
    client.post(f"{MODELS}forecasts/new/", chosen | {"embedder": "Qwen/Qwen3-Embedding-8B"})
    assert ["“happy” has only deals" in job.error for job in run_jobs()] == [True, True]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("forecast_grid", "Choose from 1 to 4"),
        ("forecast_grid --corpus talks --corpus talks", "Two of these"),
        ("forecast_grid --corpus tlaks", "talks"),
        ("forecast_grid --corpus talks --kernels 5", "kernels must be 84"),
        ("forecast_grid --corpus talks --seed -1", "seed must be"),
        ("train forecaster --corpus talks --name f --scheme acts", "takes no scheme"),
    ],
)
def test_a_bad_order_is_refused_before_any_work(imported, command, words, message):
    imported("talks", foreseeable(2))
    with pytest.raises(CommandError, match=message):
        command(*words.split())
    assert not Job.objects.exclude(kind="import").exists()


def test_the_grid_tests_each_corpus_apart_and_resumes(
    client, researcher, imported, run_jobs, project, embedder_folder, monkeypatch
):
    monkeypatch.setenv("NEGOLAB_EMBEDDERS", embedder_folder)
    imported("=talks", foreseeable(60))
    imported("happy", foreseeable(12, 1, game=None, failures=0))
    client.force_login(researcher)
    keys = [f"corpus:{corpus.pk}" for corpus in project.corpora.order_by("pk")]
    chosen = {"dialogues": keys, "embedder": embedder_folder, "kernels": 100, "sample": 50}
    url = client.post(f"{MODELS}forecasts/new/", chosen).url
    assert "Waiting for the job worker" in client.get(url).text

    fits, scores = [], Grid._scores

    def dies_once(*given):
        fits.append(given)
        if len(fits) == 8:
            raise MemoryError
        return scores(*given)

    monkeypatch.setattr(Grid, "_scores", dies_once)
    retry(*run_jobs())
    (job,) = run_jobs()
    assert job.error == "", job.log_path.read_text()
    assert (len(fits), job.result["kernels"]) == (3 * 2 * 5 + 1, 84)

    page = client.get(url).text
    assert "Not tested, since it has only deals" in page
    assert "A sample of 60" in page
    rows = table(client, page, "grid.csv")
    mixes = ("'=talks", "'=talks + happy")
    assert [(row["test"], row["progress"], row["train"]) for row in rows] == [
        ("'=talks", rate, mix) for rate in ("0.25", "0.5", "1.0") for mix in mixes
    ]
    # This embedder is untrained, so its soft labels promise nothing.
    assert min(float(rows[-1]["auc_hard"]), float(rows[-1]["auc_tfidf"])) > 0.8
    assert float(rows[-1]["auc_length"]) < 0.7
    assert len(table(client, page, "scores.csv")) == 6 * 62
