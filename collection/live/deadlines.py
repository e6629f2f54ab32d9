"""Keeps the chats' deadlines. They are rows, so any web process can keep any chat's."""

import asyncio
import logging
from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from collection.live.changes import changing
from collection.live.database import in_commit, in_database
from collection.live.inferences import close_inference
from collection.live.limits import limits_of
from collection.live.log import ChatLog
from collection.live.pipeline import advance, finish
from collection.live.steps import time_out
from collection.models import Chat, Inference, Seat
from collection.studies import deadlines as study_deadlines

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
_RECONNECT_SECONDS = 10

# Seats heard from since the last sweep. One write for all spares a disk sync for each heartbeat.
_heard_from: set[int] = set()


def heard_from(seat_id: int) -> None:
    _heard_from.add(seat_id)


def due_chats(now: datetime, present: Collection[int] = ()) -> list[int]:
    """Note that these seats are present, and list the chats that need attention."""
    if present:
        Seat.objects.filter(pk__in=present).update(seen_at=now)
    return list(
        Chat.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    )


def keep_deadlines(chat_id: int, now: datetime, up_since: datetime | None = None) -> None:
    with changing(chat_id) as log:
        if log.ended:
            return
        # Presence is written without the chat's lock, so a kept log has not heard of it.
        for speaker, seen_at in Seat.objects.filter(chat=chat_id).values_list("speaker", "seen_at"):
            log.seats[speaker].seen_at = seen_at
        limit = limits_of(log, up_since)[0]
        if limit.at <= now:
            finish(log, limit.ending, limit.by)
        elif (
            log.step is not None and log.step.deadline <= now and _had_a_chance(log, now, up_since)
        ):
            time_out(log, log.step)
        if log.inference is not None and log.inference.deadline <= now:
            close_inference(log, Inference.Status.TIMED_OUT)
        advance(log)


def _had_a_chance(log: ChatLog, now: datetime, up_since: datetime | None) -> bool:
    """After an outage, a console needs a moment to send the answer that it has kept."""
    seconds = min(log.setup.wizard.deadline_seconds, _RECONNECT_SECONDS)
    return up_since is None or now - up_since >= timedelta(seconds=seconds)


async def sweep_forever() -> None:
    up_since: datetime | None = None
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        present = list(_heard_from)
        _heard_from.clear()
        try:
            due = await in_commit(due_chats, timezone.now(), present)
        except Exception:
            logger.exception("The database is out of reach")
            up_since = None
            continue
        up_since = up_since or timezone.now()
        for chat_id in due:
            try:
                await in_database(keep_deadlines, chat_id, timezone.now(), up_since)
            except Exception:
                logger.exception("The deadlines of chat %d could not be kept", chat_id)
        try:
            await in_database(study_deadlines.sweep, timezone.now(), up_since)
        except Exception:
            logger.exception("The studies' deadlines could not be kept")
