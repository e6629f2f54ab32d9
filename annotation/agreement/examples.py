"""The turns behind a cell of the confusion matrix, each with everyone's answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from annotation.agreement.ratings import Ratings, Sample
from annotation.agreement.stored import vote_names
from annotation.models import Queue
from annotation.queues.slots import FIRST, SECOND
from collection.models import Dialogue, Turn


@dataclass(frozen=True, slots=True)
class Place:
    """A dialogue, or a turn in one, and the text to show for it."""

    dialogue: Dialogue
    turn: Turn | None = None
    text: str = ""
    side: str = ""


@dataclass(frozen=True, slots=True)
class Example:
    places: list[Place]
    answers: list[tuple[str, str]]


def turns_of(sample: Sample, units: list[int]) -> list[int]:
    """Words are shown in their turns. Other units stand for themselves."""
    return list(units) if sample.turns is None else sorted(set(sample.turns[units].tolist()))


def examples(queue: Queue, sample: Sample, keys: Sequence[int]) -> list[Example]:
    ratings = next(iter(sample.others.values())) if sample.unit == "word" else sample.ratings
    places = dict(_places(queue, sample.unit, keys))
    return [Example(places[key], _answers(ratings, key)) for key in keys if key in places]


def _places(queue: Queue, unit: str, keys: Sequence[int]) -> Iterator[tuple[int, list[Place]]]:
    if unit == "pair":
        names = vote_names(queue)
        for item in queue.items.filter(pk__in=keys).select_related("dialogue", "rival"):
            sides = ((item.dialogue, FIRST), (item.rival, SECOND))
            yield item.pk, [Place(found, side=names[side]) for found, side in sides if found]
    elif unit == "dialogue":
        for dialogue in Dialogue.objects.filter(pk__in=keys):
            yield dialogue.pk, [Place(dialogue)]
    else:
        turns = Turn.objects.filter(pk__in=keys).select_related("dialogue")
        for turn in turns.prefetch_related("revisions"):
            edit = max(turn.revisions.all(), key=lambda revision: revision.pk, default=None)
            yield turn.pk, [Place(turn.dialogue, turn, (edit or turn).text)]


def _answers(ratings: Ratings, unit: int) -> list[tuple[str, str]]:
    return sorted(
        (ratings.raters[ratings.rater[n]], ratings.categories[ratings.value[n]].name)
        for n in np.flatnonzero(ratings.unit == unit)
    )
