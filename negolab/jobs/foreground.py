"""Runs a job for a command, which waits for it. No server or worker is needed."""

import sys
import time
from typing import Any

from agents.errors import InputError
from negolab.jobs.attempts import claim, finish, folder_lock, supervise
from negolab.jobs.models import Job
from negolab.jobs.queue import draft
from negolab.projects.models import Project

_PRINT_EVERY_S = 1.0


def run_and_wait(
    project: Project, kind: str, params: dict[str, Any], *, title: str = ""
) -> dict[str, Any]:
    """The job's result, with progress on standard error. A failure raises InputError.

    The job has its row and page like any other, and Ctrl-C cancels it.
    """
    job = draft(project, kind, params, None, title)
    # Locking before the row exists keeps a worker from taking the job.
    with folder_lock(job) as lock:
        assert lock is not None
        job.save()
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


class _Printer:
    def __init__(self) -> None:
        self.line, self.printed_at = "", 0.0

    def __call__(self, job: Job) -> None:
        line, now = f"{job.percent:3d}% {job.message or job.title}", time.monotonic()
        if line != self.line and now - self.printed_at >= _PRINT_EVERY_S:
            self.line, self.printed_at = line, now
            print(line, file=sys.stderr, flush=True)
