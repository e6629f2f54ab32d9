"""Which labels are given in place of which. A cell counts units, so that it can list them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from annotation.agreement.alpha import coincidences
from annotation.agreement.breakdowns import commonest_labels
from annotation.agreement.kappa import Pair
from annotation.agreement.options import Level
from annotation.agreement.ratings import NO_LABEL, Ints, Ratings, Sparse, tally


@dataclass(frozen=True, eq=False)
class Confusion:
    """With `raters`, the first gave the row's label and the second the column's. Without, any two.

    `members` is units by cells, and `keys` has each unit's key.
    """

    labels: list[str]
    raters: tuple[str, str] | None
    members: Sparse
    keys: Ints

    @property
    def counts(self) -> list[list[int]]:
        size = len(self.labels)
        totals = np.diff(self.members.indptr).reshape(size, size)
        return [list(map(int, row)) for row in totals]

    def units_in(self, row: str, column: str) -> Ints:
        if row not in self.labels or column not in self.labels:
            return self.keys[:0]
        cell = self.labels.index(row) * len(self.labels) + self.labels.index(column)
        return np.sort(self.keys[self.members[:, [cell]].tocoo().row])


def confusion_of(ratings: Ratings, pair: Pair | None = None) -> Confusion:
    labels = [ratings.label_names[n] for n in commonest_labels(ratings)]
    if ratings.level == Level.SET and NO_LABEL not in labels:
        labels.append(NO_LABEL)
    if pair is None:
        ones = np.ones(ratings.units)
        unit, first, second, times = coincidences(ratings, np.arange(ratings.units), ones)
        # One rating alone does not coincide with itself.
        real = (first != second) | (times > 1)
        unit, first, second, raters = unit[real], first[real], second[real], None
    else:
        unit, first = ratings.row[pair.ours], ratings.value[pair.ours]
        second = ratings.value[pair.theirs]
        raters = ratings.raters[pair.first], ratings.raters[pair.second]
    size, index = len(ratings.categories), {label: n for n, label in enumerate(labels)}
    kinds, kind = np.unique(first * size + second, return_inverse=True)
    sets = [category.labels for category in ratings.categories]
    places = [
        (n, index[row] * len(labels) + index[column])
        for n, code in enumerate(kinds.tolist())
        for row, column in _cells(sets[code // size], sets[code % size])
        if row in index and column in index
    ]
    rows, cells = np.array(places, np.int64).reshape(-1, 2).T
    members = tally(unit, kind, (ratings.units, len(kinds))) @ tally(
        rows, cells, (len(kinds), len(labels) ** 2)
    )
    return Confusion(labels, raters, members.tocsc(), np.unique(ratings.unit))


def _cells(ours: frozenset[str], theirs: frozenset[str]) -> Iterator[tuple[str, str]]:
    """Shared labels agree. What only one gave is set against what only the other gave."""
    yield from ((label, label) for label in ours & theirs)
    if ours != theirs or not ours:
        yield from product(ours - theirs or [NO_LABEL], theirs - ours or [NO_LABEL])
