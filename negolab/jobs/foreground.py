"""Runs a job for a command, which waits for it. No server or worker is needed."""

import sys
import time
from typing import Any

from agents.errors import InputError
from negolab.jobs.attempts import claim, finish, folder_lock, release_stale, supervise
from negolab.jobs.models import Job
from negolab.jobs.queue import draft
from negolab.projects.models import Project

_PRINT_EVERY_S = 1.0
_STOPPED = (Job.State.FAILED, Job.State.CANCELLED)


def run_and_wait(
    project: Project, kind: str, params: dict[str, Any], *, title: str = "", resume: bool = False
) -> dict[str, Any]:
    """The job's result, with progress on standard error. A failure raises InputError.

    The job has its row and page like any other, and Ctrl-C cancels it. With `resume`, a job with
    these parameters that was interrupted goes on from its checkpoint.
    """
    job = _interrupted(project, kind, params) if resume else None
    job = job or draft(project, kind, params, None, title)
    # Locking before the row exists keeps a worker from taking the job.
    with folder_lock(job) as lock:
        if lock is None:
            raise InputError(f"A worker has resumed “{job.title}”. Follow it on the Jobs page.")
        if job.pk is None:
            job.save()
        stopped = Job.objects.filter(pk=job.pk, state__in=_STOPPED)
        stopped.update(state=Job.State.QUEUED, cancel_requested=False, error="", finished_at=None)
        try:
            if claim(job):
                supervise(job, lock, _Printer())
        except KeyboardInterrupt:
            finish(job, Job.State.CANCELLED)
            raise
    job.refresh_from_db()
    if job.state == Job.State.DONE:
        return dict(job.result)
    if job.state == Job.State.FAILED:
        where = f" It is in {job.log_path}." if "Its log" in job.error else ""
        raise InputError(job.error + where)
    raise InputError(f"“{job.title}” was {'interrupted' if job.active else 'cancelled'}.")


def _interrupted(project: Project, kind: str, params: dict[str, Any]) -> Job | None:
    release_stale()
    jobs = project.jobs.filter(kind=kind, state__in=(Job.State.QUEUED, *_STOPPED), attempt__gt=0)
    return next((job for job in jobs.order_by("-pk") if job.params == params), None)


class _Printer:
    def __init__(self) -> None:
        self.line, self.printed_at = "", 0.0

    def __call__(self, job: Job) -> None:
        line, now = f"{job.percent:3d}% {job.message or job.title}", time.monotonic()
        if line != self.line and now - self.printed_at >= _PRINT_EVERY_S:
            self.line, self.printed_at = line, now
            print(line, file=sys.stderr, flush=True)
