"""The result of a Compare queue: each pair goes to the majority of its votes."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from annotation.drops import in_play
from annotation.judgements import judgements
from annotation.models import Queue
from annotation.queues.selection import Selection
from annotation.queues.slots import FIRST, SECOND, TIE
from annotation.shares import Share


@dataclass(frozen=True)
class Comparison:
    """`votes` maps each item with all its votes in to their counts. The rest are `pending`."""

    votes: dict[int, Counter[str]]
    pending: int

    def share(self, verdict: str) -> Share:
        return Share(sum(majority(v) == verdict for v in self.votes.values()), len(self.votes))

    @property
    def decided(self) -> Share:
        """The first side's share of the pairs that were not ties. Chance is a half."""
        first = self.share(FIRST).count
        return Share(first, first + self.share(SECOND).count)


def majority(votes: Counter[str]) -> str:
    """A side needs more than half of the votes. Anything else is a tie."""
    return next((side for side in (FIRST, SECOND) if 2 * votes[side] > votes.total()), TIE)


def comparison_of(queue: Queue) -> Comparison:
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for judgement in judgements(queue, None):
        votes[judgement.unit][judgement.value] += 1
    full = {item: cast for item, cast in votes.items() if cast.total() >= queue.overlap}
    return Comparison(full, queue.items.filter(in_play()).count() - len(full))


def side_names(queue: Queue) -> tuple[str, str]:
    selection = Selection.from_json(queue.selection)
    sides = [
        (queue.corpus, selection.filter),
        (queue.rival or queue.corpus, selection.rival_filter),
    ]
    first, second = (
        f"{corpus.name} ({wanted.describe()})" if wanted.describe() else corpus.name
        for corpus, wanted in sides
    )
    return first, second
