"""Simulated workers, wizards and annotators. Each writes down what the server acknowledged."""

import asyncio
import itertools
import random
from dataclasses import dataclass, field

from benchmarks.faults.lines import Json, Line, fetch
from benchmarks.live.load import open_browser, texts
from collection.simulation.screen import Screen

STUDY = QUEUE = "storm"
_MESSAGES, _PAGE_SECONDS = 5, 20
# Django takes any token of this length that the cookie repeats.
_CSRF = "t" * 32


@dataclass
class Crowd:
    """They start new work until `leaving` is set, and then finish what they have."""

    project: str
    leaving: bool = False
    lines: list[Line] = field(default_factory=list)
    messages: dict[str, str] = field(default_factory=dict)
    readings: dict[int, str] = field(default_factory=dict)
    answers: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)

    async def worker(self, port: int, name: str, rng: random.Random) -> None:
        keys = (f"{name}-{number}" for number in itertools.count())
        while not self.leaving:
            self.lines.append(line := Line(port, await _take_seat(port)))
            for key in itertools.islice(keys, _MESSAGES):
                if await line.post(
                    {"type": "say", "key": key, "text": (text := rng.choice(texts()))}
                ):
                    self.messages[key] = text
                else:
                    self.refused.append(key)
                while (await line.ask({"type": "sync"}, _is_state))["typing"]:
                    await asyncio.sleep(0.3)
            if await line.post({"type": "press", "key": (key := next(keys)), "event": "walk_away"}):
                self.messages[key] = ""
            line.drop()
            self.lines.remove(line)

    async def wizard(self, port: int, cookie: str) -> None:
        """Until it is cancelled."""
        duty = {"type": "duty", "on": True, "capacity": 20}
        self.lines.append(line := Line(port, f"/ws/console/{self.project}/", cookie, duty))
        for number in itertools.count():
            chat = (await line.ask({"type": "open"}, lambda data: data.get("opened")))["chat"]
            if step := chat and chat["step"]:
                decision = {"type": "interpret", "step": step["id"], "key": f"reading-{number}"}
                if await line.post(decision | {"acts": step["reading"]["acts"]}):
                    self.readings[step["id"]] = decision["key"]
            await asyncio.sleep(0.1)

    async def annotator(self, port: int, cookie: str, name: str, values: list[str]) -> None:
        url, rng = f"/p/{self.project}/queues/{QUEUE}/work/sync/", random.Random(name)
        keys = (f"{name}-{number}" for number in itertools.count())
        headers = {"Cookie": f"{cookie}; csrftoken={_CSRF}", "X-CSRFToken": _CSRF}
        async with open_browser(port, headers, _PAGE_SECONDS) as browser:

            async def sync(*actions: Json) -> Json:
                page = await fetch(browser, "POST", url, json={"actions": actions})
                self.refused += page.json()["refused"]
                return dict(page.json())

            while not self.leaving and (sheets := (await sync())["sheets"]):
                lease = sheets[0]["token"]
                for slot in sheets[0]["asks"]:
                    answer = {"kind": "answer", "slot": slot, "value": [rng.choice(values)]}
                    await sync(answer | {"key": (key := next(keys)), "lease": lease})
                    self.answers.append(key)
                    await asyncio.sleep(0.4)
                await sync({"key": next(keys), "lease": lease, "kind": "finish"})


def _is_state(data: Json) -> bool:
    return bool(data["type"] == "state")


async def _take_seat(port: int) -> str:
    """From the study's link to the address of a chat's socket."""
    async with open_browser(port, seconds=_PAGE_SECONDS) as browser:
        page = await fetch(browser, "GET", f"/s/{STUDY}/")
        while "socket" not in (screen := Screen(page.text)).data:
            if "heartbeat" in screen.data:
                await fetch(browser, "POST", screen.data["heartbeat"])
                await asyncio.sleep(0.3)
                page = await fetch(browser, "GET", str(page.url))
            else:
                form = screen.hidden | {"consent": "yes"}
                page = await fetch(browser, "POST", str(page.url), data=form)
    return screen.data["socket"]
