"""The one way to change a chat: lock, change, commit, and only then tell the sockets."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F

from collection.live import notices
from collection.live.limits import next_due
from collection.live.log import ChatLog
from collection.live.worker_view import worker_state
from collection.models import Chat


@contextmanager
def changing(chat_id: int) -> Iterator[ChatLog]:
    with transaction.atomic():
        # On PostgreSQL this takes the row lock that makes writers of one chat take turns.
        Chat.objects.filter(pk=chat_id).update(version=F("version") + 1)
        log = ChatLog.load(chat_id)
        known, seen, listed = len(log.turns), _worker_sees(log), _console_lists(log)
        yield log
        if (due := next_due(log)) != log.chat.due_at:
            Chat.objects.filter(pk=chat_id).update(due_at=due)

        if _worker_sees(log) != seen:
            for seat in log.seats.values():
                state = worker_state(log, seat.speaker, since=known)
                notices.after_commit(notices.seat_group(seat.pk), "deliver", message=state)
        notices.after_commit(notices.chat_group(chat_id), "chat_changed", chat=chat_id)
        if _console_lists(log) != listed:
            notices.after_commit(notices.console_group(log.chat.project_id), "list_changed")


def _worker_sees(log: ChatLog) -> tuple[Any, ...]:
    # Against the agent a reading alone sends nothing, or its timing would betray the wizard.
    return len(log.turns), log.ended, None if log.agent else log.unread


def _console_lists(log: ChatLog) -> tuple[Any, ...]:
    return bool(log.turns), log.ended, log.step and log.step.pk
