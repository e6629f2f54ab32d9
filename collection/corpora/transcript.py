"""A dialogue as it is shown, with each turn's history. Render with corpora/transcript.html."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from agents.synthesis.record import Writing, writing_in
from collection.corpora.bars import Bars, bars_of
from collection.models import Dialogue, Label, Revision, Scheme, Turn
from collection.store.labels import current, names_in


@dataclass(frozen=True)
class ShownLabel:
    """`stale`: it judged a text that was edited since. `replaced`: its author gave a newer one."""

    label: Label
    words: list[str]
    stale: bool
    replaced: bool


@dataclass(frozen=True)
class ShownTurn:
    """`side` is 0 for the first speaker and 1 for any other."""

    turn: Turn
    text: str
    side: int
    revisions: list[Revision]
    labels: list[ShownLabel]
    marked: bool
    soft: list[Bars]

    @property
    def standing(self) -> list[ShownLabel]:
        """But for soft labels, which are drawn."""
        standing = (shown for shown in self.labels if shown.label.standing)
        return [shown for shown in standing if shown.label.scheme.type != Scheme.Type.VECTOR]

    @cached_property
    def writing(self) -> Writing | None:
        return writing_in(self.turn.meta)

    @property
    def event(self) -> str:
        return self.turn.event.replace("_", " ")

    @property
    def terms(self) -> str:
        terms = self.turn.meta.get("terms")
        return terms_in_words(terms) if self.turn.event and isinstance(terms, dict) else ""


@dataclass(frozen=True)
class Transcript:
    turns: list[ShownTurn]
    labels: list[ShownLabel]


def transcript_of(dialogue: Dialogue, marked: frozenset[int] = frozenset()) -> Transcript:
    """`marked` holds the numbers of the turns to draw the eye to."""
    revisions, labels = defaultdict(list), defaultdict(list)
    for revision in Revision.objects.filter(turn__dialogue=dialogue).order_by("pk"):
        revisions[revision.turn_id].append(revision)
    for label in dialogue.labels.select_related("scheme").order_by("scheme", "pk"):
        labels[label.turn_id].append(label)
    turns = list(dialogue.turns.order_by("number"))
    soft = bars_of(label for turn in turns for label in labels[turn.pk])
    shown = []
    for turn in turns:
        edits = revisions[turn.pk]
        text, newest = (edits[-1].text, edits[-1].pk) if edits else (turn.text, None)
        side = int(turn.speaker != turns[0].speaker)
        judged = _shown(labels[turn.pk], newest)
        bars = [replace(soft[j.label.pk], stale=j.stale) for j in judged if j.label.pk in soft]
        shown.append(ShownTurn(turn, text, side, edits, judged, turn.number in marked, bars))
    return Transcript(shown, _shown(labels[None], None))


def label_in_words(scheme_type: str, value: Any) -> list[str]:
    if value is None:
        return []
    if scheme_type == Scheme.Type.ACTS:
        parts = ("intent", "issue", "value")
        return [" · ".join(str(act[part]) for part in parts if part in act) for act in value]
    if scheme_type == Scheme.Type.SPANS:
        return [f"{span['label']}: {span.get('text', '')}".rstrip(": ") for span in value]
    if scheme_type == Scheme.Type.VECTOR:
        return [f"{name} {value[name]:.2g}" for name in sorted(value, key=value.get)[::-1][:3]]
    return names_in(scheme_type, value)


def terms_in_words(terms: Any) -> str:
    if isinstance(terms, dict):
        return "; ".join(f"{name}: {terms_in_words(value)}" for name, value in terms.items())
    if isinstance(terms, list):
        return ", ".join(map(terms_in_words, terms))
    return f"{terms:,.10g}" if isinstance(terms, float) else str(terms)


def _shown(labels: list[Label], newest_revision: int | None) -> list[ShownLabel]:
    by_scheme = defaultdict(list)
    for label in labels:
        by_scheme[label.scheme_id].append(label)
    live = {label.pk for group in by_scheme.values() for label in current(group)}
    return [
        ShownLabel(
            label,
            label_in_words(label.scheme.type, label.value),
            stale=label.revision_id != newest_revision or bool(label.meta.get("stale")),
            replaced=label.value is not None and label.pk not in live,
        )
        for label in labels
    ]
