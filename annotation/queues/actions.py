"""Takes in what annotators do. A resent action is stored once, and a late one is still stored."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field

from agents.errors import InputError
from annotation.drops import reconsider
from annotation.models import Action, Annotator, Lease, Purpose
from annotation.queues.answers import checked_text, take_answer, turn_at
from annotation.queues.leases import leases_of
from annotation.queues.lifecycle import lock
from annotation.queues.slots import parts_of
from annotation.schemes.values import without_words
from collection.store.labels import answer_key

MAX_COMMENT = 2000


class Request(BaseModel):
    """One action as the browser sends it. `revision` is the text that was on the screen."""

    model_config = ConfigDict(frozen=True)

    key: str = Field(pattern=r"^[\w-]{1,64}$")
    lease: str = Field(pattern=r"^[\w-]{1,32}$")
    kind: Action.Kind
    slot: str = Field("", pattern=r"^([a-z0-9]{1,20}:[0-9]{0,9})?$")
    value: Any = None
    revision: int | None = Field(None, ge=1, lt=2**63)
    seconds: int = Field(0, ge=0, le=3600)


@transaction.atomic
def take(annotator: Annotator, requests: Iterable[Request]) -> dict[str, str]:
    """Do each in order, and return why any were refused, by key."""
    queue, refused, touched = annotator.queue, {}, set()
    lock(queue)
    leases = leases_of(annotator).select_related("item__dialogue", "user")
    for request in requests:
        try:
            lease = leases.filter(token=request.lease).first()
            if lease is None:
                raise InputError("This dialogue is no longer in your queue.")
            if not lease.actions.filter(key=request.key).exists():
                lease.queue = queue
                with transaction.atomic():
                    _do(lease, request)
                touched.add(lease.item.dialogue_id)
        except InputError as error:
            refused[request.key] = str(error)
    if touched:
        reconsider(queue.corpus, touched)
    return refused


def answers_of(lease: Lease) -> dict[str, Any]:
    rows = lease.actions.filter(kind=Action.Kind.ANSWER, current=True)
    return dict(rows.values_list("slot", "value"))


def _do(lease: Lease, request: Request) -> None:
    action = Action(lease=lease, key=request.key, kind=request.kind, slot=request.slot)
    practice = lease.purpose == Purpose.PRACTICE
    if practice and lease.state == Lease.State.DONE and request.kind != Action.Kind.COMMENT:
        raise InputError("This practice dialogue has been marked, so it cannot be changed.")
    match request.kind:
        case Action.Kind.ANSWER:
            take_answer(action, request.value, request.revision)
            taken_back = action.value is None and action.slot in lease.item.asks
            if lease.state == Lease.State.SKIPPED or (taken_back and lease.finished_at):
                _reopen(lease)
        case Action.Kind.COMMENT:
            number = parts_of(request.slot)[1]
            # Which turns exist would tell the sides of a pair apart.
            if lease.item.rival_id and number is not None:
                raise InputError("A comment is about the whole pair.")
            action.turn = turn_at(lease, number)
            action.value = checked_text(request.value or "", "A comment", MAX_COMMENT) or None
        case Action.Kind.FINISH:
            _check_complete(lease)
            lease.state, lease.finished_at = Lease.State.DONE, lease.finished_at or timezone.now()
        case Action.Kind.SKIP:
            if practice:
                raise InputError("A practice dialogue cannot be skipped.")
            lease.state, lease.finished_at = Lease.State.SKIPPED, None
        case Action.Kind.RESUME:
            _reopen(lease)
    if request.kind in (Action.Kind.ANSWER, Action.Kind.COMMENT):
        lease.actions.filter(kind=action.kind, slot=action.slot).update(current=False)
        action.current = action.value is not None
    action.save()
    lease.seconds += request.seconds
    _settle(lease)


def _reopen(lease: Lease) -> None:
    # Someone may have taken a skipped item since. A lapsed lease is renewed only if there is room.
    lease.state, lease.finished_at, lease.expires_at = Lease.State.HELD, None, timezone.now()


def _check_complete(lease: Lease) -> None:
    given = answers_of(lease)
    missing = dict.fromkeys(parts_of(slot)[1] for slot in lease.item.asks if slot not in given)
    if missing:
        places = ["the whole dialogue" if turn is None else f"turn {turn + 1}" for turn in missing]
        raise InputError(f"An answer is still missing for {', '.join(places)}.")


def _agree(given: Any, expected: Any) -> bool:
    return answer_key(without_words(given)) == answer_key(expected)


def _settle(lease: Lease) -> None:
    item, queue = lease.item, lease.queue
    if lease.purpose != Purpose.WORK and lease.state == Lease.State.DONE:
        given = answers_of(lease)
        lease.marked = len(item.key)
        lease.right = sum(_agree(given.get(slot), value) for slot, value in item.key.items())
    lease.save()
    done = item.leases.filter(state=Lease.State.DONE, purpose=Purpose.WORK).count()
    if item.complete != (done >= queue.overlap):
        item.complete = not item.complete
        item.save(update_fields=["complete"])
