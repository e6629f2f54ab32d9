import random
from collections import Counter

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from training.ml.curves import Utterance, band, f1_of, folds_of, resampled, sizes_up_to
from training.ml.svm import Example


def examples(*names):
    return [Example("d", {}, tuple(name)) for name in names]


def talks(prefix, count):
    return [
        [Utterance(Example(f"{prefix}{n}", {}, ("a",)), turn == 1) for turn in range(2 + n % 5)]
        for n in range(count)
    ]


def test_each_natural_dialogue_is_learnt_from_once_and_else_tested_on():
    folds = list(folds_of(talks("n", 20), talks("b", 40), 4, "0"))
    learnt = [{e.dialogue for e in fold.pools["natural"]} for fold in folds]
    assert sum(map(len, learnt)) == 20
    for fold, train in zip(folds, learnt, strict=True):
        assert {e.dialogue for e in fold.test} == set().union(*learnt) - train
        assert len(fold.pools["biased"]) - len(fold.pools["no_rephrases"]) == 40
    starts = [{e.dialogue for e in fold.pools["biased"][:20]} for fold in folds]
    assert len(set().union(*starts)) == sum(map(len, starts))


@pytest.mark.parametrize(("method", "each"), [("over", 12), ("under", 2)])
def test_resampling_evens_the_labels_out(method, each):
    drawn = resampled(examples(*"a" * 12, *"b" * 5, *"cc", ""), method, random.Random(0))
    assert Counter(e.names for e in drawn) == {("a",): each, ("b",): each, ("c",): each, (): 1}


def test_f1_agrees_with_scikit_learn():
    truth, said = np.random.default_rng(0).random((2, 60, 3)) < 0.4
    names = [[["abc"[n] for n in np.flatnonzero(row)] for row in rows] for rows in (truth, said)]
    score = f1_of(examples(*names[0]), names[1], "abc")
    for average in ("macro", "micro"):
        assert score[average] == pytest.approx(f1_score(truth, said, average=average))


def test_a_band_is_students_interval_and_repeats_do_not_narrow_it():
    values = [0.5, 0.55, 0.6, 0.52, 0.58]
    ends = stats.ttest_1samp(values, 0).confidence_interval()
    once, often = band(values, 5), band(values * 10, 5)
    assert (once["low"], once["high"]) == pytest.approx(ends, abs=1e-4)
    assert often["high"] - often["low"] > 0.85 * (once["high"] - once["low"])


def test_sizes_are_round_and_few():
    assert sizes_up_to(3) == [1, 2, 3]
    assert sizes_up_to(94) == list(range(10, 91, 10))
    assert sizes_up_to(480) == list(range(50, 451, 50))
