"""The logs of running chats, which a web process keeps so that a turn need not read the last.

The database stays the truth: a kept log is used only while its chat's row is as the log left it.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from agents.memory import remembering
from collection.live import sql
from collection.live.log import ChatLog

_MOST_LOGS, _UNUSED_SECONDS = 10_000, 600


class _Shelf(threading.local):
    logs: OrderedDict[int, tuple[ChatLog, float]] | None = None


_shelf = _Shelf()


def enable() -> None:
    """Let this thread keep logs. Any other reads a chat afresh each time."""
    _shelf.logs = OrderedDict()


@contextmanager
def enabled() -> Iterator[None]:
    before = _shelf.logs
    enable()
    try:
        yield
    finally:
        _shelf.logs = before


@contextmanager
def locked(chat_id: int) -> Iterator[ChatLog]:
    """In a transaction. A log that was changed in vain is dropped with the rollback."""
    log = _take(chat_id)
    if log is None or not sql.lock_if_unchanged(log.chat):
        sql.lock(chat_id)
        log = ChatLog.load(chat_id)
    with remembering(log.memory):
        yield log
    transaction.on_commit(partial(_keep, log))


@contextmanager
def reading(chat_id: int) -> Iterator[ChatLog]:
    """Outside a transaction, for a caller that changes nothing."""
    log = _take(chat_id)
    if log is None or not sql.is_unchanged(log.chat):
        log = ChatLog.load(chat_id)
    with remembering(log.memory):
        yield log
    _keep(log)


def _take(chat_id: int) -> ChatLog | None:
    return _shelf.logs.pop(chat_id, (None, 0))[0] if _shelf.logs else None


def _keep(log: ChatLog) -> None:
    if (logs := _shelf.logs) is None:
        return
    logs.pop(log.chat.pk, None)
    if log.ended:
        return
    log.slim()
    logs[log.chat.pk] = log, (now := time.monotonic())
    while len(logs) > _MOST_LOGS or next(iter(logs.values()))[1] < now - _UNUSED_SECONDS:
        logs.popitem(last=False)
