"""Simulated annotators, who fill the demo's reports. Their labels have the source `simulation`."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from annotation.models import Action, Annotator, Lease
from annotation.queues.actions import Request, take
from annotation.queues.leases import hold, release
from annotation.queues.slots import PAIR, TEXT, parts_of
from collection.models import Label, Scheme, Source, Turn
from negolab.models import Membership, Project, Role, User

_SLIPS = 0.2
_SECONDS = 4
_EDITS = {"I can offering": "I can offer", "What does": "What exactly does", "It covers": "It has"}


@contextmanager
def simulated_annotators(project: Project, count: int) -> Iterator[list[User]]:
    """Nobody can sign in as one, and they leave the team once their work is done."""
    names = (f"simulated-{project.slug}-{number + 1}" for number in range(count))
    crew = [
        User.objects.get_or_create(username=name, simulated=True, is_active=False)[0]
        for name in names
    ]
    Membership.objects.bulk_create(
        Membership(project=project, user=user, role=Role.ANNOTATOR) for user in crew
    )
    yield crew
    project.memberships.filter(user__in=crew).delete()


def work(annotator: Annotator, dialogues: int) -> None:
    """Finish this many. A label is the planned one, but for a slip now and then."""
    rng = random.Random(f"{annotator.queue.name}:{annotator.user.username}")
    for _ in range(dialogues):
        lease = hold(annotator)[0]
        steps: list[dict[str, Any]] = [
            {"kind": Action.Kind.ANSWER, "slot": slot, "value": _answer(lease, slot, rng)}
            for slot in lease.item.asks
        ]
        steps.append({"kind": Action.Kind.FINISH})
        requests = (
            Request(key=str(number), lease=lease.token, seconds=_SECONDS, **step)
            for number, step in enumerate(steps)
        )
        if refused := take(annotator, requests):
            raise RuntimeError(f"A simulated answer was refused: {refused}")
    release(annotator)


def _answer(lease: Lease, slot: str, rng: random.Random) -> Any:
    field, number = parts_of(slot)
    if field == PAIR:
        return rng.choice(("left", "right", "tie"))
    turns = Turn.objects.filter(dialogue=lease.item.dialogue_id, number=number or 0)
    if field == TEXT:
        text = turns.get().text
        for old, new in _EDITS.items():
            text = text.replace(old, new)
        return text
    scheme = next(scheme for scheme in lease.queue.schemes if str(scheme.pk) == field)
    slips = rng.random() < _SLIPS
    if scheme.type == Scheme.Type.ORDINAL:
        points = sorted(map(int, scheme.names))
        usual = random.Random(f"{lease.item.dialogue.key}:{number}").choice((0, -1, -1, -1))
        return rng.choice(points) if slips else points[usual]
    planned = Label.objects.filter(scheme=scheme, turn__in=turns, source=Source.RULE).get()
    return [rng.choice(scheme.names)] if slips else planned.value
