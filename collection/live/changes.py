"""The one way to change a chat: lock, change, commit, and only then tell the sockets."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import transaction

from collection.live import kept, notices, sql
from collection.live.limits import next_due
from collection.live.log import ChatLog
from collection.live.worker_view import worker_state
from collection.wizard.wizard_view import tell_watchers


@contextmanager
def changing(chat_id: int) -> Iterator[ChatLog]:
    with transaction.atomic(), kept.locked(chat_id) as log:
        known, seen, listed = len(log.turns), _worker_sees(log), _console_lists(log)
        settled = log.settled
        yield log
        if (due := next_due(log)) != log.chat.due_at:
            sql.set_due(log.chat, due)

        if _worker_sees(log) != seen:
            for seat in log.seats.values():
                state = worker_state(log, seat.speaker, since=known)
                notices.after_commit(notices.seat_group(seat.pk), **state)
        transaction.on_commit(partial(tell_watchers, log, settled))
        if _console_lists(log) != listed:
            notices.after_commit(notices.console_group(log.chat.project_id))


def _worker_sees(log: ChatLog) -> tuple[Any, ...]:
    # Against the agent a reading alone sends nothing, or its timing would betray the wizard.
    return len(log.turns), log.ended, None if log.agent else log.unread


def _console_lists(log: ChatLog) -> tuple[Any, ...]:
    return bool(log.turns), log.ended, log.step and log.step.pk
