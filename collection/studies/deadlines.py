"""Deadlines outside the chat. They are rows, so a restart loses none."""

from datetime import datetime, timedelta

from django.db import transaction

from collection.models import Participant, Stage, Study, WayOut
from collection.studies.design import design_of
from collection.studies.stages import finish, lock_participant
from collection.studies.waiting import admit, present_at

_BATCH = 50


def sweep(now: datetime) -> None:
    """Let go of those whose time is up, and start the games that can start.

    Any number of processes may call it at once. It writes nothing unless something is due.
    """
    overdue = Participant.objects.filter(due_at__lte=now).order_by("due_at")
    for participant_id in overdue.values_list("pk", flat=True)[:_BATCH]:
        _expire(participant_id, now)
    # The study with the longest wait comes first, so that studies share the wizards fairly.
    for study_id in dict.fromkeys(present_at(now).values_list("study", flat=True)):
        admit(Study.objects.get(pk=study_id), now)


@transaction.atomic
def _expire(participant_id: int, now: datetime) -> None:
    participant = lock_participant(participant_id)
    if participant.due_at is None or participant.due_at > now:
        return
    if participant.stage != Stage.WAITING:
        finish(participant, WayOut.TIMED_OUT, now)
        return
    limit = timedelta(seconds=design_of(participant.version).limits.waiting_seconds)
    stayed = participant.due_at >= participant.stage_at + limit
    finish(participant, WayOut.NO_PARTNER if stayed else WayOut.LEFT, now)
