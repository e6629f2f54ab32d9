"""Calls from the database's thread to the event loop. Those made together wake it once."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Call = Callable[[], object]


class _Held(threading.local):
    calls: dict[asyncio.AbstractEventLoop, list[Call]] | None = None


_held = _Held()


def call_on(loop: asyncio.AbstractEventLoop, call: Call) -> None:
    if _held.calls is None:
        loop.call_soon_threadsafe(call)
    else:
        _held.calls.setdefault(loop, []).append(call)


@contextmanager
def together() -> Iterator[None]:
    calls: dict[asyncio.AbstractEventLoop, list[Call]] = {}
    _held.calls = calls
    try:
        yield
    finally:
        _held.calls = None
        for loop, own in calls.items():
            if not loop.is_closed():
                loop.call_soon_threadsafe(_schedule, loop, own)


def _schedule(loop: asyncio.AbstractEventLoop, calls: list[Call]) -> None:
    for call in calls:
        loop.call_soon(call)
