"""Calls a job's function and records what came of it."""

import contextlib
import json
import traceback

from agents.errors import InputError
from negolab.jobs.attempts import finish
from negolab.jobs.kinds import kind_named
from negolab.jobs.models import Job
from negolab.jobs.run import Run, append_log
from negolab.outages import is_full_disk, is_lost_database


def perform(job: Job) -> None:
    """Do a claimed job in this process."""
    try:
        result = kind_named(job.kind).work(Run(job))
        # A metric can be NaN, which no database takes as JSON; it is stored as null.
        result = json.loads(json.dumps(result), parse_constant=lambda _: None)
    except Exception as error:
        if is_lost_database(error):
            raise
        # The log comes first: this process is stopped as soon as the row says that it has ended.
        with contextlib.suppress(OSError):
            append_log(job, str(error) if isinstance(error, InputError) else traceback.format_exc())
        finish(job, Job.State.FAILED, error=_plainly(error))
    else:
        finish(job, Job.State.DONE, result=result, progress=1, message="")


def _plainly(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return "Memory ran out."
    if is_full_disk(error):
        return "The disk is full. Free some space, then retry."
    return f"The job met an unexpected {type(error).__name__}. Its log has the details."
