"""The agreement page over 100,000 stored labels: `python -m benchmarks.agreement`.

Five simulated annotators, three to a dialogue, answer under one scheme of each kind in an empty
SQLite home. The clock covers the whole request, with 1,000 resamples and every download. The first
request also loads SciPy and statsmodels. It exits non-zero if a page takes 5 s or more.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from typing import Any

import django
from django.db import transaction

TARGET_SECONDS = 5
TURNS, OVERLAP, PEOPLE = 10, 3, 5
PRESETS = ("trip-strategies", "turn-fluency", "sogo-strategies", "job-acts", "trip-persona")
TEXT = "We would like the lodge by the lake, with breakfast and no hot tub."
START = datetime(2026, 1, 5, tzinfo=UTC)


def any_answer(scheme: Any, rng: random.Random) -> Any:
    names = scheme.names
    match scheme.type:
        case "ordinal":
            return int(rng.choice(names))
        case "single":
            return [rng.choice(names)]
        case "set":
            return sorted(rng.sample(names, rng.randint(0, 3)))
        case "spans":
            words = rng.sample(("lodge", "lake", "breakfast", "hot tub"), rng.randint(0, 2))
            places = sorted((TEXT.index(word), word) for word in words)
            return [
                {"start": at, "end": at + len(word), "text": word, "label": rng.choice(names)}
                for at, word in places
            ]
    return [
        {"intent": intent, "issue": f"Issue {rng.randrange(6)}", "value": rng.randrange(3)}
        for intent in rng.sample(names[:4], rng.randint(1, 2))
    ]


def fill(queue: Any, people: list[Any], rng: random.Random) -> int:
    """Each answer is the turn's true one four times in five."""
    from annotation.models import Action, Lease
    from annotation.queues.slots import slot_of

    scheme, actions = queue.schemes[0], []
    for item in queue.items.select_related("dialogue").prefetch_related("dialogue__turns"):
        truth = {turn: any_answer(scheme, rng) for turn in item.dialogue.turns.all()}
        when = START + timedelta(minutes=item.position)
        leases = Lease.objects.bulk_create(
            Lease(item=item, queue=queue, user=user, number=0, state="done", expires_at=when)
            for user in rng.sample(people, OVERLAP)
        )
        actions += [
            Action(
                lease=lease,
                key=str(turn.number),
                kind="answer",
                slot=slot_of(scheme.pk, turn.number),
                scheme=scheme,
                turn=turn,
                value=value if rng.random() < 0.8 else any_answer(scheme, rng),
                current=True,
                created_at=when,
            )
            for lease in leases
            for turn, value in truth.items()
        ]
    return len(Action.objects.bulk_create(actions, batch_size=2000))


def build(labels: int, presets: list[str]) -> None:
    from agents.dialogue import Dialogue, Turn
    from annotation.queues.lifecycle import create_queue
    from annotation.schemes.catalogue import adopt, preset
    from collection.models import Corpus
    from collection.store.dialogues import save_dialogues
    from negolab.installation import DEFAULT_PROJECT, set_up
    from negolab.models import Membership, Project, Role, User

    set_up()
    project, rng = Project.objects.get(slug=DEFAULT_PROJECT), random.Random(0)
    people = [User.objects.create_user(f"simulated-{n}") for n in range(PEOPLE)]
    for user in people:
        Membership.objects.create(project=project, user=user, role=Role.RESEARCHER)
    corpus = Corpus.objects.create(project=project, name="simulated")
    turns = tuple(Turn("ab"[n % 2], TEXT) for n in range(TURNS))
    count = -(-labels // (TURNS * OVERLAP))
    save_dialogues(corpus, [Dialogue(f"d{n}", turns) for n in range(count)])
    for name in presets:
        schemes = [adopt(corpus, preset(name))]
        queue = create_queue(corpus, name, "label", schemes=schemes, overlap=OVERLAP)
        with transaction.atomic():
            print(f"{name}: stored {fill(queue, people, rng):,} labels", file=sys.stderr)


def measure() -> bool:
    from django.test import Client

    from annotation.models import Queue
    from annotation.queues.tabs import queue_url
    from negolab.models import User

    client, met = Client(headers={"host": "localhost"}), True
    client.force_login(User.objects.get(username="simulated-0"))
    for queue in Queue.objects.order_by("pk"):
        started, cpu = time.perf_counter(), time.process_time()
        response = client.get(queue_url(queue, "agreement:report"))
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
        if b'id="confusion"' not in response.content:
            sys.exit(f"{queue}: no report, status {response.status_code}")
        met &= seconds < TARGET_SECONDS
        print(f"{queue.name:16} {queue.schemes[0].type:8} {seconds:5.2f} s ({cpu:.2f} s of CPU)")
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labels", type=int, default=100_000)
    parser.add_argument("--presets", nargs="+", default=PRESETS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"NEGOLAB_HOME": home, "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ["DJANGO_SETTINGS_MODULE"] = "negolab.settings"
        django.setup()
        build(options.labels, options.presets)
        if not measure():
            sys.exit(f"A page took {TARGET_SECONDS} s or more.")


if __name__ == "__main__":
    main()
