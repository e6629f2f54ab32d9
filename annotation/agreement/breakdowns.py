"""Agreement for each label, for each rater, and as the work went on."""

from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np

from annotation.agreement.alpha import alpha
from annotation.agreement.bootstrap import FEWEST_CLUSTERS, Estimate, Statistic, estimates
from annotation.agreement.kappa import observed
from annotation.agreement.ratings import Floats, Ratings

MOST_LABELS = 40
MOST_LEFT_OUT = 25
FEWEST_PERIODS = 2
MOST_PERIODS = 10


@dataclass(frozen=True, slots=True)
class LabelRow:
    """`specific` is the chance that another rater gave the label too, where one did."""

    label: str
    given: int
    specific: float | None
    alpha: Estimate


@dataclass(frozen=True, slots=True)
class RaterRow:
    """`observed` is how often another rater of the same unit gave the same answer."""

    rater: str
    ratings: int
    observed: float
    mean: float | None
    alpha_without: float | None


@dataclass(frozen=True, slots=True)
class Period:
    start: datetime
    end: datetime
    units: int
    observed: float | None
    alpha: Estimate


def commonest_labels(ratings: Ratings) -> list[int]:
    """Positions in `label_names`, in that order."""
    given = ratings.label_counts.sum(0)
    return sorted(map(int, np.argsort(-given, kind="stable")[:MOST_LABELS]))


def by_label(ratings: Ratings, resamples: int, seed: int) -> list[LabelRow]:
    """Each label against all else, as a question of yes or no."""
    chosen, sizes = commonest_labels(ratings), ratings.sizes
    counts = ratings.label_counts.tocsc()
    statistics, shares = [], []
    for label in chosen:
        given = counts[:, [label]].toarray()[:, 0]
        missed = given * (sizes - given) / (sizes - 1)
        total = int(given.sum())
        reason = "every rating has it" if total else "nobody gave it"
        sums = ratings.by_cluster(np.column_stack([sizes, given, missed]))
        statistics.append(Statistic(sums, _binary_alpha, reason))
        shares.append((total, float(1 - missed.sum() / total) if total else None))
    found = zip(chosen, shares, estimates(statistics, resamples, seed), strict=True)
    return [LabelRow(ratings.label_names[n], *share, value) for n, share, value in found]


def _binary_alpha(totals: Floats) -> Floats:
    n, given, missed = totals
    value: Floats = 1 - (n - 1) * missed / (given * (n - given))
    return value


def by_rater(ratings: Ratings) -> list[RaterRow]:
    alike = (ratings.counts[ratings.row, ratings.value] - 1) / (ratings.sizes[ratings.row] - 1)
    given, agreed = np.bincount(ratings.rater), np.bincount(ratings.rater, alike)
    numbers = ratings.numbers if ratings.ordered else None
    sums = None if numbers is None else np.bincount(ratings.rater, numbers[ratings.value])
    active, rows = np.flatnonzero(given).tolist(), []
    for n in active:
        without = None
        if len(active) <= MOST_LEFT_OUT and (rest := ratings.where(ratings.rater != n).paired()):
            without = estimates([alpha(rest, rest.level)], 0, 0)[0].value
        mean = None if sums is None else float(sums[n] / given[n])
        share = float(agreed[n] / given[n])
        rows.append(RaterRow(ratings.raters[n], int(given[n]), share, mean, without))
    return rows


def over_time(ratings: Ratings, resamples: int, seed: int) -> list[Period]:
    """Equal runs of dialogues, in the order in which each got its last rating."""
    count = min(MOST_PERIODS, ratings.clusters // FEWEST_CLUSTERS)
    if ratings.time is None or count < FEWEST_PERIODS:
        return []
    finished = np.zeros(ratings.clusters)
    np.maximum.at(finished, ratings.column, ratings.time)
    periods = []
    for run in np.array_split(np.argsort(finished, kind="stable"), count):
        part = ratings.where(np.isin(ratings.column, run)).compact()
        raw, value = estimates([observed(part), alpha(part, part.level)], resamples, seed)
        start, end = (datetime.fromtimestamp(finished[run[n]], UTC) for n in (0, -1))
        periods.append(Period(start, end, part.units, raw.value, value))
    return periods
