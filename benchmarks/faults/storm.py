"""Breaks one thing after another while the crowd works."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import psutil

from benchmarks.faults import records
from benchmarks.faults.people import Crowd
from benchmarks.services import Service
from benchmarks.serving import Server

_WORKERS, _CALM_SECONDS = 8, 180


async def weather(
    servers: Sequence[Server], services: Mapping[str, Service], kills: int, seed: int
) -> dict[str, Any]:
    """Workers use the first server and the wizard the last. Each kind of fault has its turn."""
    project, cookies, values = await asyncio.to_thread(records.prepare)
    crowd, rng = Crowd(project), random.Random(seed)
    people = [
        crowd.worker(servers[0].port, f"w{n}", random.Random(seed + n)) for n in range(_WORKERS)
    ]
    for name, server in (("ann", servers[0]), ("bo", servers[-1])):
        people.append(crowd.annotator(server.port, cookies[name], name, values))
    faults: dict[str, Callable[[], None]] = {
        "web": lambda: _kill(rng.choice(servers), "web"),
        "worker": lambda: _kill(servers[0], "worker"),
        **{name: partial(_restart, service) for name, service in services.items()},
    }
    done = Counter[str]()
    async with asyncio.TaskGroup() as group:
        working = [group.create_task(person) for person in people]
        wizard = group.create_task(crowd.wizard(servers[-1].port, cookies["wizard"]))
        while done.total() < kills:
            for name in rng.sample([*faults], len(faults))[: kills - done.total()]:
                await _back_at_work(crowd)
                await asyncio.to_thread(records.keep_jobs_going)
                await asyncio.sleep(rng.uniform(0.2, 2))
                for line in rng.sample(crowd.lines, len(crowd.lines) // 4):
                    line.drop()
                await asyncio.to_thread(faults[name])
                done[name] += 1
        await _back_at_work(crowd)
        crowd.leaving = True
        async with asyncio.timeout(_CALM_SECONDS):
            await asyncio.gather(*working)
            wizard.cancel()
            while await asyncio.to_thread(records.jobs_under_way):
                await asyncio.sleep(0.5)
    return {"kills": dict(done)} | await asyncio.to_thread(records.audit, crowd)


async def _back_at_work(crowd: Crowd) -> None:
    """So that each fault meets a server that is busy, and not one that is still starting."""
    messages, readings, answers = len(crowd.messages), len(crowd.readings), len(crowd.answers)
    async with asyncio.timeout(_CALM_SECONDS):
        while not (
            len(crowd.messages) > messages
            and len(crowd.readings) > readings
            and len(crowd.answers) > answers
        ):
            await asyncio.sleep(0.1)


def _kill(server: Server, name: str) -> None:
    child = server.child(name)
    child.kill()
    with suppress(psutil.Error):
        child.wait(10)


def _restart(service: Service) -> None:
    service.stop(crash=True)
    service.start()
