"""Simulated workers who come all at once over HTTP and WebSocket, as browsers do."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import httpx

from agents.errors import InputError
from collection.models import Stage
from collection.simulation.line import Backoff, GaveUp, Line, Traffic
from collection.simulation.player import WRITTEN_ANSWER, Crowd, Player
from collection.simulation.screen import Screen
from collection.studies.design import Design

_BEAT_SECONDS = 1.0
_PAGE_SECONDS = 60
_PROBE_SECONDS = 5
_STRANDED_BEATS = 4
_MOST_REPEATS = 5


@dataclass
class Visit:
    """One run. `beats` holds, for each worker still inside, how long they have waited in vain."""

    link: httpx.URL
    design: Design
    crowd: Crowd
    traffic: Traffic = field(default_factory=Traffic)
    failures: Counter[str] = field(default_factory=Counter)
    beats: dict[int, int] = field(default_factory=dict)

    @property
    def stranded(self) -> bool:
        """Whether all who are left wait for partners who cannot come."""
        pairs = any(condition.people > 1 for condition in self.design.conditions)
        return pairs and min(self.beats.values()) >= _STRANDED_BEATS


def site_at(url: str) -> httpx.URL:
    """The address of the site, once it answers. Any path is dropped."""
    try:
        site = httpx.URL(url.strip())
    except httpx.InvalidURL:
        site = httpx.URL()
    if site.scheme not in ("http", "https") or not site.host or (site.port or 0) > 65535:
        raise InputError(f"--url: “{url}” is not an address such as http://127.0.0.1:8000.")
    give_up_at = time.monotonic() + _PROBE_SECONDS
    while True:
        try:
            answer = httpx.get(site.join("/healthz"), verify=Traffic().tls, trust_env=False)
        except httpx.HTTPError as error:
            cause = str(error) or type(error).__name__
        else:
            if answer.is_success:
                return site
            cause = f"/healthz answered {answer.status_code}"
        if time.monotonic() > give_up_at:
            raise InputError(f"--url: no negolab answers at {url} ({cause}). Run `negolab serve`.")
        time.sleep(0.25)


async def run_over_http(visit: Visit, seconds: float, on_done: Callable[[], None]) -> None:
    together = asyncio.Barrier(visit.crowd.size)

    async def one(number: int) -> None:
        try:
            async with (
                asyncio.timeout(seconds),
                httpx.AsyncClient(
                    verify=visit.traffic.tls,
                    trust_env=False,
                    follow_redirects=True,
                    timeout=_PAGE_SECONDS,
                ) as client,
            ):
                await together.wait()
                await _Browser(visit, number, client).walk()
        except GaveUp as error:
            visit.failures[str(error)] += 1
        except TimeoutError:
            visit.failures[f"The pilot's time limit of {seconds:g} seconds ran out."] += 1
        del visit.beats[number]
        on_done()

    visit.beats = dict.fromkeys(range(visit.crowd.size), 0)
    await asyncio.gather(*map(one, range(visit.crowd.size)))


class _Browser:
    def __init__(self, visit: Visit, number: int, client: httpx.AsyncClient) -> None:
        self.visit, self.number, self.client = visit, number, client
        self.rng = visit.crowd.rng(number)
        self.backoff = Backoff(visit.traffic, random.Random(self.rng.random()))

    async def walk(self) -> None:
        page = await self._fetch(self.visit.link)
        home, forms = page.url, Counter[str]()
        while (screen := Screen(page.text)).data.get("stage") != Stage.DONE:
            if "socket" in screen.data:
                player = Player(self.visit.crowd, self.rng)
                await Line(home, screen.data["socket"], player, self.backoff).play()
                forms.clear()
                page = await self._fetch(home)
            elif "heartbeat" in screen.data:
                await self._wait(home, screen.data["heartbeat"])
                page = await self._fetch(home)
            else:
                forms[str(screen.hidden)] += 1
                if not screen.hidden or forms[str(screen.hidden)] > _MOST_REPEATS:
                    raise GaveUp(f"The {screen.data.get('stage', 'first')} page led nowhere.")
                page = await self._fetch(home, screen.hidden | self._answers(screen))

    def _answers(self, screen: Screen) -> dict[str, str]:
        if screen.data["stage"] == Stage.CONSENT:
            return {"consent": "yes"}
        if screen.data["stage"] == Stage.INSTRUCTIONS:
            right = (question.answer for question in self.visit.design.check)
            return dict(zip(screen.choices, right, strict=True))
        chosen = {name: self.rng.choice(values) for name, values in screen.choices.items()}
        return chosen | dict.fromkeys(screen.boxes, WRITTEN_ANSWER)

    async def _wait(self, home: httpx.URL, heartbeat: str) -> None:
        beats = self.visit.beats
        while (await self._fetch(home.join(heartbeat), {})).json()["stage"] == Stage.WAITING:
            beats[self.number] += 1
            if self.visit.stranded:
                await self._fetch(home.join("leave/"), {})
                break
            await asyncio.sleep(_BEAT_SECONDS)
        beats[self.number] = 0

    async def _fetch(self, url: httpx.URL, form: Mapping[str, str] | None = None) -> httpx.Response:
        """Every form may be sent twice, because a page ignores the form of an earlier stage."""
        while True:
            try:
                page = await self.client.request("GET" if form is None else "POST", url, data=form)
            except httpx.HTTPError as error:
                await self.backoff.wait(type(error).__name__)
                continue
            if page.is_server_error:
                await self.backoff.wait(f"status {page.status_code}")
            elif page.is_client_error:
                raise GaveUp(
                    f"The server refused a worker with status {page.status_code}. It has to run "
                    "on the same NEGOLAB_HOME and database as this command."
                )
            else:
                self.backoff.failures = 0
                return page
