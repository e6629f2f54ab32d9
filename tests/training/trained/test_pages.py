import io
import zipfile

import pytest
from playwright.sync_api import expect

from agents.understanding import understander_of
from collection.models import Label, Scheme
from negolab.models import Job, TrainedModel
from tests.harness.server import wait_for
from tests.harness.visitor import Visitor

MODELS = "/p/default/models/"
NEW = f"{MODELS}new/svm/"


def order(name, corpus="jobs", **more):
    return {"data_set": Scheme.objects.get(corpus__name=corpus).pk, "name": name, **more}


@pytest.fixture
def model(client, researcher, labelled, run_jobs):
    client.force_login(researcher)
    client.post(NEW, order("<b>mine</b>"))
    run_jobs()
    return TrainedModel.objects.get()


def test_a_corpus_goes_through_the_real_worker_to_a_live_study(
    open_page, researcher, labelled, make_study
):
    page = open_page(MODELS, user=researcher)
    page.get_by_role("link", name="Train an SVM").click()
    page.get_by_label("Corpus and labels").select_option(label="jobs: Acts")
    page.get_by_label("Name").fill("first")
    page.get_by_role("button", name="Start training").click()
    page.get_by_role("link", name="Open the result").click(timeout=60_000)

    expect(page.get_by_role("rowheader", name="Reject").last).to_be_visible()
    page.get_by_label("A dialogue's first message").fill("how about 90k")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Offer · Salary · 90,000 USD")).to_be_visible()

    study = make_study(conditions=[{"name": "svm", "chat": {"understander": "first"}}])
    worker = open_page(Visitor(study).start().url)
    worker.get_by_label("Your message").fill("make it nine hours")
    worker.keyboard.press("Enter")
    label = wait_for(Label.objects.filter(task="live", turn__speaker="employer").first)
    assert (label.source, label.author) == ("model", "first")
    assert label.value == [{"intent": "Offer", "issue": "Working Hours", "value": "9 hours"}]


def test_the_download_is_a_folder_that_loads(client, model, tmp_path):
    response = client.get(f"{MODELS}{model.pk}/download/")
    zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content))).extractall(tmp_path / "out")
    assert understander_of(tmp_path / "out" / "bmineb").name == "<b>mine</b>"


def test_names_stay_text_and_are_not_reused(client, model):
    for url in (MODELS, f"{MODELS}{model.pk}/?text=<b>hi"):
        html = client.get(url).text
        assert "&lt;b&gt;mine" in html
        assert "<b>" not in html
    assert "already a model" in client.post(NEW, order(model.name)).text
    assert Job.objects.count() == 1


def test_two_queued_jobs_cannot_share_a_name_and_a_rerun_adds_nothing(client, model, run_jobs):
    Job.objects.update(state="queued")
    for _ in range(2):
        client.post(NEW, order("twin", "camp"))
    rerun, first, second = run_jobs()
    assert [job.state for job in (rerun, first, second)] == ["done", "done", "failed"]
    assert "already a model" in second.error
    assert TrainedModel.objects.count() == 2


def test_only_the_projects_researchers_get_in(client, model, wizard, outsider):
    for user, status in ((wizard, 403), (outsider, 404)):
        client.force_login(user)
        for url in (MODELS, NEW, f"{MODELS}{model.pk}/", f"{MODELS}{model.pk}/download/"):
            assert client.get(url).status_code == status
    assert client.get(f"/p/other/models/{model.pk}/download/").status_code == 404
    assert client.post("/p/other/models/new/svm/", order("stolen")).status_code == 200
    assert Job.objects.count() == 1


def test_an_empty_project_is_told_what_to_do(client, researcher):
    client.force_login(researcher)
    assert "/p/default/corpora/import/" in client.get(NEW).text
