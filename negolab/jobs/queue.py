"""Submitting, cancelling and retrying jobs."""

import logging
from typing import Any

from django.db import transaction
from django.utils import timezone

from negolab.jobs.kinds import kind_named
from negolab.jobs.models import Job
from negolab.projects.models import Project, User

logger = logging.getLogger(__name__)


def draft(
    project: Project, kind: str, params: dict[str, Any], user: User | None, title: str
) -> Job:
    """A job that is not saved yet."""
    declared = kind_named(kind)
    return Job(
        project=project,
        kind=kind,
        title=(title or declared.title)[:200],
        queue=declared.queue(params) if callable(declared.queue) else declared.queue,
        params=params,
        created_by=user,
    )


def submit(
    project: Project,
    kind: str,
    params: dict[str, Any],
    user: User | None = None,
    *,
    title: str = "",
) -> Job:
    """Queue a job for the worker. `title` replaces the kind's own, to tell such jobs apart."""
    job = draft(project, kind, params, user, title)
    job.save()
    transaction.on_commit(lambda: dispatch(job))
    return job


def dispatch(job: Job) -> None:
    """Tell a worker about a queued job. A lost message only delays it until the next sweep."""
    from negolab.jobs.broker import TASK, app

    try:
        app.send_task(TASK, args=[job.pk], queue=job.queue)
    except Exception as error:
        logger.warning("The broker did not take job %s: %s", job.pk, error)


def cancel(job: Job) -> None:
    """A queued job ends at once, and a running one when its worker sees the flag."""
    row = Job.objects.filter(pk=job.pk)
    # The flag comes first, so that it holds if the job is claimed or released meanwhile.
    row.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING]).update(cancel_requested=True)
    row.filter(state=Job.State.QUEUED).update(state=Job.State.CANCELLED, finished_at=timezone.now())


def retry(job: Job) -> None:
    """Queue a failed or cancelled job again. It keeps its folder, and so its checkpoints."""
    stopped = Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])
    if stopped.update(state=Job.State.QUEUED, cancel_requested=False, error="", finished_at=None):
        transaction.on_commit(lambda: dispatch(job))
