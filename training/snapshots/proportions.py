"""Finds how often to take each unit so that its labels reach wanted shares.

A unit is a turn or a dialogue, and is taken with all its labels. So repeating a rare label also
repeats those that occur with it, and the factors have to be fitted together.
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence

# A unit's label names in order, each as often as it occurs there.
Bag = tuple[str, ...]

_ROUNDS = 600
_CLOSE_ENOUGH = 0.0005


def factors(
    bags: Sequence[Bag], target: Mapping[str, float], low: float, high: float
) -> dict[Bag, float]:
    """A factor from `low` to `high` for each kind of bag that holds a label of the target.

    This is the EM update for mixture weights, which lowers KL(target ‖ shares). With one label to
    a unit it gives the usual answer, a factor in inverse proportion to the label's count.
    """
    import numpy as np

    kinds = sorted(Counter(bag for bag in bags if not target.keys().isdisjoint(bag)).items())
    if not kinds:
        return {}
    column = {name: place for place, name in enumerate(sorted(target))}
    cells = [(row, column[n]) for row, (bag, _) in enumerate(kinds) for n in bag if n in column]
    rows, columns = np.array(cells).T
    sizes, lengths = np.array([count for _, count in kinds]), np.bincount(rows)
    wanted = np.array([target[name] for name in column]) / sum(target.values())
    found = np.ones(len(kinds))
    # bincount adds in a fixed order, unlike BLAS, so every machine gets the same figures.
    for _ in range(_ROUNDS):
        totals = np.bincount(columns, (sizes * found)[rows], len(column))
        shares = totals / totals.sum()
        if np.abs(shares / wanted - 1).max() < _CLOSE_ENOUGH:
            break
        found = np.clip(found * np.bincount(rows, (wanted / shares)[columns]) / lengths, low, high)
    return {bag: round(float(f), 4) for (bag, _), f in zip(kinds, found, strict=True)}


def draw(bags: Sequence[Bag], found: Mapping[Bag, float], rng: random.Random) -> list[int]:
    """Whole numbers of copies. Each kind of bag gets its exact total, to within one."""
    order = list(range(len(bags)))
    rng.shuffle(order)
    order.sort(key=bags.__getitem__)
    copies, owed = [1] * len(bags), 0.5
    for position in order:
        if bags[position] in found:
            owed += found[bags[position]]
            copies[position] = int(owed)
            owed -= copies[position]
    return copies
