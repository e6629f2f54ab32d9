"""Streams stored dialogues back as records."""

import json
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, Literal

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from agents import dialogue as records
from collection.models import Dialogue, Label, Revision, Scheme, Turn
from collection.store.batches import batches
from collection.store.labels import best
from collection.store.pseudonyms import public_name, without_addresses

Text = Literal["original", "edited"]
Chooser = Callable[[list[Label]], Label | None]

STANDING = Q(standing=True)
# What a reading says about itself. It is stored with the label, and shown in the turn's meta.
READING_KEYS = ("unsure", "unclear")

_BATCH = 250
_LABEL_FIELDS = ("id", "scheme_id", "dialogue_id", "turn_id", "revision_id", "value", "source")
_LABEL_DETAILS = ("author", "user_id", "task", "confidence", "meta")
_Unit = tuple[int, int | None]

_public_name = lru_cache(maxsize=4096)(public_name)


def load_dialogues(
    dialogues: QuerySet[Dialogue],
    *,
    text: Text = "edited",
    labels: Q = STANDING,
    choose: Chooser | None = None,
) -> Iterator[records.Dialogue]:
    """One record for each dialogue, in the queryset's order or else oldest first.

    `labels` says which labels are looked at: `Q(source="human")`, `Q(task="live")`, or `Q()` for
    all. Of those on one unit under one scheme the best is used, or the one that `choose` returns,
    which may be an unsaved one of its own making.
    """
    ordered = dialogues if dialogues.ordered else dialogues.order_by("pk")
    # Only the IDs are held, so no cursor stays open while the caller works or writes.
    ids = array("q", ordered.values_list("pk", flat=True).iterator())
    for batch in batches(ids, _BATCH):
        yield from _load_batch(batch, text, _chosen_labels(batch, labels, choose))


def load_dialogue(
    dialogue: Dialogue, *, text: Text = "edited", labels: Q = STANDING
) -> records.Dialogue:
    return next(load_dialogues(Dialogue.objects.filter(pk=dialogue.pk), text=text, labels=labels))


def _load_batch(
    ids: list[int], text: Text, chosen: dict[_Unit, dict[str, Any]]
) -> Iterator[records.Dialogue]:
    edits = Revision.objects.filter(turn__dialogue__in=ids).order_by("pk")
    latest = {edit.turn_id: edit for edit in edits} if text == "edited" else {}
    turns = defaultdict(list)
    rows = (
        Turn.objects.filter(dialogue__in=ids)
        .order_by("dialogue", "number")
        .values_list("dialogue", "pk", "speaker", "text", "event", "source", "author", _raw("meta"))
    )
    for dialogue_id, pk, speaker, words, event, source, author, raw in rows:
        meta = _public_meta(raw)
        meta["source"] = source
        if author:
            meta["author"] = _public_name(author)
        if edit := latest.get(pk):
            words = edit.text
            meta["edit"] = {"author": public_name(edit.author, edit.user_id), "source": edit.source}
        values, acts = {}, None
        if unit := chosen.get((dialogue_id, pk)):
            values = _values(unit, meta, edit.pk if edit else None)
            if Scheme.ACTS in values:
                acts = tuple(map(records.Act.from_json, values.pop(Scheme.ACTS)))
                reading = unit[Scheme.ACTS].meta
                meta.update({key: reading[key] for key in READING_KEYS if key in reading})
        turns[dialogue_id].append(records.Turn(speaker, words, acts, event or None, values, meta))
    stored = Dialogue.objects.defer("created_at").in_bulk(ids)
    for row in filter(None, map(stored.get, ids)):
        meta = _without_addresses(row.meta) | {"source": row.source}
        workers = {speaker: _public_name(name) for speaker, name in row.workers.items()}
        columns = {"condition": row.condition, "workers": workers, "excluded": row.excluded}
        meta.update({key: value for key, value in columns.items() if value})
        if row.seed is not None:
            meta["seed"] = row.seed
        values = _values(chosen.get((row.pk, None), {}), meta, None)
        status = "unknown" if row.status == Dialogue.Status.OPEN else row.status
        outcome = records.Outcome.from_json(row.outcome | {"status": status})
        yield records.Dialogue(
            row.key, tuple(turns[row.pk]), row.game or None, row.scenario, outcome, values, meta
        )


def _chosen_labels(ids: list[int], which: Q, choose: Chooser | None) -> dict[_Unit, dict[str, Any]]:
    """Each unit's label under each scheme, as a Label or a tuple with the same attributes."""
    found = defaultdict(list)
    rows = Label.objects.filter(which, dialogue__in=ids).order_by("pk")
    for row in rows.values_list(*_LABEL_FIELDS, *_LABEL_DETAILS, named=True):
        found[row.dialogue_id, row.turn_id, row.scheme_id].append(row)
    schemes = Scheme.objects.in_bulk({scheme_id for _, _, scheme_id in found})
    chosen: dict[_Unit, dict[str, Any]] = defaultdict(dict)
    for (dialogue_id, turn_id, scheme_id), unit in found.items():
        label: Any = unit[0]
        if choose or len(unit) > 1:
            candidates = [Label(**row._asdict()) for row in unit]
            for candidate in candidates:
                candidate.scheme = schemes[scheme_id]
            label = (choose or best)(candidates)
        if label is not None and label.value is not None:
            chosen[dialogue_id, turn_id][schemes[scheme_id].key] = label
    return chosen


def _values(unit: dict[str, Any], meta: dict[str, Any], revision_id: int | None) -> dict[str, Any]:
    """The labels' values by scheme. Their provenance goes into `meta`."""
    values = {}
    for key, label in sorted(unit.items()):
        values[key] = label.value
        meta.setdefault("label_sources", {})[key] = label.source
        if label.author or label.user_id:
            meta.setdefault("label_authors", {})[key] = _public_name(label.author, label.user_id)
        if label.revision_id != revision_id or label.meta.get("stale"):
            meta.setdefault("stale_labels", []).append(key)
    return values


def _raw(field: str) -> Cast:
    return Cast(field, TextField())


def _public_meta(raw: str) -> dict[str, Any]:
    if raw == "{}":
        return {}
    meta: dict[str, Any] = json.loads(raw)
    return _without_addresses(meta) if "@" in raw else meta


def _without_addresses(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_addresses(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_addresses(item) for item in value]
    return without_addresses(value) if isinstance(value, str) else value
