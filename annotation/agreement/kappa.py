"""Raw agreement, and the kappas of Fleiss and of Cohen.

statsmodels gives each kappa's value. It takes one dense table at a time, so the intervals, and
the value where that table would be huge, come from sums that the tests hold equal to it.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import triu, vstack

from annotation.agreement.alpha import ONE_LABEL
from annotation.agreement.bootstrap import Estimate, Statistic
from annotation.agreement.options import Level
from annotation.agreement.ratings import Floats, Ints, Ratings, ranks, tally

WEIGHTS = {"plain": 0, "linear": 1, "quadratic": 2}
_LARGEST_TABLE = 4_000_000
_MOST_CATEGORIES = 500


@dataclass(frozen=True, eq=False)
class Pair:
    """Two raters, and where their ratings of the same units lie in the arrays."""

    first: int
    second: int
    ours: Ints
    theirs: Ints


def observed(ratings: Ratings) -> Statistic:
    """The share of a unit's pairs of ratings that are equal, averaged over units."""
    return _mean(ratings, _agreeing(ratings))


def unanimous(ratings: Ratings) -> Statistic:
    return _mean(ratings, (_agreeing(ratings) == 1).astype(float))


def fleiss_kappa(ratings: Ratings) -> Statistic | Estimate:
    fewest, most = ratings.sizes.min(), ratings.sizes.max()
    if fewest != most:
        return Estimate(
            None,
            undefined=f"it needs equally many ratings of each, and they have {fewest} to {most}",
        )

    def formula(totals: Floats) -> Floats:
        chance = ((totals[2:] / totals[2:].sum(0)) ** 2).sum(0)
        return np.where(chance < 1, (totals[0] / totals[1] - chance) / (1 - chance), np.nan)

    def library() -> float:
        from statsmodels.stats.inter_rater import fleiss_kappa

        return float(fleiss_kappa(ratings.counts.toarray()))

    sums = vstack([observed(ratings).sums, ratings.by_cluster(ratings.counts)])
    fits = ratings.units * len(ratings.categories) <= _LARGEST_TABLE
    return Statistic(sums, formula, ONE_LABEL, library if fits else None)


def pairs_of(ratings: Ratings, limit: int) -> tuple[list[Pair], int]:
    """Up to `limit` pairs, those with the most units in common, and how many pairs there are."""
    rated = tally(ratings.rater, ratings.row, (len(ratings.raters), ratings.units))
    shared = triu(rated @ rated.T, k=1).tocoo()
    best = np.lexsort((shared.col, shared.row, -shared.data))[:limit]
    chosen = sorted((int(shared.row[n]), int(shared.col[n])) for n in best)
    return [pair_of(ratings, *raters) for raters in chosen], shared.nnz


def pair_of(ratings: Ratings, first: int, second: int) -> Pair:
    ours, theirs = (np.flatnonzero(ratings.rater == rater) for rater in (first, second))
    place = np.full(ratings.units, -1)
    place[ratings.row[theirs]] = theirs
    theirs = place[ratings.row[ours]]
    return Pair(first, second, ours[theirs >= 0], theirs[theirs >= 0])


def cohen_kappa(ratings: Ratings, pair: Pair, weights: str = "plain") -> Statistic | Estimate:
    """Weights count steps along the whole scale, or at the interval level the difference."""
    power = WEIGHTS[weights]
    given = np.stack([ratings.value[pair.ours], ratings.value[pair.theirs]])
    used = np.flatnonzero(np.bincount(given.ravel()))
    (ours, theirs), size = ranks(given.ravel()).reshape(given.shape), len(used)
    fits = size <= _MOST_CATEGORIES
    if power and not fits:
        return Estimate(None, undefined=f"there are more than {_MOST_CATEGORIES} different values")
    numbers = ratings.numbers if ratings.level == Level.INTERVAL else None
    places = used.astype(float) if numbers is None else numbers[used]
    distance = np.abs(places[:, None] - places) ** power if power else None
    apart = (ours != theirs).astype(float) if distance is None else distance[ours, theirs]

    def formula(totals: Floats) -> Floats:
        left, right = totals[:size], totals[size:-1]
        n = left.sum(0)
        if distance is None:
            expected = n**2 - (left * right).sum(0)
        else:
            expected = (left * (distance @ right)).sum(0)
        return np.where(expected > 0, 1 - n * totals[-1] / expected, np.nan)

    def library() -> float:
        from statsmodels.stats.inter_rater import cohens_kappa

        table = tally(ours, theirs, (size, size)).toarray()
        return float(cohens_kappa(table, weights=distance, return_results=False))

    sums = tally(
        np.concatenate([ours, size + theirs, np.full(len(ours), 2 * size)]),
        np.tile(ratings.column[pair.ours], 3),
        (2 * size + 1, ratings.clusters),
        np.concatenate([np.ones(2 * len(ours)), apart]),
    )
    return Statistic(sums, formula, ONE_LABEL, library if fits else None)


def _agreeing(ratings: Ratings) -> Floats:
    sizes = ratings.sizes
    shares: Floats = (ratings.counts.power(2).sum(1) - sizes) / (sizes * (sizes - 1))
    return shares


def _mean(ratings: Ratings, per_unit: Floats) -> Statistic:
    sums = ratings.by_cluster(np.column_stack([per_unit, np.ones(ratings.units)]))
    return Statistic(sums, lambda totals: totals[0] / totals[1], "")
