"""Keeps the consoles' lists of chats fresh, with one query for all the consoles of a project."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from collection.live import notices
from collection.live.database import in_database
from collection.live.socket import HEARTBEAT_SECONDS
from collection.wizard.wizard_view import ChatList, chat_list

logger = logging.getLogger(__name__)

Show = Callable[[ChatList], Awaitable[None]]

# Many consoles get their lists a few at a time, so that the chats do not wait behind them.
_AT_ONCE, _PAUSE_SECONDS = 10, 0.04

_feeds: dict[int, "ListFeed"] = {}


class ListFeed:
    _latest: ChatList

    def __init__(self, project_id: int) -> None:
        self._project_id, self._group = project_id, notices.console_group(project_id)
        self._shows: dict[Show, None] = {}
        self._changed = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    @classmethod
    async def join(cls, project_id: int, show: Show) -> "ListFeed":
        feed = _feeds[project_id] = _feeds.get(project_id) or cls(project_id)
        feed._shows[show] = None
        await notices.listen(feed._group, feed._hear)
        return feed

    def leave(self, show: Show) -> None:
        del self._shows[show]
        if not self._shows:
            del _feeds[self._project_id]
            notices.stop_listening(self._group, self._hear)
            self._task.cancel()

    async def fresh(self) -> ChatList:
        self._latest = await in_database(chat_list, self._project_id)
        return self._latest

    def _hear(self, notice: dict[str, Any]) -> None:
        self._changed.set()

    async def _run(self) -> None:
        sent = None
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._changed.wait()
            self._changed.clear()
            try:
                # A waiting step is sent again, which mends a console that has missed something.
                if (chats := await self.fresh()) == sent and not chats.steps:
                    continue
                sent = chats
                for count, show in enumerate(list(self._shows), 1):
                    if show in self._shows:
                        await show(self._latest)
                    if count % _AT_ONCE == 0:
                        await asyncio.sleep(_PAUSE_SECONDS)
            except Exception:
                logger.exception("The consoles' list could not be sent")
