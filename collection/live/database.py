"""The thread on which sockets do their database work."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.db import Error, connection, transaction

from collection.live import kept, wakeups

P = ParamSpec("P")
T = TypeVar("T")

_MOST_IN_A_COMMIT = 32
_LOOP_WAITS_SECONDS = 0.1

# One thread that keeps its connection: SQLite has one writer anyway, and Channels' own wrapper
# would reconnect for every message.
_thread = ThreadPoolExecutor(1, thread_name_prefix="live", initializer=kept.enable)
_Write = tuple[Callable[[], Any], asyncio.Future[Any]]
_waiting: deque[_Write] = deque()


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.wrap_future(_thread.submit(_alone, partial(work, *args, **kwargs)))


async def in_commit(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For a write that is atomic and safe to repeat. Those that wait together share a disk sync.

    It returns once the write is on the disk.
    """
    done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _waiting.append((partial(work, *args, **kwargs), done))
    if len(_waiting) == 1:
        done.get_loop().call_soon(_hand_over)
    return await done


def _hand_over() -> None:
    """The loop waits a moment for the commit. If both threads ran, they would spend more on passing
    the interpreter to and fro, at each statement and each send, than they gained."""
    batch = [_waiting.popleft() for _ in range(min(len(_waiting), _MOST_IN_A_COMMIT))]
    if _waiting:
        asyncio.get_running_loop().call_soon(_hand_over)
    wait([_thread.submit(_commit, batch)], _LOOP_WAITS_SECONDS)


def _alone(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        connection.close()
        raise


def _commit(batch: list[_Write]) -> None:
    # On PostgreSQL, two processes that each held several chats could deadlock.
    if len(batch) > 1 and connection.vendor == "sqlite":
        try:
            with wakeups.together():
                with transaction.atomic():
                    settles = [_attempt(work, done, passing=(Error,)) for work, done in batch]
                    if transaction.get_rollback():
                        raise Error("One of the writes failed without a savepoint of its own.")
                for settle in settles:
                    settle()
            return
        except Exception:
            # The database may have undone them all, so each is tried again and fails by itself.
            connection.close()
    for work, done in batch:
        with wakeups.together():
            _attempt(partial(_alone, work), done)()


def _attempt(
    work: Callable[[], T], done: asyncio.Future[T], passing: tuple[type[Exception], ...] = ()
) -> Callable[[], None]:
    """Do the work now, and give back the call that tells its caller how it went."""
    try:
        tell = partial(done.set_result, work())
    except passing:
        raise
    except Exception as error:
        tell = partial(done.set_exception, error)
    return partial(wakeups.call_on, done.get_loop(), lambda: done.cancelled() or tell())
