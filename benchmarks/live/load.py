"""Sends messages into chats on either product, and times the replies."""

import asyncio
import random
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from agents.games import new_game
from agents.policies import agent_of
from agents.policies.simulated import SimulatedWorker
from agents.selfplay import Player, play
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser

PATIENCE_SECONDS = 60


class Chat(Protocol):
    async def turn(self, text: str) -> None:
        """Returns once the worker's socket and the wizard's both have the reply."""

    async def close(self) -> None: ...


@dataclass(frozen=True)
class Timing:
    waits: list[float]
    seconds: float
    cpu_seconds: float

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    @property
    def median_ms(self) -> float:
        return 1000 * statistics.median(self.waits)

    @property
    def p95_ms(self) -> float:
        return 1000 * statistics.quantiles(self.waits, n=20)[-1]

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / len(self.waits)


@cache
def texts() -> list[str]:
    """What simulated employers wrote in 30 games."""
    game = new_game("job")
    players = {
        "employer": Player(SimulatedWorker(), SloppyRealiser()),
        "candidate": Player(agent_of(game, "candidate"), realiser_of()),
    }
    turns = (turn for seed in range(30) for turn in play(game, players, seed).turns)
    return [turn.text for turn in turns if turn.speaker == "employer" and turn.text]


def open_browser(
    port: int, headers: dict[str, str] | None = None, seconds: float = PATIENCE_SECONDS
) -> httpx.AsyncClient:
    return httpx.AsyncClient(
        base_url=f"http://127.0.0.1:{port}",
        headers=headers,
        follow_redirects=True,
        trust_env=False,
        verify=False,  # It is plain HTTP, and certificates take long to load.
        timeout=seconds,
    )


async def open_socket(port: int, path: str, cookie: str = "") -> ClientConnection:
    return await connect(
        f"ws://127.0.0.1:{port}{path}",
        origin=Origin(f"http://127.0.0.1:{port}"),
        additional_headers={"Cookie": cookie} if cookie else None,
        proxy=None,
        compression=None,
        ping_interval=None,
        open_timeout=PATIENCE_SECONDS,
    )


def cpu_seconds(server: psutil.Process) -> float:
    return float(sum(server.cpu_times()[:2]))


async def drive(
    chats: Sequence[Chat], server: psutil.Process, seconds: float, every: float = 0
) -> Timing:
    """Each chat sends `every` so many seconds from a random start, or as fast as it is answered.

    A wait counts from when the message was due, so a late server cannot slow the load unnoticed.
    """
    waits: list[float] = []
    texts()
    cpu, began = cpu_seconds(server), time.perf_counter()

    async def talk(number: int, chat: Chat) -> None:
        rng = random.Random(number)
        due = began + every * rng.random()
        while due < began + seconds:
            await asyncio.sleep(max(0, due - time.perf_counter()))
            await chat.turn(rng.choice(texts()))
            waits.append(time.perf_counter() - due)
            due = due + every if every else time.perf_counter()

    async with asyncio.timeout(seconds + PATIENCE_SECONDS):
        await asyncio.gather(*(talk(number, chat) for number, chat in enumerate(chats)))
    return Timing(waits, time.perf_counter() - began, cpu_seconds(server) - cpu)


async def one_by_one(chats: Sequence[Chat], server: psutil.Process, seed: int = 0) -> Timing:
    """One turn in each chat, with nothing else under way."""
    waits, said = [], random.Random(seed).choices(texts(), k=len(chats))
    cpu, began = cpu_seconds(server), time.perf_counter()
    for chat, text in zip(chats, said, strict=True):
        sent = time.perf_counter()
        await asyncio.wait_for(chat.turn(text), PATIENCE_SECONDS)
        waits.append(time.perf_counter() - sent)
    return Timing(waits, time.perf_counter() - began, cpu_seconds(server) - cpu)
