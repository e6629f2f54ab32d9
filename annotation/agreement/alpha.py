"""Krippendorff's alpha, as in his "Computing Krippendorff's Alpha-Reliability".

nltk's alpha has no ordinal metric, loops in Python, and gives 1 where alpha is undefined; the
krippendorff package is GPL. The tests hold this one equal to both.
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from agents.errors import InputError
from annotation.agreement.bootstrap import Estimate, Statistic, for_products
from annotation.agreement.options import Level
from annotation.agreement.ratings import Floats, Ints, Ratings, Sparse, membership, tally

ONE_LABEL = "every rating is the same, so chance alone would agree perfectly"
MOST_PAIRS = 20_000_000


def alpha(ratings: Ratings, level: Level) -> Statistic | Estimate:
    """Over paired ratings: 1 − (n − 1) Σ o_ck δ_ck / Σ n_c n_k δ_ck."""
    size = len(ratings.categories)
    shares = 1 / (ratings.sizes - 1)
    cluster, first, second, weight = coincidences(ratings, ratings.column_of_unit, shares)
    differ = first < second
    cells, cell = np.unique(first[differ] * size + second[differ], return_inverse=True)
    first, second = np.divmod(cells, size)
    observed = tally(cell, cluster[differ], (len(cells), ratings.clusters), 2 * weight[differ])
    similar, numbers = None, ratings.numbers
    if level == Level.SET and (similar := masi_similarity(ratings)) is None:
        return Estimate(None, undefined="there are too many different sets to compare")
    # Only the ordinal distances change with the resample, so the others are summed at once.
    if level != Level.ORDINAL:
        distance = np.ones(len(cells))
        if similar is not None and len(cells):
            distance -= similar[first, second]
        elif level == Level.INTERVAL and numbers is not None:
            distance = (numbers[first] - numbers[second]) ** 2
        observed = (distance @ observed)[None, :]

    def formula(totals: Floats) -> Floats:
        margins, disagreement = totals[:size], totals[size:]
        n = margins.sum(0)
        if level == Level.ORDINAL:
            # The ordinal metric is the interval metric on mid-ranks.
            places = margins.cumsum(0) - margins / 2
            disagreement = disagreement * (places[first] - places[second]) ** 2
            expected = _spread(margins, places)
        elif level == Level.INTERVAL and numbers is not None:
            expected = _spread(margins, numbers[:, None])
        else:
            expected = n**2 - (margins * (margins if similar is None else similar @ margins)).sum(0)
        varied = np.count_nonzero(margins, axis=0) > 1
        return np.where(varied, 1 - (n - 1) * disagreement.sum(0) / expected, np.nan)

    margins = ratings.by_cluster(ratings.counts)
    return Statistic(vstack([margins, csr_array(observed)]), formula, ONE_LABEL)


def _spread(margins: Floats, places: Floats) -> Floats:
    """Σ n_c n_k (x_c − x_k)², without forming the pairs."""
    n = margins.sum(0)
    centred = places - (margins * places).sum(0) / n
    spread: Floats = 2 * n * (margins * centred**2).sum(0)
    return spread


def coincidences(ratings: Ratings, group: Ints, weight: Floats) -> tuple[Ints, Ints, Ints, Floats]:
    """For each group of units and two categories, Σ weight · n_uc · n_uk where that is not 0."""
    counts, size = ratings.counts.tocoo(), len(ratings.categories)
    if (np.bincount(counts.row) ** 2).sum() > MOST_PAIRS:
        raise InputError(
            f"These ratings hold more than {MOST_PAIRS:,} pairs of different values on one unit, "
            "which is the limit. Check that the raters are the columns, or round the values."
        )
    keys, key = np.unique(group[counts.row] * size + counts.col, return_inverse=True)
    left = tally(key, counts.row, (len(keys), ratings.units), counts.data * weight[counts.row])
    product = (left @ ratings.counts).tocoo()
    groups, first = np.divmod(keys[product.row], size)
    return groups, first, product.col.astype(np.int64), product.data


def masi_similarity(ratings: Ratings) -> Sparse | None:
    """1 − Passonneau's MASI distance between categories, or None if that is too large to hold.

    It is Jaccard's index times 1 for equal sets, 2/3 for a subset, and 1/3 for an overlap. Two
    empty sets are equal, where nltk divides by zero.
    """
    sets = [category.members for category in ratings.categories]
    members = membership(sets, sorted(frozenset().union(*sets)))
    if min((members.sum(0) ** 2).sum(), len(sets) ** 2) > MOST_PAIRS:
        return None
    shared = (members @ members.T).tocoo()
    sizes = members.sum(1)
    apart = shared.row != shared.col
    rows, columns, both = shared.row[apart], shared.col[apart], shared.data[apart]
    subset = both == np.minimum(sizes[rows], sizes[columns])
    similar = both / (sizes[rows] + sizes[columns] - both) * np.where(subset, 2 / 3, 1 / 3)
    same = np.arange(len(sets))
    shape = (len(sets), len(sets))
    return for_products(tally(rows, columns, shape, similar) + tally(same, same, shape))
