"""Carries notices between processes, on the Redis channel layer. Without one it does nothing.

A process has one channel, in the groups of all its sockets. No chat waits for Redis: while it is
away, sockets still connect, and they catch up at their heartbeats.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Set
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 1.0
_MOST_UNSENT = 10_000

_channel = ""
_subscribed: set[str] = set()
_unsent: asyncio.Queue[tuple[str, dict[str, Any]]] = asyncio.Queue(_MOST_UNSENT)
_warned_at = float("-inf")


async def run(wanted: Set[str], hear: Callable[[str, dict[str, Any]], None]) -> None:
    """`wanted` is a live view of the groups that have listeners here."""
    global _channel
    if (layer := get_channel_layer()) is None:
        return
    while not _channel:
        try:
            _channel = await layer.new_channel()
        except Exception as error:
            _warn(error)
            await asyncio.sleep(_PATIENCE_SECONDS)
    await asyncio.gather(_receive(layer, hear), _send(layer), _tidy(layer, wanted))


async def subscribe(group: str) -> None:
    if _channel and group not in _subscribed:
        try:
            adding = get_channel_layer().group_add(group, _channel)
            await asyncio.wait_for(adding, _PATIENCE_SECONDS)
            _subscribed.add(group)
        except Exception as error:
            _warn(error)


def publish(group: str, notice: dict[str, Any]) -> None:
    if _channel:
        with suppress(asyncio.QueueFull):
            _unsent.put_nowait((group, notice))


def publish_and_wait(group: str, notice: dict[str, Any]) -> None:
    """For a command or a job, which has no event loop."""
    if (layer := get_channel_layer()) is not None:
        async_to_sync(_post)(layer, group, notice)


async def _post(layer: Any, group: str, notice: dict[str, Any]) -> bool:
    try:
        await layer.group_send(group, {"from": _channel, "group": group, "notice": notice})
    except Exception as error:
        _warn(error)
        return False
    return True


async def _send(layer: Any) -> None:
    while True:
        if not await _post(layer, *await _unsent.get()):
            # They would arrive after the heartbeats' newer state.
            while not _unsent.empty():
                _unsent.get_nowait()


async def _receive(layer: Any, hear: Callable[[str, dict[str, Any]], None]) -> None:
    while True:
        message = await layer.receive(_channel)
        if message["from"] != _channel:
            hear(message["group"], message["notice"])


async def _tidy(layer: Any, wanted: Set[str]) -> None:
    """Join the groups that could not be joined at once, and leave those that nobody wants."""
    while True:
        await asyncio.sleep(_PATIENCE_SECONDS)
        for group in wanted - _subscribed:
            await subscribe(group)
        for group in _subscribed - set(wanted):
            if group not in wanted:
                _subscribed.discard(group)
                try:
                    await layer.group_discard(group, _channel)
                except Exception as error:
                    _warn(error)


def _warn(error: Exception) -> None:
    global _warned_at
    if time.monotonic() - _warned_at > 10:
        _warned_at = time.monotonic()
        logger.warning("Redis is out of reach (%s)", type(error).__name__)
