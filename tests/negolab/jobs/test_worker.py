"""Jobs on the real Celery worker."""

import psutil
from playwright.sync_api import expect

from negolab.jobs.queue import cancel, submit
from negolab.models import Job
from tests.harness.server import is_alive, wait_for


def reaches(job, **fields):
    wait_for(Job.objects.filter(pk=job.pk, **fields).exists)
    job.refresh_from_db()
    return job


def started(project):
    return reaches(submit(project, "sample-wait", {}), message="Half-way")


def let_finish(job):
    (job.folder / "work").mkdir(parents=True, exist_ok=True)
    (job.folder / "work" / "go").touch()


def process_of(job):
    return psutil.Process(int((job.folder / "work" / "pids").read_text().split()[-1]))


def test_long_jobs_take_turns_and_never_hold_up_a_short_one(server, project):
    running = started(project)
    waiting = [submit(project, "sample-wait", {}) for _ in range(6)]

    short = reaches(submit(project, "sample-echo", {"text": "hi"}), state="done")
    assert short.result["text"] == "hi"
    assert Job.objects.filter(state="queued").count() == len(waiting)

    for job in waiting[:-1]:
        cancel(job)
    let_finish(waiting[-1])
    let_finish(running)
    assert reaches(waiting[-1], state="done").attempt == 1


def test_a_job_resumes_from_its_checkpoint_after_kill_9(server, project):
    job = started(project)
    work = process_of(job)

    server.kill()
    assert not is_alive(work)
    let_finish(job)
    server.start()

    assert reaches(job, state="done").result == {"attempts": 2}


def test_a_job_whose_message_was_lost_still_runs(server, project):
    job = Job.objects.create(
        project=project, kind="sample-echo", queue="short", params={"text": "found"}
    )
    assert reaches(job, state="done").result["text"] == "found"


def test_a_researcher_follows_cancels_and_retries_a_job(open_page, project, researcher):
    job = submit(project, "sample-wait", {}, researcher)
    page = open_page(job.get_absolute_url(), user=researcher)
    expect(page.get_by_text("Half-way")).to_be_visible()
    expect(page.get_by_text("at the gate")).to_be_visible()
    work = process_of(job)

    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled")).to_be_visible()
    assert not is_alive(work)

    let_finish(job)
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_text("Done", exact=True)).to_be_visible()
