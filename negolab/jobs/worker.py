"""The Celery worker. Its threads only watch subprocesses, so one small process serves all queues.

Each queue has its own slots. A task whose queue is full returns at once and leaves the row queued,
so it holds no thread that another queue needs.
"""

import logging
import os
import signal
import threading
import time
import warnings
from collections.abc import Iterable

from celery.apps.worker import Worker as CeleryWorker
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.db import connection

from negolab.jobs.attempts import claim, folder_lock, release_stale, supervise
from negolab.jobs.broker import TASK, app
from negolab.jobs.models import Job
from negolab.jobs.queue import dispatch

logger = logging.getLogger(__name__)

_SWEEP_EVERY_S = 3


class _PromptWorker(CeleryWorker):  # type: ignore[misc]
    def install_platform_tweaks(self, worker: object) -> None:
        # Celery's own handlers wait for running jobs, maybe for hours. Ours resume at next start.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: os._exit(0))


class Worker:
    def __init__(self, queues: Iterable[str]) -> None:
        self.sizes: dict[str, int] = {queue: settings.JOB_SLOTS[queue] for queue in queues}
        self.slots = {queue: threading.Semaphore(size) for queue, size in self.sizes.items()}

    def serve(self) -> None:
        @app.task(name=TASK)  # type: ignore[untyped-decorator]
        def run_job(pk: int) -> None:
            try:
                self._take(pk)
            finally:
                connection.close()

        # Containers run as root. Celery's objection is about pickled messages, and ours are JSON.
        warnings.simplefilter("ignore", SecurityWarning)
        threading.Thread(target=self._sweep, daemon=True).start()
        _PromptWorker(
            app=app,
            queues=list(self.sizes),
            pool="threads",
            concurrency=sum(self.sizes.values()) + 1,
            quiet=True,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()

    def _take(self, pk: int) -> None:
        job = Job.objects.filter(pk=pk, state=Job.State.QUEUED).first()
        if job is None or not self.slots[job.queue].acquire(blocking=False):
            return
        try:
            with folder_lock(job) as lock:
                if lock is None or not claim(job):
                    return
                supervise(job, lock)
        finally:
            self.slots[job.queue].release()
        self._dispatch_waiting(job.queue)

    def _dispatch_waiting(self, queue: str) -> None:
        waiting = Job.objects.filter(queue=queue, state=Job.State.QUEUED).order_by("pk")
        for job in waiting[: self.sizes[queue]]:
            dispatch(job)

    def _sweep(self) -> None:
        """Pick up after crashed workers and lost messages."""
        while True:
            try:
                release_stale()
                for queue in self.sizes:
                    self._dispatch_waiting(queue)
            except Exception:
                logger.exception("The sweep for waiting jobs failed")
                connection.close()
            time.sleep(_SWEEP_EVERY_S)
