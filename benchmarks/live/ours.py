"""negolab's side: workers come in by the study's link, and wizards by the sign-in page."""

import asyncio
import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass, field

import psutil
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.live.load import open_browser, open_socket
from collection.models import Seat
from collection.simulation.screen import Screen
from collection.studies import lifecycle
from collection.studies.mistakes import parse_design
from negolab.installation import set_up
from negolab.models import Membership, Project, Role, User

_STUDY = "crowd"
_PASSWORD = "a password for this run"
_WIZARDS, _ARRIVING = 10, 2


def prepare(*, constant: bool) -> str:
    """A running study and the staff. Returns the project's slug."""
    set_up()
    project = Project.objects.get()
    limits = {"turns": 1000, "idle_seconds": 3600, "away_seconds": 3600, "game_seconds": 3600}
    agent = {"name": "constant"} if constant else {"solicit": True, "rephrase": True}
    chat = {"agent": agent, "limits": limits}
    condition = {"name": "only", "role": "employer", "quota": 10_000, "chat": chat}
    texts = dict.fromkeys(("title", "consent", "instructions", "debrief"), "A benchmark")
    design = parse_design(texts | {"conditions": [condition]})
    lifecycle.launch(lifecycle.create_study(project, _STUDY, design))
    for number in range(_WIZARDS):
        user = User.objects.create_user(f"staff{number}", password=_PASSWORD)
        role = Role.WIZARD if number else Role.RESEARCHER
        Membership.objects.create(project=project, user=user, role=role)
    return project.slug


class Chat:
    def __init__(self, worker: ClientConnection, wizard: ClientConnection) -> None:
        self._lines, self._keys = (worker, wizard), itertools.count()
        self._replies: list[asyncio.Queue[str]] = [asyncio.Queue(), asyncio.Queue()]
        self._readers = [
            asyncio.create_task(self._read(line, kind, replies))
            for line, kind, replies in zip(
                self._lines, ("state", "chat"), self._replies, strict=True
            )
        ]

    async def ask(self, of_worker: object, of_wizard: object = None) -> None:
        for line, message in zip(self._lines, (of_worker, of_wizard), strict=True):
            if message:
                await line.send(json.dumps(message))
        for replies in self._replies:
            if (reply := await replies.get()).startswith('{"type": "refused"'):
                raise RuntimeError(reply)

    async def turn(self, text: str) -> None:
        await self.ask({"type": "say", "key": str(next(self._keys)), "text": text})

    async def close(self) -> None:
        await asyncio.gather(*(line.close() for line in self._lines), *self._readers)

    @staticmethod
    async def _read(line: ClientConnection, kind: str, replies: asyncio.Queue[str]) -> None:
        """Frames are told apart by their start, since parsing them would take the server's CPU."""
        wanted = (f'{{"type": "{kind}"', '{"type": "refused"')
        try:
            while True:
                frame = await line.recv(decode=True)
                if frame.startswith(wanted):
                    replies.put_nowait(frame)
                elif frame.startswith('{"type": "ping"'):
                    await line.send('{"type": "pong"}')
        except ConnectionClosed:
            pass


@dataclass
class Site:
    port: int
    web: psutil.Process
    project: str
    cookies: list[str] = field(default_factory=list)

    async def sign_in(self) -> None:
        for number in range(_WIZARDS):
            async with open_browser(self.port) as browser:
                await browser.get("/sign-in/")
                form = {"username": f"staff{number}", "password": _PASSWORD}
                form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
                await browser.post("/sign-in/", data=form)
                self.cookies.append(f"sessionid={browser.cookies['sessionid']}")

    async def chats(self, count: int) -> list[Chat]:
        async def arrive(numbers: Iterator[int]) -> list[Chat]:
            return [await self._chat(number) for number in numbers]

        numbers = iter(range(count))
        groups = await asyncio.gather(*(arrive(numbers) for _ in range(_ARRIVING)))
        return [*itertools.chain(*groups)]

    async def _chat(self, number: int) -> Chat:
        async with open_browser(self.port) as browser:
            page = (await browser.get(f"/s/{_STUDY}/")).raise_for_status()
            while "socket" not in (screen := Screen(page.text)).data:
                if "heartbeat" in screen.data:
                    await browser.post(screen.data["heartbeat"])
                    page = await browser.get(page.url)
                else:
                    page = await browser.post(page.url, data=screen.hidden | {"consent": "yes"})
                page.raise_for_status()
        path = screen.data["socket"]
        seat = await Seat.objects.aget(token=path.split("/")[3])
        console = f"/ws/console/{self.project}/", self.cookies[number % _WIZARDS]
        chat = Chat(await open_socket(self.port, path), await open_socket(self.port, *console))
        await chat.ask({"type": "sync"}, {"type": "open", "chat": seat.chat_id})
        return chat

    async def watch_dashboard(self) -> None:
        """Until it is cancelled, at the pace of the page's own polls."""
        root = f"/p/{self.project}/studies/{_STUDY}/dashboard/"
        async with open_browser(self.port, {"Cookie": self.cookies[0]}) as browser:
            (await browser.get(root, follow_redirects=False)).raise_for_status()
            for second in itertools.count(1):
                await asyncio.sleep(1)
                for part, every in (("activity", 2), ("results", 5)):
                    if second % every == 0:
                        (await browser.get(f"{root}{part}/")).raise_for_status()
