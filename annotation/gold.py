"""Gold: the adjudicated label, else the answer of more than half of those who judged the unit.

`choose_gold` and `choose_gold_or_best` fit the `choose` of `load_dialogues`:

    load_dialogues(dialogues, labels=ANNOTATED, choose=choose_gold)
    load_dialogues(dialogues, labels=Q(), choose=choose_gold_or_best)
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from collection.models import Dialogue, Label, Scheme
from collection.store.batches import batches
from collection.store.labels import ANNOTATING, BY_ANNOTATOR, answer_key, best, votes_and_ruling

ANNOTATED = BY_ANNOTATOR & Q(task__in=ANNOTATING)

_FIELDS = ("pk", "scheme_id", "dialogue_id", "turn_id", "revision_id", "value", "source", "author")
_DETAILS = ("task", "user_id", "confidence")


@dataclass(frozen=True, slots=True)
class Verdict:
    """What annotators made of one turn, or of a dialogue, under one scheme.

    `votes` holds one label for each person, on the newest text that anyone judged.
    """

    votes: tuple[Label, ...]
    ruling: Label | None

    @property
    def disputed(self) -> bool:
        return len({answer_key(vote.value) for vote in self.votes}) > 1

    @property
    def majority(self) -> Label | None:
        counts = Counter(answer_key(vote.value) for vote in self.votes)
        winners = (v for v in self.votes if 2 * counts[answer_key(v.value)] > len(self.votes))
        return next(winners, None)

    @property
    def gold(self) -> Label | None:
        return self.ruling or self.majority


@dataclass(frozen=True, slots=True)
class Gold:
    """`turn_id` is None for a dialogue's label, and `revision_id` for the original text."""

    dialogue_id: int
    turn_id: int | None
    scheme_id: int
    revision_id: int | None
    value: Any
    adjudicated: bool
    agreeing: int
    votes: int


def verdict_of(labels: Iterable[Label]) -> Verdict:
    """From all the labels of one unit under one scheme."""
    return Verdict(*votes_and_ruling(labels))


def choose_gold(labels: list[Label]) -> Label | None:
    return verdict_of(labels).gold


def choose_gold_or_best(labels: list[Label]) -> Label | None:
    """Gold where annotators have judged the unit, and elsewhere its most trusted other label."""
    verdict = verdict_of(labels)
    return verdict.gold if verdict.votes or verdict.ruling else best(labels)


def gold_labels(
    dialogues: QuerySet[Dialogue], schemes: Iterable[Scheme] | None = None
) -> Iterator[Gold]:
    """Streams the gold of these dialogues. A unit without a majority or a ruling has none."""
    for labels in units(dialogues, ANNOTATED, schemes):
        verdict = verdict_of(labels)
        if (gold := verdict.gold) is not None:
            agreeing = sum(answer_key(v.value) == answer_key(gold.value) for v in verdict.votes)
            unit = (gold.dialogue_id, gold.turn_id, gold.scheme_id, gold.revision_id)
            yield Gold(*unit, gold.value, gold is verdict.ruling, agreeing, len(verdict.votes))


def units(
    dialogues: QuerySet[Dialogue], which: Q, schemes: Iterable[Scheme] | None = None
) -> Iterator[list[Label]]:
    """Streams the labels that meet `which`: one list for each unit and scheme.

    For speed they are rows that have a label's main attributes, and not model instances.
    """
    if schemes is not None:
        which &= Q(scheme__in=[scheme.pk for scheme in schemes])
    ids = array("q", dialogues.order_by("pk").values_list("pk", flat=True).iterator())
    for batch in batches(ids, 250):
        found: dict[tuple[int, int | None, int], list[Any]] = defaultdict(list)
        rows = Label.objects.filter(which, dialogue__in=batch).order_by("pk")
        for row in rows.values_list(*_FIELDS, *_DETAILS, named=True):
            found[row.dialogue_id, row.turn_id, row.scheme_id].append(row)
        yield from found.values()
