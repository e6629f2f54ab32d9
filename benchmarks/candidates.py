"""From a worker's message to the wizard's candidates: `python -m benchmarks.candidates`.

Starts `negolab serve` on an empty SQLite home, and plays the `sogo` preset's wizard arm over real
sockets on loopback, with a stubborn simulated worker. The clock stops when the console has both
the wordings and its claim on the turn, which is when it draws them. Exits non-zero if the 95th
percentile misses the target, over all games or in the sixth.
"""

import argparse
import itertools
import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any

import django
import psutil
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

from agents.games import game_of
from agents.policies.division.simulated import DivisionWorker
from agents.wording.sloppy import SloppyRealiser
from benchmarks.serving import serving

TARGET_MS = 100
_WAIT_SECONDS = 60
_keys = map(str, itertools.count())


def until(line: ClientConnection, wanted: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
    while True:
        message: dict[str, Any] = json.loads(line.recv(_WAIT_SECONDS))
        if message["type"] == "refused":
            sys.exit(message["reason"])
        if message["type"] == "ping":
            line.send('{"type": "pong"}')
        elif wanted(message):
            return message


def post(line: ClientConnection, **message: Any) -> str:
    line.send(json.dumps(message | {"key": (key := next(_keys))}))
    return key


def take_turn(console: ClientConnection, chat_id: int, done: int) -> dict[str, Any]:
    """As the console's script does: see the turn in the list, ask for it, and get the chat."""

    def waits(message: dict[str, Any]) -> bool:
        steps = (chat["step"] for chat in message.get("chats", ()) if chat["id"] == chat_id)
        return any(step and step["id"] > done for step in steps)

    until(console, waits)
    console.send(json.dumps({"type": "open", "chat": chat_id}))
    step: dict[str, Any] = until(console, lambda message: message.get("opened"))["chat"]["step"]
    return step


def play(
    console: ClientConnection, worker: ClientConnection, chat_id: int, web: psutil.Process
) -> Iterator[tuple[float, float]]:
    """For each of the worker's messages, the milliseconds of waiting and of the server's CPU."""
    from collection.live.log import ChatLog

    player, rng = DivisionWorker(opening=1, step=0.04), random.Random(chat_id)
    step = take_turn(console, chat_id, 0)
    while True:
        key = post(console, type="choose", step=step["id"], text=step["wordings"][0]["text"])
        until(console, lambda message: message.get("key") == key)  # noqa: B023
        # A person takes longer to answer than the server does to tell everyone.
        time.sleep(0.1)
        log = ChatLog.load(chat_id)
        game = game_of("division", log.game.scenario)
        move = player.move(game.view("a"), log.turns, rng)
        if move.event:
            key = post(worker, type="press", event=move.event, entry=move.entry)
            until(worker, lambda message: message.get("key") == key)  # noqa: B023
            if ChatLog.load(chat_id).ended:
                return
            step = take_turn(console, chat_id, step["id"])
            continue
        text = SloppyRealiser().wordings(game, log.turns, "a", move, rng)[0].text
        cpu, started = sum(web.cpu_times()[:2]), time.perf_counter()
        post(worker, type="say", text=text)
        step = take_turn(console, chat_id, step["id"])
        yield (time.perf_counter() - started) * 1000, (sum(web.cpu_times()[:2]) - cpu) * 1000


def measure(workers: int) -> dict[int, list[tuple[float, float]]]:
    from django.conf import settings
    from django.test import Client

    from collection.models import Stage
    from collection.studies import entry, lifecycle, progress, waiting
    from collection.studies.studyfile import preset
    from negolab.installation import set_up
    from negolab.models import Membership, Project, Role, User

    set_up()
    project, design = Project.objects.get(), preset("sogo")
    design = design.model_copy(update={"conditions": (design.condition("sogo"),)})
    lifecycle.launch(study := lifecycle.create_study(project, "sogo", design))
    wizard, client = User.objects.create_user("wizard"), Client()
    Membership.objects.create(project=project, user=wizard, role=Role.WIZARD)
    client.force_login(wizard)
    cookie = f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"

    times: dict[int, list[tuple[float, float]]] = {game: [] for game in range(1, design.games + 1)}
    with serving() as server:
        host, web = f"127.0.0.1:{server.port}", server.child("web")

        def line(path: str, **headers: str) -> ClientConnection:
            origin = Origin(f"http://{host}")
            return connect(
                f"ws://{host}{path}", origin=origin, additional_headers=headers, proxy=None
            )

        with line(f"/ws/console/{project.slug}/", Cookie=cookie) as console:
            console.send(json.dumps({"type": "duty", "on": True}))
            until(console, lambda message: message.get("wizards"))
            for _ in range(workers):
                entry.consent(participant := entry.enrol(study, None))
                progress.take_check(participant)
                for game in times:
                    waiting.admit(study)
                    seat = participant.seats.latest("pk")
                    # This process started the chat, so the server's sockets have had no notice.
                    console.send(json.dumps({"type": "duty", "on": True}))
                    with line(f"/ws/chat/{seat.token}/") as worker:
                        times[game] += play(console, worker, seat.chat_id, web)
                    progress.go_on(participant, Stage.BREAK)
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, choices=range(1, 21), default=5, metavar="N")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(NEGOLAB_HOME=home, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "negolab.settings"
        django.setup()
        times = measure(options.workers)
    met = True
    rows = {"all games": [*itertools.chain(*times.values())], "sixth game": times[6]}
    for name, row in rows.items():
        waits = sorted(wait for wait, _ in row)
        high = waits[min(len(waits) - 1, int(0.95 * len(waits)))]
        met &= high < TARGET_MS
        print(
            f"{name}: {len(waits)} messages, median {statistics.median(waits):.0f} ms, "
            f"95th percentile {high:.0f} ms, slowest {waits[-1]:.0f} ms; "
            f"server CPU {statistics.mean(cpu for _, cpu in row):.0f} ms a message"
        )
    print(f"within {TARGET_MS} ms: {'met' if met else 'MISSED'}")
    return not met


if __name__ == "__main__":
    sys.exit(main())
