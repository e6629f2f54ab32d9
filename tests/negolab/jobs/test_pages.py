import pytest

from agents.errors import InputError
from negolab.jobs.queue import submit


@pytest.fixture
def client(client, researcher):
    client.force_login(researcher)
    return client


def test_a_finished_job_offers_its_result_log_and_files(client, project, researcher, run_jobs):
    submit(project, "sample-echo", {"text": "<b>hi</b>"}, researcher)
    (job,) = run_jobs()
    url = job.get_absolute_url()

    page = client.get(url).text
    assert "Open the result" in page
    assert "about to echo" in page
    assert "<b>hi</b>" not in page
    assert client.get(f"{url}outputs/echo.txt").getvalue() == b"<b>hi</b>"
    assert client.get(f"{url}outputs/../log.txt").status_code == 404
    assert url in client.get("/p/default/jobs/").text


def test_a_queued_job_can_be_cancelled_and_retried(client, project, run_jobs):
    url = submit(project, "sample-fault", {"how": "input"}).get_absolute_url()

    assert "Cancelled" in client.post(f"{url}cancel/", follow=True).text
    assert run_jobs() == []
    assert "Queued" in client.post(f"{url}retry/", follow=True).text
    run_jobs()
    assert "deals.csv, line 3: the price is missing." in client.get(url).text


def test_an_unknown_kind_is_refused(project):
    with pytest.raises(InputError, match="no job of the kind “dance”"):
        submit(project, "dance", {})


def test_a_page_that_polls_after_sign_out_is_reloaded(client, project):
    url = submit(project, "sample-wait", {}).get_absolute_url()
    client.logout()
    assert client.get(f"{url}progress/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
