"""oTree's side: its production server on SQLite, with the app in `otree_site`."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

import httpx
import psutil
from websockets.asyncio.client import ClientConnection

from benchmarks.live.load import PATIENCE_SECONDS, open_socket
from benchmarks.services import free_port

_HERE = Path(__file__).resolve().parent


@contextmanager
def serving(environment: Path) -> Iterator[tuple[int, psutil.Process]]:
    port = free_port()
    variables = {name: value for name, value in os.environ.items() if not name.endswith("_URL")} | {
        "PATH": f"{environment.resolve() / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(_HERE.parent.parent),
        "OTREE_PRODUCTION": "1",
    }
    with tempfile.TemporaryDirectory() as folder:
        site = Path(shutil.copytree(_HERE / "otree_site", Path(folder, "site")))
        (site / "_static").mkdir()
        with (log := site / "log.txt").open("w") as output:
            server = subprocess.Popen(
                ["otree", "prodserver1of2", f"127.0.0.1:{port}"],
                cwd=site,
                env=variables,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            for _ in range(PATIENCE_SECONDS * 10):
                with suppress(httpx.HTTPError):
                    httpx.get(f"http://127.0.0.1:{port}/demo", trust_env=False)
                    break
                if server.poll() is not None:
                    raise RuntimeError(log.read_text())
                time.sleep(0.1)
            yield port, psutil.Process(server.pid)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()


class Chat:
    def __init__(self, worker: ClientConnection, wizard: ClientConnection) -> None:
        self._lines = worker, wizard

    async def turn(self, text: str) -> None:
        await self._lines[0].send(json.dumps({"text": text}))
        for line in self._lines:
            if '"reply"' not in (frame := await line.recv(decode=True)):
                raise RuntimeError(frame)

    async def close(self) -> None:
        await asyncio.gather(*(line.close() for line in self._lines))


async def chats(port: int, agent: str, count: int) -> list[Chat]:
    """A session of pairs, in which the first of each is the worker and the second the wizard."""
    site = f"http://127.0.0.1:{port}"
    async with httpx.AsyncClient(base_url=site, trust_env=False, timeout=120) as browser:
        wanted = {"session_config_name": agent, "num_participants": 2 * count}
        code = (await browser.post("/api/sessions", json=wanted)).raise_for_status().json()["code"]
        session = await browser.post(f"/api/get_session/{code}", json={})
        lines = []
        for person in session.raise_for_status().json()["participants"]:
            await browser.get(f"/InitializeParticipant/{person['code']}")
            query = {"participant_code": person["code"], "session_code": code}
            query |= {"page_name": "Talk", "page_index": 1}
            lines.append(await open_socket(port, f"/live?{urlencode(query)}"))
    return list(map(Chat, lines[::2], lines[1::2]))
