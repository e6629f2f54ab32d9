"""Sets dialogues with known answers aside, as practice or as hidden gold."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q

from agents.errors import InputError
from annotation.gold import ANNOTATED, choose_gold, units
from annotation.models import Annotator, Item, Purpose, Queue
from annotation.queues.leases import leases_of
from annotation.queues.slots import slot_of
from annotation.schemes.values import without_words
from collection.models import Dialogue, Revision, Turn
from collection.store.labels import best

GOLD = "gold"


def set_aside(
    queue: Queue, purpose: Purpose, source: str, count: int = 0, ids: Sequence[str] = ()
) -> list[Item]:
    """Take the named dialogues, or draw `count` of those with the most complete answers.

    The answers are gold, or the labels of one `Source`. They are copied, so marks never shift.
    """
    work = queue.items.filter(purpose=Purpose.WORK).select_related("dialogue").order_by("position")
    if ids:
        work = work.filter(dialogue__key__in=ids)
    keys = _keys(queue, work.values("dialogue"), source)
    items = []
    for item in work.defer("dialogue__meta", "dialogue__scenario"):
        known = keys[item.dialogue_id]
        item.key = {slot: without_words(known[slot]) for slot in item.asks if slot in known}
        if item.key:
            items.append(item)
    if lacking := [name for name in ids if name not in {item.dialogue.key for item in items}]:
        raise InputError(
            f"Not in the queue's work, or without answers from that source: {', '.join(lacking)}."
        )
    if not ids:
        if len(items) < count:
            some = f"Only {len(items)}" if items else "None"
            raise InputError(
                f"{some} of the queue's dialogues have answers from that source. Label "
                "some yourself first, or choose another source."
            )
        random.Random(f"{queue.seed}:{purpose}").shuffle(items)
        items = sorted(items, key=lambda item: -len(item.key) / len(item.asks))[:count]
    for item in items:
        item.purpose = purpose
    Item.objects.bulk_update(items, ["purpose", "key"], batch_size=500)
    return items


def put_back(item: Item) -> None:
    """Make it work again. Whoever met it as a check is not given it a second time."""
    item.purpose = Purpose.WORK
    item.save(update_fields=["purpose"])


def set_marks(queue: Queue, pass_mark: int, gold_every: int) -> None:
    queue.pass_mark, queue.gold_every = pass_mark, gold_every
    queue.save(update_fields=["pass_mark", "gold_every"])


def admit(annotator: Annotator) -> None:
    annotator.admitted = True
    annotator.save(update_fields=["admitted"])


@transaction.atomic
def repeat_practice(annotator: Annotator) -> None:
    leases_of(annotator).filter(purpose=Purpose.PRACTICE).delete()
    annotator.admitted = False
    annotator.save(update_fields=["admitted"])


def _keys(queue: Queue, dialogue_ids: Any, source: str) -> dict[int, dict[str, Any]]:
    dialogues = Dialogue.objects.filter(pk__in=dialogue_ids)
    which, choose = (
        (ANNOTATED, choose_gold) if source == GOLD else (Q(source=source) & ~ANNOTATED, best)
    )
    numbers = dict(Turn.objects.filter(dialogue__in=dialogues).values_list("pk", "number"))
    edits = Revision.objects.filter(turn__dialogue__in=dialogues).order_by("pk")
    latest = dict(edits.values_list("turn", "pk"))
    keys: dict[int, dict[str, Any]] = defaultdict(dict)
    for label in filter(None, map(choose, units(dialogues, which, queue.schemes))):
        turn = label.turn_id or 0
        if label.revision_id == latest.get(turn):
            keys[label.dialogue_id][slot_of(label.scheme_id, numbers.get(turn))] = label.value
    return keys
