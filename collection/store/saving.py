"""Stores dialogue records in bulk, a short transaction at a time."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from agents import dialogue as records
from agents.errors import InputError
from collection.models import Corpus, Dialogue, Label, Revision, Scheme, Source, Turn
from collection.store.batches import batches
from collection.store.labels import names_in, pack
from collection.store.loading import READING_KEYS
from collection.store.pseudonyms import public_name, without_platform_ids
from collection.store.rows import insert_rows
from collection.store.schemes import SchemeSpec, type_of, widen_scheme

# A live chat's write waits for at most one batch of about this many rows.
_BATCH_ROWS = 1500
_LABEL_KEYS = ("label_sources", "label_authors", "stale_labels")
_TURN_KEYS = ("source", "author", *_LABEL_KEYS)
_DIALOGUE_KEYS = ("source", "condition", "workers", "seed", "excluded", *_LABEL_KEYS)
_DIALOGUE_FIELDS = (
    *("corpus", "key", "game", "scenario", "seed", "source", "condition"),
    *("workers", "status", "outcome", "excluded", "meta"),
)
_TURN_FIELDS = ("dialogue", "number", "speaker", "text", "event", "source", "author", "meta")
_LABEL_FIELDS = ("scheme", "dialogue", "turn", "value", "names", "source", "author", "meta")


class LabelClashError(InputError):
    """A label that its scheme cannot hold."""


@dataclass
class Saved:
    """`turns` counts those with text. `renamed` ones had the ID of a different dialogue."""

    dialogues: int = 0
    turns: int = 0
    empty: int = 0
    repeated: int = 0
    renamed: int = 0

    @property
    def skipped(self) -> int:
        return self.empty + self.repeated


def save_dialogues(
    corpus: Corpus,
    dialogues: Iterable[records.Dialogue],
    *,
    source: str = Source.IMPORT,
    author: str = "",
    schemes: Sequence[SchemeSpec] = (),
    beside: Corpus | None = None,
    progress: Callable[[Saved], None] | None = None,
) -> Saved:
    """Add the dialogues that have text and are not yet in `corpus` or `beside`.

    `source` and `author` go to whatever names no source in its meta. A scheme that is neither in
    the corpus nor in `schemes` is made to fit its labels. Batches are committed as they fill: for
    all or nothing, use `collection.store.staging.add_all`.
    """
    corpora = [corpus, beside] if beside else [corpus]
    writer = _Writer(corpus, source, author, schemes)
    known = Scheme.objects.filter(corpus__in=corpora)
    writer.specs = {scheme.key: SchemeSpec.of(scheme) for scheme in known}
    saved = Saved()
    for batch in batches(dialogues, _BATCH_ROWS, _rows):
        new = _new_ones(corpora, batch, saved)
        writer.write(new)
        saved.dialogues += len(new)
        saved.turns += sum(bool(turn.text.strip()) for record in new for turn in record.turns)
        if progress:
            progress(saved)
    return saved


def _rows(record: records.Dialogue) -> int:
    return 2 + sum(1 + (turn.acts is not None) + len(turn.labels) for turn in record.turns)


def _new_ones(
    corpora: list[Corpus], batch: list[records.Dialogue], saved: Saved
) -> list[records.Dialogue]:
    """A dialogue is already there if both its ID and its words are.

    Files often number their dialogues from 1, so an ID alone says little. Different words under a
    taken ID get a suffix made from the words, which the next import of that file finds again.
    """
    taken = _stored_words(corpora, [record.id for record in batch])
    new = []
    for record in batch:
        words = tuple(turn.text for turn in record.turns)
        if not any(text.strip() for text in words):
            saved.empty += 1
            continue
        key = record.id
        if key in taken and words not in taken[key]:
            key = f"{key[:190]}~{hashlib.sha256(json.dumps(words).encode()).hexdigest()[:8]}"
            taken.update(_stored_words(corpora, [key]))
        if key in taken:
            saved.repeated += 1
            continue
        saved.renamed += key != record.id
        taken[key] = [words]
        new.append(record if key == record.id else replace(record, id=key))
    return new


def _stored_words(corpora: list[Corpus], keys: list[str]) -> dict[str, list[tuple[str, ...]]]:
    """The original and the post-edited words of each stored dialogue among `keys`."""
    found = dict(Dialogue.objects.filter(corpus__in=corpora, key__in=keys).values_list("pk", "key"))
    turns = defaultdict(list)
    rows = Turn.objects.filter(dialogue__in=found).order_by("dialogue", "number")
    for dialogue_id, pk, text in rows.values_list("dialogue", "pk", "text"):
        turns[dialogue_id].append((pk, text))
    revisions = Revision.objects.filter(turn__dialogue__in=found).order_by("pk")
    edits = dict(revisions.values_list("turn", "text"))
    return {
        key: [tuple(changes.get(*turn) for turn in turns[pk]) for changes in ({}, edits)]
        for pk, key in found.items()
    }


class _Writer:
    """Prepares a batch's rows first, so that the transaction does little but insert them."""

    def __init__(
        self, corpus: Corpus, source: str, author: str, declared: Sequence[SchemeSpec]
    ) -> None:
        self.declared = declared
        self.corpus, self.source, self.author = corpus, source, author
        self.specs: dict[str, SchemeSpec] = {}
        self.names: dict[str, dict[str, None]] = {}

    def write(self, batch: list[records.Dialogue]) -> None:
        if not batch:
            return
        self.names = defaultdict(dict)
        dialogues = [self._dialogue(record) for record in batch]
        turns: list[tuple[Any, ...]] = []
        labels = []
        for record in batch:
            labels += self._labels(record, None, record.labels, record.meta)
            for number, turn in enumerate(record.turns):
                turns.append((record.id, number, *self._turn(turn, record)))
                acts = {} if turn.acts is None else {Scheme.ACTS: [a.to_json() for a in turn.acts]}
                labels += self._labels(record, number, {**acts, **turn.labels}, turn.meta)
        with transaction.atomic():
            schemes = {key: self._scheme(key, names).pk for key, names in self.names.items()}
            insert_rows(Dialogue, _DIALOGUE_FIELDS, dialogues)
            stored = self.corpus.dialogues.filter(key__in=[record.id for record in batch])
            ids = dict(stored.values_list("key", "pk"))
            insert_rows(Turn, _TURN_FIELDS, [(ids[row[0]], *row[1:]) for row in turns])
            if labels:
                placed = Turn.objects.filter(dialogue__in=ids.values())
                turn_ids = {
                    (d, n): pk for d, n, pk in placed.values_list("dialogue", "number", "pk")
                }
                rows = [
                    (schemes[scheme], ids[key], turn_ids.get((ids[key], n)), *rest, "given", True)
                    for scheme, key, n, *rest in labels
                ]
                insert_rows(Label, (*_LABEL_FIELDS, "task", "standing"), rows)

    def _dialogue(self, record: records.Dialogue) -> tuple[Any, ...]:
        meta, outcome = record.meta, record.outcome.to_json()
        status = outcome.pop("status")
        workers = {speaker: public_name(name) for speaker, name in meta.get("workers", {}).items()}
        return (
            *(self.corpus.pk, record.id, record.game or ""),
            None if record.scenario is None else _json(record.scenario),
            *(meta.get("seed"), str(meta.get("source", self.source)), meta.get("condition", "")),
            *(_json(workers), status, _json(outcome), meta.get("excluded", "")),
            _details(meta, _DIALOGUE_KEYS),
        )

    def _turn(self, turn: records.Turn, record: records.Dialogue) -> tuple[str, ...]:
        moved = _TURN_KEYS if turn.acts is None else (*_TURN_KEYS, *READING_KEYS)
        meta = _details(turn.meta, moved)
        source = str(turn.meta.get("source", record.meta.get("source", self.source)))
        author = turn.meta.get("author", "" if "source" in turn.meta else self._author(record))
        return turn.speaker, turn.text, turn.event or "", source, public_name(author), meta

    def _labels(
        self,
        record: records.Dialogue,
        number: int | None,
        values: Mapping[str, Any],
        meta: Mapping[str, Any],
    ) -> list[tuple[Any, ...]]:
        rows = []
        unit = Scheme.Unit.DIALOGUE if number is None else Scheme.Unit.TURN
        for key, value in values.items():
            kind = Scheme.Type.ACTS if key == Scheme.ACTS else type_of(value)
            spec = self.specs.get(key) or self._new_spec(key, kind, unit)
            try:
                spec.admit(unit, kind)
            except InputError as error:
                turn = "" if number is None else f", turn {number + 1}"
                raise LabelClashError(f"dialogue “{record.id}”{turn}: {error}") from None
            names = names_in(kind, value)
            self.names[key].update(dict.fromkeys(value if kind == Scheme.Type.VECTOR else names))
            source = meta.get("label_sources", {}).get(key)
            author = meta.get("label_authors", {}).get(key, "" if source else self._author(record))
            about = {
                name: meta[name] for name in READING_KEYS if key == Scheme.ACTS and name in meta
            }
            if key in meta.get("stale_labels", ()):
                about["stale"] = True
            origin = (str(source or self.source), public_name(author), _json(about))
            rows.append((key, record.id, number, json.dumps(value), pack(names), *origin))
        return rows

    def _author(self, record: records.Dialogue) -> str:
        return str(record.meta.get("author", self.author))

    def _new_spec(self, key: str, kind: str, unit: str) -> SchemeSpec:
        declared = (deepcopy(spec) for spec in self.declared if spec.key == key)
        return self.specs.setdefault(key, next(declared, SchemeSpec(key, "", kind, unit)))

    def _scheme(self, key: str, names: Iterable[str]) -> Scheme:
        spec = self.specs[key]
        known = {option["name"] for option in spec.options}
        spec.options += [{"name": name} for name in names if name not in known]
        if spec.type == Scheme.Type.ORDINAL:
            spec.options.sort(key=lambda option: float(option["name"]))
        return widen_scheme(self.corpus, spec)


def _details(meta: Mapping[str, Any], moved: tuple[str, ...]) -> str:
    """What is left of a record's meta once some keys have columns of their own."""
    return _json(without_platform_ids({k: v for k, v in meta.items() if k not in moved}))


def _json(value: Mapping[str, Any]) -> str:
    return json.dumps(value, default=dict) if value else "{}"
