"""Deadlines outside the chat. They are rows, so a restart loses none."""

import logging
from datetime import datetime, timedelta

from django.db import transaction

from collection.models import Participant, Stage, Study, WayOut
from collection.studies.design import design_of
from collection.studies.stages import finish, lock_participant
from collection.studies.waiting import admit, present_at

logger = logging.getLogger(__name__)

_BATCH = 50


def sweep(now: datetime, up_since: datetime | None = None) -> None:
    """Let go of those whose time is up, and start the games that can start.

    Any number of processes may call it at once. It writes nothing unless something is due.
    `up_since` is when the server came back, so that nobody is blamed for its absence.
    """
    overdue = Participant.objects.filter(due_at__lte=now).order_by("due_at")
    for participant_id in overdue.values_list("pk", flat=True)[:_BATCH]:
        _expire(participant_id, now, up_since)
    # The study with the longest wait comes first, so that studies share the wizards fairly.
    for study_id in dict.fromkeys(present_at(now).values_list("study", flat=True)):
        try:
            admit(Study.objects.get(pk=study_id), now)
        except Exception:
            # One broken study must not hold up the waiting rooms of the others.
            logger.exception("A game of study %d could not start", study_id)


@transaction.atomic
def _expire(participant_id: int, now: datetime, up_since: datetime | None) -> None:
    participant = lock_participant(participant_id)
    if participant.due_at is None or participant.due_at > now:
        return
    limits = design_of(participant.version).limits
    waited_out = participant.stage_at + timedelta(seconds=limits.waiting_seconds)
    if participant.stage == Stage.WAITING and participant.due_at >= waited_out:
        finish(participant, WayOut.NO_PARTNER, now)
    elif up_since and (grace := up_since + timedelta(seconds=limits.away_seconds)) > now:
        participant.due_at = grace
        participant.save(update_fields=["due_at"])
    else:
        way_out = WayOut.LEFT if participant.stage == Stage.WAITING else WayOut.TIMED_OUT
        finish(participant, way_out, now)
