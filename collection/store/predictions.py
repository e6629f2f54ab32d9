"""Stores a machine's labels for many turns at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet

from agents import dialogue as records
from collection.models import Dialogue, Label, Scheme, Turn
from collection.store.batches import batches
from collection.store.labels import best, names_in, pack
from collection.store.loading import load_dialogues

_DIALOGUES = 250
# Live chats wait for each transaction, so it is kept short.
_LABELS = 250


@dataclass(frozen=True, slots=True)
class Place:
    """The rows of a turn, and of its latest edit if it has one."""

    dialogue: int
    turn: int
    revision: int | None


@dataclass(frozen=True, slots=True)
class Prediction:
    place: Place
    value: Any
    confidence: float | None = None


def stored_turns(rows: QuerySet[Dialogue]) -> Iterator[tuple[records.Dialogue, list[Place]]]:
    """Each dialogue of one corpus, with the place of each of its turns."""
    for batch in batches(list(rows.order_by("pk").values_list("pk", flat=True)), _DIALOGUES):
        # Read before the texts, so that an edit in between makes a label stale, and not wrong.
        turns = Turn.objects.filter(dialogue__in=batch).annotate(edit=Max("revisions__pk"))
        places = defaultdict(list)
        for key, *place in turns.order_by("number").values_list(
            "dialogue__key", "dialogue", "pk", "edit"
        ):
            places[key].append(Place(*place))
        for record in load_dialogues(Dialogue.objects.filter(pk__in=batch)):
            if len(record.turns) == len(places[record.id]):
                yield record, places[record.id]


def store_predictions(
    scheme: Scheme,
    predictions: Iterable[Prediction],
    *,
    source: str,
    author: str,
    meta: Mapping[str, Any] | None = None,
) -> int:
    """Add the labels, and return how many were new. A second call with the same adds nothing."""
    added = 0
    for batch in batches(predictions, _LABELS):
        labels = [
            Label(
                scheme=scheme,
                dialogue_id=prediction.place.dialogue,
                turn_id=prediction.place.turn,
                revision_id=prediction.place.revision,
                value=prediction.value,
                names=pack(names_in(scheme.type, prediction.value)),
                confidence=prediction.confidence,
                source=source,
                author=author[:200],
                task=Label.Task.PREDICTED,
                meta=dict(meta or {}),
            )
            for prediction in batch
        ]
        added += _add(scheme, labels)
    return added


@transaction.atomic
def _add(scheme: Scheme, labels: list[Label]) -> int:
    # The same lock as `add_label` takes.
    locked = Dialogue.objects.select_for_update().filter(pk__in={g.dialogue_id for g in labels})
    list(locked.order_by("pk").values_list("pk"))
    # A worker may have withdrawn since their turns were read.
    turns = Turn.objects.filter(pk__in=[label.turn_id for label in labels])
    units: dict[int | None, list[Label]] = {pk: [] for pk in turns.values_list("pk", flat=True)}
    for label in Label.objects.filter(scheme=scheme, turn__in=list(units)).order_by("pk"):
        units[label.turn_id].append(label)
    new = [g for g in labels if g.turn_id in units and not _repeats(g, units[g.turn_id])]
    for label in new:
        label.standing = not units[label.turn_id]
    Label.objects.bulk_create(new)
    contested = [[*units[label.turn_id], label] for label in new if not label.standing]
    rivals = [label.pk for unit in contested for label in unit if label.standing]
    Label.objects.filter(pk__in=rivals).update(standing=False)
    winners = [winner.pk for unit in contested if (winner := best(unit))]
    Label.objects.filter(pk__in=winners).update(standing=True)
    return len(new)


def _repeats(label: Label, earlier: list[Label]) -> bool:
    alike = [other for other in earlier if other.source == label.source]
    parts = ("author", "task", "revision_id", "value", "confidence")
    return bool(alike) and all(getattr(alike[-1], p) == getattr(label, p) for p in parts)
