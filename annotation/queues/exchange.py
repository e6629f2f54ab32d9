"""The one round trip of the annotator's view: actions go up, and sheets and progress come down."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, Field

from annotation.models import Action, Annotator, Lease, Purpose, Queue
from annotation.queues import leases
from annotation.queues.actions import Request, take
from annotation.queues.sheets import sheet_of

MAX_ACTIONS = 50


class Message(BaseModel):
    """`have` lists the sheets that the browser holds, and need not be sent again.

    `user` is whose page it is. Someone else may have signed in since, in another tab.
    """

    user: int | None = None
    actions: list[Request] = Field([], max_length=MAX_ACTIONS)
    have: list[str] = Field([], max_length=200)


def exchange(annotator: Annotator, message: Message) -> dict[str, Any]:
    with transaction.atomic():
        refused = take(annotator, message.actions)
        held = leases.hold(annotator)
    mine = leases.leases_of(annotator).select_related("item__dialogue")
    wrong = {action.lease for action in message.actions if action.key in refused}
    ended = {action.lease for action in message.actions if action.kind == Action.Kind.FINISH}
    due = {lease for lease in held if lease.token not in message.have}
    if wrong or ended:
        due |= {
            *mine.filter(token__in=wrong),
            *mine.filter(token__in=ended, purpose=Purpose.PRACTICE),
        }
    reply: dict[str, Any] = {
        "refused": list(refused.values()),
        "held": [lease.token for lease in held],
        "sheets": [sheet_of(annotator.queue, lease) for lease in due],
    }
    # Counting what is left reads every open item, so a plain answer goes without.
    if (
        due
        or not held
        or any(a.kind != Action.Kind.ANSWER or a.value is None for a in message.actions)
    ):
        reply["standing"] = standing_of(annotator)
    return reply


def standing_of(annotator: Annotator) -> dict[str, Any]:
    """How far this person is, and why they have nothing to do if that is so."""
    queue, mine = annotator.queue, leases.leases_of(annotator)
    stage = leases.qualification(annotator)
    right, marked = leases.score(annotator, Purpose.PRACTICE)
    if stage == "qualified":
        mine = mine.exclude(purpose=Purpose.PRACTICE)
        left = leases.free_work(annotator, timezone.now()).count()
        left += min(leases.unseen(annotator, Purpose.GOLD).count(), left // queue.gold_every)
        if not left:
            others = leases.unseen(annotator, Purpose.WORK).filter(complete=False).exists()
            stage = "waiting" if others else "finished"
    else:
        mine = mine.filter(purpose=Purpose.PRACTICE)
        left = leases.unseen(annotator, Purpose.PRACTICE).count()
    return {
        "stage": stage if queue.state == Queue.State.OPEN else queue.state,
        "done": mine.filter(state=Lease.State.DONE).count(),
        "left": left + mine.filter(state=Lease.State.HELD).count(),
        "practice": {"right": right, "marked": marked, "needed": queue.pass_mark},
    }
