"""The reports that a queue has: one for each scheme, and for each origin of its labels."""

from dataclasses import replace

from agents.errors import InputError
from agents.games.domain import unknown_name
from annotation.agreement.options import Level
from annotation.agreement.ratings import Sample
from annotation.agreement.stored import TASKS, corpus_sample, queue_sample
from annotation.drops import kept_or_dropped
from annotation.models import Queue
from annotation.queues.lifecycle import ONE_PERSON
from collection.models import Scheme


def scheme_in(queue: Queue, key: str) -> Scheme | None:
    """The first if there is no key. A Compare queue has none."""
    if queue.kind in ONE_PERSON:
        raise InputError(
            f"“{queue}” gives each dialogue to one person, so it has no agreement to measure."
        )
    schemes = {scheme.key: scheme for scheme in queue.schemes}
    if key and key not in schemes:
        raise InputError(unknown_name("scheme", key, schemes))
    return schemes[key] if key else next(iter(schemes.values()), None)


def sample_of(queue: Queue, scheme: Scheme | None, task: str = "") -> Sample:
    """With a task: the labels of that task from all the corpus's queues."""
    if scheme is None or task not in TASKS:
        return queue_sample(queue, scheme)
    return corpus_sample(scheme, task, queue.corpus.dialogues.filter(kept_or_dropped()))


def at_level(sample: Sample, level: Level) -> Sample:
    """Any answers can be read as names, and a scale as measurements. Names have no order."""
    own = sample.ratings.level
    if level not in (own, Level.NOMINAL) and (own, level) != (Level.ORDINAL, Level.INTERVAL):
        raise InputError(f"“{sample.title}” is at the {own} level, and has no {level} reading.")
    return replace(sample, ratings=replace(sample.ratings, level=level))
