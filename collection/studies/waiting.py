"""The waiting room: who is really there, and who may start a game now."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from collection.learning.learners import start_for
from collection.live.chats import start_chat
from collection.models import Chat, Dialogue, Participant, Stage, Study, StudyVersion
from collection.studies.design import Condition, Design, design_of
from collection.studies.lifecycle import lock_study
from collection.studies.places import lots_of
from collection.studies.stages import move_to, waiting_deadline
from collection.wizard.duty import wizard_capacity

# The page beats every two seconds, so this forgives two lost beats.
PRESENT = timedelta(seconds=7)
# Keeps the transaction short. The next sweep starts the rest.
_MOST_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class _Table:
    design: Design
    condition: Condition
    people: list[Participant]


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
    """Start the games that can start."""
    now = now or timezone.now()
    queue = present_at(now).filter(study=study).prefetch_related("version")
    # Looking first spares the write lock, which on SQLite every chat shares.
    if not any(_served(study, _tables(queue))):
        return []
    with transaction.atomic():
        lock_study(study.pk)
        tables = _served(study, _tables(queue.select_for_update(no_key=True)))
        return [_start(table, now) for table in islice(tables, _MOST_AT_ONCE)]


def _tables(queue: Iterable[Participant]) -> Iterator[_Table]:
    """Groups that can play together: the same cohort, and the same condition in every detail."""

    @cache
    def terms(version: StudyVersion, name: str) -> tuple[Design, Condition, object]:
        design = design_of(version)
        condition = design.condition(name)
        details = condition.model_dump_json(exclude={"quota"}), design.game(condition)
        return design, condition, details

    forming: dict[object, list[Participant]] = defaultdict(list)
    for participant in queue:
        design, condition, details = terms(participant.version, participant.condition)
        key = (participant.cohort, details)
        forming[key].append(participant)
        if len(forming[key]) == condition.people:
            yield _Table(design, condition, forming.pop(key))


def _served(study: Study, tables: Iterable[_Table]) -> Iterator[_Table]:
    """Those that need no wizard, and as many of the rest as the wizards can take."""
    capacity = cache(lambda: wizard_capacity(study.project_id))
    taken = 0
    for table in tables:
        if not table.condition.chat.wizard.needed:
            yield table
        elif (room := capacity()) is None:
            if table.design.entry.without_wizard == "admit" or not table.people[0].real:
                yield table
        elif taken < room:
            taken += 1
            yield table


def _start(table: _Table, now: datetime) -> Chat:
    first, condition = table.people[0], table.condition
    lots = lots_of(first, f"game {len(first.scores)}")
    game = table.design.game(condition, lots.getrandbits(31))
    if condition.people == 1:
        speakers = [condition.role or game.speakers[0]]
    else:
        speakers = lots.sample(game.speakers, 2)
    for participant in table.people:
        move_to(participant, Stage.GAME, now)
    seats = dict(zip(speakers, table.people, strict=True))
    seed = lots.getrandbits(31)
    start = start_for(first.study, first.cohort, table.design, condition)
    chat = start_chat(first.version, condition.name, game, start, seats, seed)
    if first.cohort == Participant.PREVIEW:
        Dialogue.objects.filter(pk=chat.pk).update(excluded="A researcher's preview")
    return chat
