"""A simulated worker's socket. Like static/js/line.js, it reconnects and resends under one key."""

import asyncio
import json
import random
import ssl
import time
from dataclasses import dataclass, field

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Origin

from collection.live.socket import GONE
from collection.simulation.player import RETRY_SECONDS, Json, Player

SILENCE_SECONDS = 12
OUTAGE_SECONDS = 90


class GaveUp(Exception):
    """A worker cannot go on. The message says why."""


@dataclass
class Traffic:
    """What the workers of a run share. `replies` are the seconds until the agent answered."""

    tls: ssl.SSLContext = field(default_factory=ssl.create_default_context)
    retries: int = 0
    replies: list[float] = field(default_factory=list)


class Backoff:
    """Waits longer after each failure in a row, and gives up on a long outage."""

    def __init__(self, traffic: Traffic, rng: random.Random) -> None:
        self.traffic, self.rng = traffic, rng
        self.failures, self.since = 0, 0.0

    async def wait(self, cause: str) -> None:
        if not self.failures:
            self.since = time.monotonic()
        if time.monotonic() - self.since >= OUTAGE_SECONDS:
            raise GaveUp(f"The server failed for {OUTAGE_SECONDS} seconds ({cause}).")
        await asyncio.sleep(min(4, 0.25 * 2**self.failures) * (0.5 + self.rng.random()))
        self.failures += 1
        self.traffic.retries += 1


class Line:
    def __init__(self, page: httpx.URL, path: str, player: Player, backoff: Backoff) -> None:
        self.secure = page.scheme == "https"
        self.origin = Origin(f"{page.scheme}://{page.netloc.decode()}")
        self.url = f"ws{self.origin.removeprefix('http')}{path}"
        self.player, self.backoff = player, backoff
        self._sent_at: float | None = None

    async def play(self) -> None:
        """Until the game ends, or the server says that it is gone."""
        while not self.player.ended:
            try:
                async with connect(
                    self.url,
                    origin=self.origin,
                    ssl=self.backoff.traffic.tls if self.secure else None,
                    proxy=None,
                    open_timeout=SILENCE_SECONDS,
                    close_timeout=1,
                    ping_interval=None,
                    max_size=None,
                ) as socket:
                    await self._converse(socket)
            except (OSError, WebSocketException) as error:
                if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == GONE:
                    return
                await self.backoff.wait(f"its socket: {type(error).__name__}")

    async def _converse(self, socket: ClientConnection) -> None:
        player, ready_at = self.player, None
        await self._sync(socket)
        await self._resend(socket)
        while not player.ended:
            now = time.monotonic()
            if not player.due:
                ready_at = None
            elif ready_at is None:
                ready_at = now + (RETRY_SECONDS if player.refusals else player.crowd.pace)
            if ready_at is not None and ready_at <= now:
                self._sent_at = now
                await socket.send(json.dumps(player.decide()))
                continue
            wait = SILENCE_SECONDS if ready_at is None else ready_at - now
            try:
                async with asyncio.timeout(min(wait, SILENCE_SECONDS)):
                    frame = await socket.recv()
            except TimeoutError:
                if wait >= SILENCE_SECONDS:
                    raise
            else:
                self.backoff.failures = 0
                await self._receive(socket, json.loads(frame))

    async def _receive(self, socket: ClientConnection, data: Json) -> None:
        player = self.player
        match data["type"]:
            case "state":
                if not player.see(data):
                    await self._sync(socket)
                elif self._sent_at is not None and player.due and not data["offer_buttons"]:
                    self.backoff.traffic.replies.append(time.monotonic() - self._sent_at)
                    self._sent_at = None
            case "ping":
                await socket.send(json.dumps({"type": "pong"}))
                if data["count"] != player.count or data["ended"] or player.state is None:
                    await self._sync(socket)
                await self._resend(socket)
            case "refused" if not data.get("retry"):
                if player.pending and player.pending["key"] == data["key"]:
                    player.refused()
                    self._sent_at = None
                await self._sync(socket)

    async def _sync(self, socket: ClientConnection) -> None:
        await socket.send(json.dumps({"type": "sync", "since": self.player.count}))

    async def _resend(self, socket: ClientConnection) -> None:
        if self.player.pending:
            await socket.send(json.dumps(self.player.pending))
