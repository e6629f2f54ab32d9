"""Streams what a queue's annotators now say, for reports."""

import json
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotation.drops import in_play
from annotation.models import Action, Purpose, Queue
from annotation.queues.slots import PAIR, slot_of
from collection.models import Scheme


class Judgement(NamedTuple):
    """One person's current answer on one unit.

    `unit` is a turn's ID, a dialogue's under a scheme of dialogues, or an item's for a pair.
    `revision` is the text that was judged. Equal values may be one object: do not change them.
    """

    unit: int
    dialogue: int
    annotator: int
    value: Any
    task: str
    time: datetime
    revision: int | None


def answers_in(queue: Queue, purpose: str = Purpose.WORK) -> QuerySet[Action]:
    """Current answers, less those on a dialogue that was withdrawn or excluded by a researcher."""
    return Action.objects.filter(
        in_play("lease__item__"),
        lease__queue=queue,
        lease__purpose=purpose,
        kind=Action.Kind.ANSWER,
        current=True,
    )


def judgements(
    queue: Queue, scheme: Scheme | None, purpose: str = Purpose.WORK
) -> Iterator[Judgement]:
    """In no particular order. Without a scheme: the votes on pairs, "first", "second" or "tie"."""
    if scheme is None:
        answers, unit = answers_in(queue, purpose).filter(slot=slot_of(PAIR)), "lease__item"
    else:
        answers = answers_in(queue, purpose).filter(scheme=scheme)
        unit = "turn" if scheme.unit == Scheme.Unit.TURN else "lease__item__dialogue_id"
    rows = answers.values_list(
        unit,
        "lease__item__dialogue",
        "lease__user",
        Cast("value", TextField()),
        "created_at",
        "revision",
    )
    task, parsed = queue.task, lru_cache(maxsize=4096)(json.loads)
    for unit_id, dialogue, user, raw, time, revision in rows.iterator(5000):
        yield Judgement(unit_id, dialogue, user, parsed(raw), task, time, revision)
