"""The web process's end of the model process, which it starts on first use and after a crash."""

import asyncio
import contextlib
import itertools
import json
import logging
import socket
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from negolab import processes

logger = logging.getLogger(__name__)

# A process that is this far past a deadline, and is loading no model, is taken to hang.
HANG_SECONDS = 30
_LONGEST_LINE = 2**24


class ModelError(Exception):
    """The model could not answer, and asking again would not help."""


class ModelLink:
    def __init__(self) -> None:
        self._ids = itertools.count()
        self._waiting: dict[int, asyncio.Future[dict[str, Any] | None]] = {}
        self._orders: asyncio.Queue[bytes] = asyncio.Queue()
        self._loading = 0
        self._life: asyncio.Task[None] | None = None

    @property
    def running(self) -> bool:
        return self._life is not None

    async def ask(
        self, folder: Path, request: Mapping[str, Any] | None, deadline: float
    ) -> dict[str, Any] | None:
        """The answer, or None if the process died or was too late. No request only loads it."""
        if self._life is None:
            self._life = asyncio.create_task(self._live())
        number = next(self._ids)
        order = {"id": number, "folder": str(folder), "request": request, "deadline": deadline}
        self._orders.put_nowait(json.dumps(order).encode() + b"\n")
        answer = self._waiting[number] = asyncio.Future[dict[str, Any] | None]()
        self._loading += request is None
        try:
            return await asyncio.wait_for(answer, max(0, deadline - time.time()) + HANG_SECONDS)
        except TimeoutError:
            if request is None or not self._loading:
                logger.error("The model process does not answer, and is being replaced")
                self.stop()
            return None
        finally:
            del self._waiting[number]
            self._loading -= request is None

    def stop(self) -> None:
        if self._life is not None:
            self._life.cancel()

    async def _live(self) -> None:
        ours, theirs = socket.socketpair()
        child = None
        try:
            with theirs:
                handed = theirs.fileno()
                child = processes.start(
                    "negolab.server.model_process", str(handed), pass_fds=[handed]
                )
            reader, writer = await asyncio.open_connection(sock=ours, limit=_LONGEST_LINE)
            sending = asyncio.create_task(self._send(writer))
            try:
                while (line := await reader.readline()).endswith(b"\n"):
                    self._deliver(json.loads(line))
            finally:
                sending.cancel()
                writer.close()
            logger.error("The model process ended; it starts again when it is needed")
        except (OSError, ValueError):
            logger.exception("The model process is out of reach")
        finally:
            self._life, self._orders = None, asyncio.Queue()
            for answer in self._waiting.values():
                if not answer.done():
                    answer.set_result(None)
            if child is not None:
                await asyncio.to_thread(processes.stop, child, 0)

    async def _send(self, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(OSError):
            while True:
                writer.write(await self._orders.get())
                await writer.drain()

    def _deliver(self, reply: dict[str, Any]) -> None:
        answer = self._waiting.get(reply["id"])
        if answer is None or answer.done():
            return
        if "error" in reply:
            answer.set_exception(ModelError(reply["error"]))
        else:
            answer.set_result(reply["answer"])
