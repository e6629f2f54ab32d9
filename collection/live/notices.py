"""Tells sockets that something changed. A notice may be lost; heartbeats then catch up."""

import asyncio
import logging
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

_server_loop: asyncio.AbstractEventLoop | None = None


def seat_group(seat_id: int) -> str:
    return f"seat.{seat_id}"


def chat_group(chat_id: int) -> str:
    return f"chat.{chat_id}"


def console_group(project_id: int) -> str:
    return f"console.{project_id}"


def use_running_loop() -> None:
    """In a web process, hand notices to its event loop so that no writer waits for delivery."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()


def after_commit(group: str, handler: str, **fields: Any) -> None:
    """Call the method `handler` of each socket in the group, once the transaction is safe."""
    transaction.on_commit(partial(_publish, group, {"type": handler, **fields}))


def _publish(group: str, notice: dict[str, Any]) -> None:
    if _server_loop is not None and _server_loop.is_running():
        asyncio.run_coroutine_threadsafe(send(group, notice), _server_loop)
    else:
        async_to_sync(send)(group, notice)


async def send(group: str, notice: dict[str, Any]) -> None:
    try:
        await get_channel_layer().group_send(group, notice)
    except Exception:
        logger.warning("A notice was not delivered", exc_info=True)
