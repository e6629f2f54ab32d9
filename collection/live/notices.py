"""Tells sockets that something changed. A notice may be lost; heartbeats then catch up.

This process's listeners are called directly, since a channel layer would keep a queue and a task
for each socket. Other processes hear through the `exchange`.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction

from collection.live import exchange, wakeups

Listener = Callable[[dict[str, Any]], None]

_server_loop: asyncio.AbstractEventLoop | None = None
_listeners: dict[str, set[Listener]] = {}


def seat_group(seat_id: int) -> str:
    return f"seat.{seat_id}"


def chat_group(chat_id: int) -> str:
    return f"chat.{chat_id}"


def console_group(project_id: int) -> str:
    return f"console.{project_id}"


async def pass_on_forever() -> None:
    """Makes this a web process, in which no writer waits for a delivery."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()
    await exchange.run(_listeners.keys(), _hear)


async def listen(group: str, listener: Listener) -> None:
    _listeners.setdefault(group, set()).add(listener)
    await exchange.subscribe(group)


def stop_listening(group: str, listener: Listener) -> None:
    _listeners.get(group, set()).discard(listener)
    if not _listeners.get(group):
        _listeners.pop(group, None)


def is_heard_here(group: str) -> bool:
    return group in _listeners


def send(group: str, notice: dict[str, Any], here: dict[str, Any] | None = None) -> None:
    """On the web process's event loop. This process's listeners get `here` instead, if given."""
    _hear(group, here or notice)
    exchange.publish(group, notice)


def after_commit(group: str, **notice: Any) -> None:
    transaction.on_commit(partial(hand_over, group, notice))


def hand_over(group: str, notice: dict[str, Any], here: dict[str, Any] | None = None) -> None:
    if _server_loop is not None and _server_loop.is_running():
        wakeups.call_on(_server_loop, partial(send, group, notice, here))
    else:
        exchange.publish_and_wait(group, notice)


def _hear(group: str, notice: dict[str, Any]) -> None:
    for listener in _listeners.get(group, ()):
        listener(notice)
