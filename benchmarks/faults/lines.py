"""Connections that send again under the same key until they are answered, as the pages do."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.live.load import open_socket

Json = dict[str, Any]

_RETRY_SECONDS, _SILENCE_SECONDS = 0.3, 12


async def fetch(browser: httpx.AsyncClient, method: str, url: str, **rest: Any) -> httpx.Response:
    while True:
        try:
            # Any other error ends the run.
            if (page := await browser.request(method, url, **rest)).status_code != 503:
                return page.raise_for_status()
        except httpx.TransportError:
            pass
        await asyncio.sleep(_RETRY_SECONDS)


class Line:
    """`hello` is sent first on each new connection."""

    def __init__(self, port: int, path: str, cookie: str = "", hello: Json | None = None) -> None:
        self._address, self._hello = (port, path, cookie), hello
        self._socket: ClientConnection | None = None

    def drop(self) -> None:
        """As when a network vanishes: neither side says goodbye."""
        if self._socket is not None:
            self._socket.transport.abort()

    async def post(self, message: Json) -> bool:
        """Whether it was acknowledged, and not refused for good."""
        answer = await self.ask(message, lambda data: data.get("key") == message["key"])
        return bool(answer["type"] == "ack")

    async def ask(self, message: Json, answers: Callable[[Json], object]) -> Json:
        while True:
            try:
                if answer := await self._try(message, answers):
                    return answer
            except (OSError, WebSocketException):
                self.drop()
                self._socket = None
            await asyncio.sleep(_RETRY_SECONDS)

    async def _try(self, message: Json, answers: Callable[[Json], object]) -> Json | None:
        if self._socket is None:
            self._socket = await open_socket(*self._address)
            await self._socket.send(json.dumps(self._hello or {"type": "pong"}))
        await self._socket.send(json.dumps(message))
        async with asyncio.timeout(_SILENCE_SECONDS):
            while True:
                data: Json = json.loads(await self._socket.recv())
                if data["type"] == "ping":
                    await self._socket.send('{"type": "pong"}')
                elif data.get("retry"):
                    return None
                elif answers(data):
                    return data
