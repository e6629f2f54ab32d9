"""Which dialogues a queue takes, what it asks of each, and in what order."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from django.db.models import Q, QuerySet

from annotation.gold import ANNOTATED, units, verdict_of
from annotation.models import Item, Queue
from annotation.queues.slots import PAIR, TEXT, slot_of
from collection.models import Dialogue, Label, Scheme, Turn
from collection.store.batches import batches
from collection.store.filters import Filter
from collection.store.labels import best

_FILTERS = ("filter", "rival_filter")


@dataclass(frozen=True)
class Selection:
    """`filter` picks dialogues; `speakers` and `matching_turns` pick the turns to judge in them.

    `limit` draws a seeded sample, or takes the least confident. `proposer` is the source of the
    labels to verify. `ties_only` leaves a dispute that has a majority to that majority.
    `labels` are the IDs of the only labels to verify, the least trusted first.
    """

    filter: Filter = field(default_factory=Filter)
    speakers: tuple[str, ...] = ()
    matching_turns: bool = False
    limit: int | None = None
    shuffled: bool = False
    proposer: str = ""
    least_confident: bool = False
    ties_only: bool = False
    labels: tuple[int, ...] = ()
    rival_filter: Filter = field(default_factory=Filter)

    def to_json(self) -> dict[str, Any]:
        data = {part.name: getattr(self, part.name) for part in fields(self)}
        data |= {name: data[name].to_json() for name in _FILTERS}
        return {name: value for name, value in data.items() if value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Selection":
        parts = {**data, **{name: Filter.from_json(data.get(name, {})) for name in _FILTERS}}
        parts |= {name: tuple(data.get(name, ())) for name in ("speakers", "labels")}
        return cls(**parts)


def proposals(queue: Queue, dialogues: QuerySet[Dialogue]) -> Iterator[Label]:
    """For each unit, the label that a verify queue offers: unless named, no annotator's."""
    selection = Selection.from_json(queue.selection)
    which = ~ANNOTATED & (Q(source=selection.proposer) if selection.proposer else Q())
    which = Q(pk__in=selection.labels) if selection.labels else which
    return filter(None, map(best, units(dialogues, which, queue.schemes)))


def new_items(queue: Queue) -> list[Item]:
    """Unsaved items, in order, for all that the selection takes and the queue does not yet ask."""
    selection = Selection.from_json(queue.selection)
    held = list(queue.items.values_list("dialogue", "rival", "asks")) if queue.pk else []
    rng = random.Random(f"{queue.seed}:{len(held)}")
    if queue.kind == Queue.Kind.COMPARE:
        items = _pairs(queue, selection, {pk for row in held for pk in row[:2]}, rng)
    else:
        covered = {(dialogue, slot) for dialogue, _, asks in held for slot in asks}
        items = _dialogues(queue, selection, covered, rng)
    if selection.limit is not None:
        del items[max(0, selection.limit - len(held)) :]
    for position, item in enumerate(items, len(held)):
        item.position = position
    return items


def _dialogues(
    queue: Queue, selection: Selection, covered: set[tuple[int, str]], rng: random.Random
) -> list[Item]:
    dialogues = selection.filter.dialogues(queue.corpus)
    wanted = _wanted(queue, dialogues)
    editing = queue.kind == Queue.Kind.POST_EDIT
    by_turn: list[Any] = [s.pk for s in queue.schemes if s.unit == Scheme.Unit.TURN]
    whole = [scheme.pk for scheme in queue.schemes if scheme.unit == Scheme.Unit.DIALOGUE]
    items, confidence = [], {}
    for dialogue, turns in _turns(queue, selection, dialogues):
        asked: list[tuple[Any, Any, Any]]
        asked = [(name, *turn) for turn in turns for name in ([TEXT] if editing else by_turn)]
        asked += [(name, None, None) for name in whole]
        slots = {
            slot_of(name, number): 1.0 if wanted is None else wanted[dialogue, turn, name]
            for name, turn, number in asked
            if wanted is None or (dialogue, turn, name) in wanted
        }
        if asks := [slot for slot in slots if (dialogue, slot) not in covered]:
            items.append(Item(queue=queue, dialogue_id=dialogue, asks=asks))
            confidence[dialogue] = min(slots.values())
    if selection.shuffled or selection.limit:
        rng.shuffle(items)
    if selection.least_confident:
        items.sort(key=lambda item: confidence[item.dialogue_id])
    return items


def _turns(
    queue: Queue, selection: Selection, dialogues: QuerySet[Dialogue]
) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """Each dialogue, with the ID and number of its turns to judge."""
    test = selection.filter.turn_test(queue.corpus) if selection.matching_turns else Q()
    if selection.speakers:
        test &= Q(speaker__in=selection.speakers)
    for batch in batches(list(dialogues.order_by("pk").values_list("pk", flat=True)), 500):
        found: dict[int, list[tuple[int, int]]] = {pk: [] for pk in batch}
        turns = Turn.objects.filter(test, dialogue__in=batch).exclude(text="").order_by("number")
        for dialogue, pk, number in turns.values_list("dialogue", "pk", "number"):
            found[dialogue].append((pk, number))
        yield from found.items()


def _wanted(queue: Queue, dialogues: QuerySet[Dialogue]) -> dict[tuple[Any, ...], float] | None:
    """The only units to ask about, with the confidence in each. None if all are asked."""
    if queue.kind == Queue.Kind.VERIFY:
        ranks = {pk: rank for rank, pk in enumerate(Selection.from_json(queue.selection).labels)}
        return {
            (p.dialogue_id, p.turn_id, p.scheme_id): ranks.get(
                p.pk, 1.0 if p.confidence is None else p.confidence
            )
            for p in proposals(queue, dialogues)
        }
    if queue.kind != Queue.Kind.ADJUDICATE:
        return None
    ties_only, disputes = Selection.from_json(queue.selection).ties_only, {}
    for labels in units(dialogues, ANNOTATED, queue.schemes):
        verdict, unit = verdict_of(labels), labels[0]
        if verdict.disputed and not verdict.ruling and not (ties_only and verdict.majority):
            disputes[unit.dialogue_id, unit.turn_id, unit.scheme_id] = 1.0
    return disputes


def _pairs(queue: Queue, selection: Selection, used: set[int], rng: random.Random) -> list[Item]:
    """Pairs on one scenario where there are any, then on one ID, and the rest at random."""
    sides = (
        selection.filter.dialogues(queue.corpus),
        selection.rival_filter.dialogues(queue.rival or queue.corpus),
    )
    ours, theirs = (
        {
            pk: (json.dumps(scenario, sort_keys=True), key)
            for pk, scenario, key in side.order_by("pk").values_list("pk", "scenario", "key")
            if pk not in used
        }
        for side in sides
    )
    for pk in ours.keys() & theirs.keys():
        del ours[pk], theirs[pk]
    items = []
    for part in (slice(0, 2), slice(0, 1), slice(1, 2), slice(0, 0)):
        waiting = defaultdict(list)
        for pk in rng.sample(list(theirs), len(theirs)):
            waiting[theirs[pk][part]].append(pk)
        paired = []
        for pk in rng.sample(list(ours), len(ours)):
            if rivals := waiting[ours[pk][part]]:
                rival = rivals.pop()
                del ours[pk], theirs[rival]
                paired.append(
                    Item(queue=queue, dialogue_id=pk, rival_id=rival, asks=[slot_of(PAIR)])
                )
        items += paired
    return items
