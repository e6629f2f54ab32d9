"""Claiming a job, watching the process that does it, and noticing one that was left behind."""

import contextlib
import fcntl
import logging
import os
import signal
import socket
import subprocess
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, connection
from django.db.models import F
from django.utils import timezone

from negolab import processes
from negolab.jobs.models import Job
from negolab.jobs.run import append_log, reported_progress

logger = logging.getLogger(__name__)

POLL_S = 0.25
HEARTBEAT = timedelta(seconds=5)
STALE_AFTER = timedelta(seconds=60)
_GRACE_S = 3
# A job that itself makes the database go away must not start again for ever.
_MOST_TRIES = 20


@contextlib.contextmanager
def folder_lock(job: Job) -> Iterator[int | None]:
    """The descriptor that locks the job's folder, or None when another process holds it."""
    job.folder.mkdir(parents=True, exist_ok=True)
    with (job.folder / "lock").open("w") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            held = None
        else:
            held = file.fileno()
        yield held


def claim(job: Job) -> bool:
    """Take a queued job. Of all who try, one succeeds, so a message may arrive twice."""
    now = timezone.now()
    taken = Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(
        state=Job.State.RUNNING,
        attempt=F("attempt") + 1,
        host=socket.gethostname(),
        started_at=now,
        heartbeat_at=now,
    )
    job.refresh_from_db()
    return bool(taken)


def finish(job: Job, state: Job.State, **fields: Any) -> None:
    job.this_attempt().update(state=state, finished_at=timezone.now(), **fields)


def supervise(job: Job, lock: int, on_progress: Callable[[Job], None] | None = None) -> None:
    """Do a claimed job in a subprocess, and keep its row current until that has ended."""
    if job.attempt > 1:
        append_log(job, f"--- Attempt {job.attempt}")
    with job.log_path.open("ab") as log:
        # The child shares the lock, so no new attempt starts while it is still dying.
        child = processes.start(
            "negolab.jobs.subprocess_main",
            str(job.pk),
            str(job.attempt),
            stdout=log,
            stderr=log,
            pass_fds=[lock],
        )
    try:
        while not _has_ended(child) and _keep_current(job):
            if on_progress:
                on_progress(job)
    finally:
        status = child.poll()
        processes.stop(child, _GRACE_S)
    if status in (None, -signal.SIGTERM) or (
        status == os.EX_TEMPFAIL and job.attempt < _MOST_TRIES
    ):
        release(job)
    else:
        # This changes nothing when the subprocess has recorded an outcome of its own.
        finish(job, Job.State.FAILED, error=_cause_of_death(status))


def release(job: Job) -> None:
    """End an attempt that did not finish: for good if it was cancelled, or else to resume."""
    job.this_attempt().filter(cancel_requested=False).update(state=Job.State.QUEUED)
    finish(job, Job.State.CANCELLED)


def release_stale() -> None:
    """Release the running jobs that nobody is running."""
    for job in Job.objects.filter(state=Job.State.RUNNING):
        # On this host the lock tells at once. From another, only the heartbeat does.
        silent = job.heartbeat_at is None or timezone.now() - job.heartbeat_at > STALE_AFTER
        if silent or job.host == socket.gethostname():
            with folder_lock(job) as lock:
                if lock is not None:
                    release(job)


def _has_ended(child: "subprocess.Popen[bytes]") -> bool:
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(POLL_S)
    return child.returncode is not None


def _keep_current(job: Job) -> bool:
    """Write progress and heartbeat. False when the attempt should stop."""
    now, (progress, message) = timezone.now(), reported_progress(job)
    due = job.heartbeat_at is None or now - job.heartbeat_at > HEARTBEAT
    try:
        if not job.this_attempt().filter(cancel_requested=False).exists():
            return False
        if due or (progress, message) != (job.progress, job.message):
            job.this_attempt().update(progress=progress, message=message, heartbeat_at=now)
            job.progress, job.message, job.heartbeat_at = progress, message, now
    except DatabaseError as error:
        # A busy or restarting database is no reason to throw away hours of work.
        logger.warning("No heartbeat for job %s: %s", job.pk, error)
        connection.close()
    return True


def _cause_of_death(status: int | None) -> str:
    if status == -signal.SIGKILL:
        return "The system killed this job, which usually means that memory ran out."
    if status == os.EX_TEMPFAIL:
        return "This job keeps losing its connection to the database."
    return f"The job's process ended unexpectedly with status {status}. Its log may say why."
