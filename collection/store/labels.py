"""Writes labels, and decides which of a unit's labels stands for it."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q

from collection.models import Dialogue, Label, Scheme, Source

# Labels are compared by `names`: the distinct names, sorted, each between two of these marks.
MARK = "\x1f"

# A wizard's live reading and a label that came with the text are only proposals.
ANNOTATING = (Label.Task.BLIND, Label.Task.VERIFIED, Label.Task.ADJUDICATED)
# A simulation counts as an annotator only under an account, as the demo's have.
BY_ANNOTATOR = Q(source=Source.HUMAN) | Q(source=Source.SIMULATION, user__isnull=False)

_TRUST = (Source.RULE, Source.MODEL, Source.SIMULATION, Source.IMPORT, Source.HUMAN)


def names_in(scheme_type: str, value: Any) -> list[str]:
    """The label names that a value holds: intents for acts, the strongest for a vector."""
    if value is None:
        return []
    match scheme_type:
        case Scheme.Type.ACTS:
            return sorted({act["intent"] for act in value})
        case Scheme.Type.SPANS:
            return sorted({span["label"] for span in value})
        case Scheme.Type.ORDINAL:
            return [f"{value:g}"]
        case Scheme.Type.VECTOR:
            return [max(value, key=value.get)] if value else []
    return sorted(set(value))


def pack(names: Iterable[str]) -> str:
    """Names as `Label.names` holds them. `names__contains=pack([name])` finds one label."""
    return MARK + "".join(name + MARK for name in names)


def unpack(packed: str) -> list[str]:
    return [name for name in packed.split(MARK) if name]


def answer_key(value: Any) -> str:
    """Equal for two values that give the same answer in a different order, or as 3 and 3.0."""
    if isinstance(value, list):
        return json.dumps(sorted({json.dumps(_whole(item), sort_keys=True) for item in value}))
    return json.dumps(_whole(value), sort_keys=True)


def _whole(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _whole(part) for name, part in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value


def current(labels: Iterable[Label]) -> list[Label]:
    """Of one unit's labels, each author's latest for each task, less those taken back."""
    latest = {
        (label.source, label.author, label.task): label
        for label in sorted(labels, key=lambda label: label.pk)
    }
    return [label for label in latest.values() if label.value is not None]


def _by_annotator(label: Label) -> bool:
    return label.source == Source.HUMAN or bool(label.source == Source.SIMULATION and label.user_id)


def votes_and_ruling(labels: Iterable[Label]) -> tuple[tuple[Label, ...], Label | None]:
    """Of one unit's labels, each annotator's latest, and the latest adjudicated one.

    Only those on the newest text that any annotator judged.
    """
    given = current(g for g in labels if g.task in ANNOTATING and _by_annotator(g))
    newest = max((label.revision_id or 0 for label in given), default=0)
    given = sorted((g for g in given if (g.revision_id or 0) == newest), key=lambda g: g.pk)
    rulings = [label for label in given if label.task == Label.Task.ADJUDICATED]
    votes = {label.author: label for label in given if label.task != Label.Task.ADJUDICATED}
    return tuple(votes.values()), rulings[-1] if rulings else None


def best(labels: Iterable[Label]) -> Label | None:
    """Of one unit's labels, the one to show and train on when only one can be used.

    A ruling wins, and then the annotators' commonest answer, so this is gold wherever there is
    gold. Otherwise the most trusted source wins, on the newest text that it judged: for people
    the commonest answer, and for machines the latest. A tie goes to the latest.
    """

    def rank(label: Label) -> tuple[int, int]:
        return _TRUST.index(Source(label.source)), label.revision_id or 0

    candidates = current(labels)
    votes, ruling = votes_and_ruling(candidates)
    if ruling or votes:
        return ruling or _commonest(votes)
    if not candidates:
        return None
    top = max(map(rank, candidates))
    candidates = [label for label in candidates if rank(label) == top]
    if candidates[0].source == Source.HUMAN:
        return _commonest(candidates)
    return max(candidates, key=lambda label: label.pk)


def _commonest(labels: Sequence[Label]) -> Label:
    counts = Counter(answer_key(label.value) for label in labels)
    return max(labels, key=lambda label: (counts[answer_key(label.value)], label.pk))


def first_label(label: Label) -> Label:
    """Fill in the derived fields of an unsaved label that is the only one on its unit."""
    label.names = pack(names_in(label.scheme.type, label.value))
    label.standing = True
    return label


@transaction.atomic
def add_label(label: Label) -> Label:
    """Save a new label, and settle which one now stands for its unit."""
    # The lock keeps two people who label one turn at once from both ending up standing.
    Dialogue.objects.select_for_update().only("pk").get(pk=label.dialogue_id)
    label.names = pack(names_in(label.scheme.type, label.value))
    label.save(force_insert=True)
    unit = Label.objects.filter(scheme=label.scheme, dialogue=label.dialogue_id, turn=label.turn_id)
    winner = best(unit)
    unit.filter(standing=True).update(standing=False)
    if winner is not None:
        unit.filter(pk=winner.pk).update(standing=True)
    label.standing = winner == label
    return label
