"""The waiting room: who is really there, and who may start a game now."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from collection.live.chats import start_chat
from collection.models import Chat, Dialogue, Participant, Stage, Study
from collection.studies.design import design_of
from collection.studies.lifecycle import lock_study
from collection.studies.stages import move_to, waiting_deadline
from collection.wizard.duty import wizard_capacity

# The page beats every two seconds, so this forgives two lost beats.
PRESENT = timedelta(seconds=7)


def heartbeat(participant: Participant, *, present: bool = True) -> None:
    """Note that the waiting room is open in their browser, or that it is just being shut."""
    now = timezone.now()
    waiting = Participant.objects.filter(
        pk=participant.pk, stage=Stage.WAITING, stage_at=participant.stage_at
    )
    waiting.update(seen_at=now if present else None, due_at=waiting_deadline(participant, now))


def present_at(now: datetime) -> QuerySet[Participant]:
    """Those who are ready to play, longest wait first."""
    ready = Participant.objects.filter(stage=Stage.WAITING, seen_at__gte=now - PRESENT)
    return ready.order_by("stage_at", "pk")


def admit(study: Study, now: datetime | None = None) -> list[Chat]:
    """Start every game that can start."""
    now = now or timezone.now()
    queue = present_at(now).filter(study=study).prefetch_related("version")
    # Looking first spares the write lock, which on SQLite every chat shares.
    if not any(_served(study, table) for table in _tables(queue)):
        return []
    with transaction.atomic():
        lock_study(study.pk)
        tables = _tables(queue.select_for_update(no_key=True))
        return [_start(study, table, now) for table in tables if _served(study, table)]


def _tables(queue: QuerySet[Participant]) -> Iterator[list[Participant]]:
    """Groups that can play together: the same cohort, and the same condition in every detail."""
    forming: dict[tuple[object, ...], list[Participant]] = defaultdict(list)
    for participant in queue:
        design = design_of(participant.version)
        condition = design.condition(participant.condition)
        terms = condition.model_dump_json(exclude={"quota"})
        key = (participant.cohort, terms, design.game(condition))
        forming[key].append(participant)
        if len(forming[key]) == condition.people:
            yield forming.pop(key)


def _served(study: Study, table: Sequence[Participant]) -> bool:
    first = table[0]
    design = design_of(first.version)
    if not design.condition(first.condition).chat.wizard.needed:
        return True
    capacity = wizard_capacity(study.project_id)
    if capacity is None:
        return design.entry.without_wizard == "admit" or not first.real
    return capacity > 0


def _start(study: Study, table: Sequence[Participant], now: datetime) -> Chat:
    first = table[0]
    design = design_of(first.version)
    condition = design.condition(first.condition)
    game = design.game(condition)
    if condition.people == 1:
        speakers = [condition.role or game.speakers[0]]
    else:
        lots = random.Random(f"{study.secret}:{first.pk}:{len(first.scores)}")
        speakers = lots.sample(game.speakers, 2)
    for participant in table:
        move_to(participant, Stage.GAME, now)
    seats = dict(zip(speakers, table, strict=True))
    chat = start_chat(first.version, condition.name, game, condition.chat, seats)
    if first.cohort == Participant.PREVIEW:
        Dialogue.objects.filter(pk=chat.pk).update(excluded="A researcher's preview")
    return chat
