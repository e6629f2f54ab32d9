"""The kinds of job. Each app declares its own in its `jobs` module."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from django.utils.module_loading import autodiscover_modules

from agents.errors import InputError
from negolab.jobs.run import Run

Queue = Literal["short", "long", "gpu"]
# Chooses a job's queue from its parameters.
Router = Callable[[dict[str, Any]], Queue]
Work = Callable[[Run], dict[str, Any]]


@dataclass(frozen=True)
class JobKind:
    name: str
    title: str
    queue: Queue | Router
    work: Work


_KINDS: dict[str, JobKind] = {}


def job_kind(name: str, *, title: str, queue: Queue | Router = "short") -> Callable[[Work], Work]:
    """Declare a kind. Its function returns the result, whose `url` the job's page links to.

    The web process imports every `jobs` module, so heavy imports belong inside the function.
    """

    def register(work: Work) -> Work:
        _KINDS[name] = JobKind(name, title, queue, work)
        return work

    return register


def kind_named(name: str) -> JobKind:
    autodiscover_modules("jobs")
    if name not in _KINDS:
        raise InputError(f"This installation has no job of the kind “{name}”.")
    return _KINDS[name]
