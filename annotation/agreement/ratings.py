"""Ratings as arrays: the one form that every coefficient reads, whatever their origin."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from annotation.agreement.options import Level

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Sparse = Any

NO_LABEL = "(no label)"


@dataclass(frozen=True, slots=True)
class Category:
    """One distinct answer.

    `labels` are what the breakdowns count, and `members` what MASI compares: for an act, its
    intent and the whole act. `number` is its value on a numeric scale.
    """

    name: str
    labels: frozenset[str]
    members: frozenset[str]
    number: float | None = None

    @classmethod
    def single(cls, name: str, number: float | None = None) -> "Category":
        return cls(name, frozenset([name]), frozenset([name]), number)

    @classmethod
    def of_set(cls, members: frozenset[str], labels: frozenset[str] | None = None) -> "Category":
        name = "; ".join(sorted(members)) or NO_LABEL
        return cls(name, members if labels is None else labels, members)


@dataclass(frozen=True, eq=False)
class Ratings:
    """Each array has one entry for each rating. A missing rating has none: it is never a label.

    `rater` and `value` index `raters` and `categories`, which on a scale are in its order.
    A `cluster` is what the bootstrap draws: a dialogue, or else the unit itself.
    """

    level: Level
    categories: Sequence[Category]
    raters: Sequence[str]
    unit: Ints
    cluster: Ints
    rater: Ints
    value: Ints
    time: Floats | None = None

    def __len__(self) -> int:
        return len(self.unit)

    def where(self, keep: NDArray[np.bool_]) -> "Ratings":
        return replace(
            self,
            unit=self.unit[keep],
            cluster=self.cluster[keep],
            rater=self.rater[keep],
            value=self.value[keep],
            time=None if self.time is None else self.time[keep],
        )

    def paired(self) -> "Ratings":
        """Only the units rated at least twice. Observed and chance agreement both use these."""
        return self.where(self.sizes[self.row] > 1) if 1 in self.sizes else self

    def compact(self) -> "Ratings":
        """Without the categories that nobody gave, which alpha does not need."""
        used = [self.categories[n] for n in np.flatnonzero(np.bincount(self.value)).tolist()]
        return replace(self, categories=used, value=ranks(self.value))

    @cached_property
    def row(self) -> Ints:
        """Each rating's unit, numbered from 0 without gaps."""
        return ranks(self.unit)

    @cached_property
    def column(self) -> Ints:
        """Each rating's cluster, numbered from 0 without gaps."""
        return ranks(self.cluster)

    @cached_property
    def sizes(self) -> Ints:
        """How many ratings each unit has."""
        return np.bincount(self.row)

    @property
    def units(self) -> int:
        return len(self.sizes)

    @cached_property
    def clusters(self) -> int:
        return int(self.column.max(initial=-1)) + 1

    @cached_property
    def column_of_unit(self) -> Ints:
        columns = np.zeros(self.units, np.int64)
        columns[self.row] = self.column
        return columns

    @cached_property
    def counts(self) -> Sparse:
        """Units by categories."""
        return tally(self.row, self.value, (self.units, len(self.categories)))

    @cached_property
    def label_names(self) -> list[str]:
        return list(dict.fromkeys(name for c in self.categories for name in sorted(c.labels)))

    @cached_property
    def label_counts(self) -> Sparse:
        """Units by `label_names`: how many raters gave each."""
        return self.counts @ membership([c.labels for c in self.categories], self.label_names)

    @property
    def ordered(self) -> bool:
        return self.level in (Level.ORDINAL, Level.INTERVAL)

    @cached_property
    def numbers(self) -> Floats | None:
        found = [category.number for category in self.categories]
        return None if None in found else np.array(found, float)

    def by_cluster(self, per_unit: Any) -> Sparse:
        """Sums a matrix of units by features into one of features by clusters."""
        return csr_array(self._holds @ per_unit).T

    @cached_property
    def _holds(self) -> Sparse:
        return tally(self.column_of_unit, np.arange(self.units), (self.clusters, self.units))


@dataclass(frozen=True)
class Sample:
    """Ratings, with all that a reader must be told about them.

    `dropped` counts what was left out, by reason. `others` are coarser or stricter readings of
    the same answers, each of which gets an alpha. With `anonymous`, nobody knows who gave what.
    Where the unit is a word, `turns` has each one's turn.
    """

    title: str
    ratings: Ratings
    unit: str = "item"
    cluster: str = "item"
    task: str = ""
    notes: list[str] = field(default_factory=list)
    dropped: Mapping[str, int] = field(default_factory=dict)
    others: Mapping[str, Ratings] = field(default_factory=dict)
    anonymous: bool = False
    turns: Ints | None = None


def ranks(keys: Ints) -> Ints:
    """Numbers the distinct keys from 0, in order. Keys that lie close together need no sort."""
    if len(keys) and np.ptp(keys) < 20 * len(keys):
        keys = keys - keys.min()
        places: Ints = np.cumsum(np.bincount(keys) > 0)[keys] - 1
        return places
    return np.unique(keys, return_inverse=True)[1].astype(np.int64)


def tally(rows: Any, columns: Any, shape: tuple[int, int], weights: Any = None) -> Sparse:
    """A sparse matrix in which the weights of repeated places add up."""
    weights = np.ones(len(rows)) if weights is None else weights
    return csr_array((weights, (rows, columns)), shape=shape)


def membership(sets: Sequence[frozenset[str]], names: Sequence[str]) -> Sparse:
    """Sets by names, with a one where the set holds the name."""
    index = {name: n for n, name in enumerate(names)}
    places = [(row, index[name]) for row, members in enumerate(sets) for name in members]
    rows, columns = np.array(places, np.int64).reshape(-1, 2).T
    return tally(rows, columns, (len(sets), len(names)))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
