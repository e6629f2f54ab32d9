"""The experiment of "Collecting Better Training Data using Biased Agent Policies", section 4.

Each fold of the natural dialogues in turn is learnt from, and the others are the test set. Every
method is scored on that same test set, after the same number of labelled utterances.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from statistics import fmean, stdev
from typing import Any

from scipy import stats

from training.ml.svm import Example, Settings, fit
from training.snapshots.proportions import draw, factors

NATURAL, OVER, UNDER, BIASED, UNREPHRASED = "natural", "over", "under", "biased", "no_rephrases"
_POINTS = 10


@dataclass(frozen=True, slots=True)
class Utterance:
    example: Example
    rephrase: bool = False


# A dialogue's labelled utterances, in order.
Talk = Sequence[Utterance]
# One fitted model's F1: `method`, `size`, `macro`, `micro`, and `labels` by name.
Score = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Fold:
    """The utterances of each method, in the order in which they are labelled, and the test set."""

    pools: dict[str, list[Example]]
    test: list[Example]


def folds_of(
    natural: Sequence[Talk], biased: Sequence[Talk], count: int, seed: str
) -> Iterator[Fold]:
    rng = random.Random(seed)
    # A curve ends with the shortest fold, so each dialogue joins the one that has least so far.
    dealt: list[list[Example]] = [[] for _ in range(count)]
    for talk in rng.sample(natural, len(natural)):
        min(dealt, key=len).extend(utterance.example for utterance in talk)
    shuffled = rng.sample(biased, len(biased))
    for number, train in enumerate(dealt):
        pools = dict.fromkeys((NATURAL, OVER, UNDER), train)
        # Evenly spaced starts keep the folds' biased dialogues as far apart as the corpus allows.
        start = number * len(shuffled) // count
        if drawn := list(chain(*shuffled[start:], *shuffled[:start])):
            pools[BIASED] = [u.example for u in drawn]
        if any(u.rephrase for u in drawn):
            pools[UNREPHRASED] = [u.example for u in drawn if not u.rephrase]
        yield Fold(pools, [e for other in dealt if other is not train for e in other])


def sizes_up_to(most: int) -> list[int]:
    """At most ten sizes, a round step apart."""
    power = 10 ** max(0, len(str(most)) - 2)
    step = next(power * m for m in (1, 2, 5, 10) if most // (power * m) <= _POINTS)
    return list(range(step, most + 1, step))


def scores_of(
    fold: Fold,
    sizes: Sequence[int],
    labels: Sequence[str],
    settings: Settings,
    seed: str,
    progress: Callable[[float], None] = lambda done: None,
) -> list[Score]:
    """A size counts utterances before any resampling. A method stops where its pool ends."""
    points = [(method, n) for method, pool in fold.pools.items() for n in sizes if n <= len(pool)]
    scores = []
    for done, (method, size) in enumerate(points):
        progress(done / len(points))
        train = fold.pools[method][:size]
        if method in (OVER, UNDER):
            train = resampled(train, method, random.Random(f"{seed}:{method}:{size}"))
        given: list[list[str]] = [[] for _ in fold.test]
        if any(example.names for example in train):
            weights = fit(train, settings)
            given = [weights.decide(example.features)[0] for example in fold.test]
        scores.append({"method": method, "size": size, **f1_of(fold.test, given, labels)})
    return scores


def resampled(examples: Sequence[Example], method: str, rng: random.Random) -> list[Example]:
    """Towards equal counts of the labels that have come up. An utterance with none stays once."""
    bags = [tuple(sorted(example.names)) for example in examples]
    low, high = (1, len(bags)) if method == OVER else (1 / len(bags), 1)
    found = factors(bags, dict.fromkeys(chain(*bags), 1.0), low, high)
    copies = draw(bags, found, rng)
    return [example for example, n in zip(examples, copies, strict=True) for _ in range(n)]


def only(example: Example, labels: Sequence[str]) -> Example:
    """With no other labels, and with no weight that an earlier balancing left on it."""
    return replace(example, names=tuple(n for n in example.names if n in labels), weight=1.0)


def f1_of(test: Sequence[Example], given: Sequence[Sequence[str]], labels: Sequence[str]) -> Score:
    """The macro average covers the labels that the test set has, so it is alike for all methods."""
    by_label, all_right, all_counted = {}, 0, 0
    for label in labels:
        true = {n for n, example in enumerate(test) if label in example.names}
        said = {n for n, names in enumerate(given) if label in names}
        right, counted = len(true & said), len(true) + len(said)
        all_right, all_counted = all_right + right, all_counted + counted
        if true:
            by_label[label] = 2 * right / counted
    macro = fmean(list(by_label.values()) or [0])
    return {"macro": macro, "micro": 2 * all_right / max(all_counted, 1), "labels": by_label}


def band(values: Sequence[float], folds: int, floor: float = 0) -> dict[str, float]:
    """The mean, with Student's 95% interval.

    Repeats deal out the same dialogues again, so they steady the estimate and do not narrow it.
    """
    mean, count = fmean(values), min(folds, len(values))
    half = stats.t.ppf(0.975, count - 1) * stdev(values) / math.sqrt(count) if count > 1 else 1
    ends = {"value": mean, "low": max(floor, mean - half), "high": min(1, mean + half)}
    return {name: round(float(value), 4) for name, value in ends.items()}


def curves_of(by_fold: Sequence[Sequence[Score]], folds: int) -> dict[str, list[dict[str, Any]]]:
    """Each method's points. `gain` is its macro F1 less the natural one's, fold by fold."""
    points: dict[tuple[str, int], list[Score]] = {}
    for score in chain(*by_fold):
        points.setdefault((score["method"], score["size"]), []).append(score)
    curves: dict[str, list[dict[str, Any]]] = {}
    for (method, size), scores in points.items():
        point: dict[str, Any] = {"size": size}
        point |= {key: band([score[key] for score in scores], folds) for key in ("macro", "micro")}
        point["labels"] = {
            name: band(
                [score["labels"][name] for score in scores if name in score["labels"]], folds
            )
            for name in dict.fromkeys(name for score in scores for name in score["labels"])
        }
        if method != NATURAL:
            pairs = zip(scores, points[NATURAL, size], strict=True)
            point["gain"] = band([a["macro"] - b["macro"] for a, b in pairs], folds, floor=-1)
        curves.setdefault(method, []).append(point)
    return curves
