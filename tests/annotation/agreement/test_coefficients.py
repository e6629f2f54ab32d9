"""Our sums against statsmodels, scikit-learn, nltk and the krippendorff package."""

import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from nltk.metrics.agreement import AnnotationTask
from nltk.metrics.distance import masi_distance
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from annotation.agreement import kappa
from annotation.agreement.options import Level
from annotation.agreement.ratings import Category, Ratings, Sample
from annotation.agreement.report import Report

SCALE = [1, 2, 3, 5, 8]
SETS = [frozenset(letters) for letters in ("a", "b", "ab", "bc", "abc", "d", "")]


def tables(values, gaps=True):
    cell = st.sampled_from([*values, None] if gaps else values)
    return st.integers(2, 4).flatmap(
        lambda raters: st.lists(st.lists(cell, min_size=raters, max_size=raters), min_size=2)
    )


def report_of(table, level=Level.ORDINAL, per_cluster=1, resamples=0, seed=0):
    values = SETS if level == Level.SET else SCALE
    categories = [
        Category.of_set(v) if level == Level.SET else Category.single(str(v), v) for v in values
    ]
    cells = [
        (unit, rater, values.index(value))
        for unit, row in enumerate(table)
        for rater, value in enumerate(row)
        if value is not None
    ]
    unit, rater, value = np.array(cells, np.int64).reshape(-1, 3).T
    names = "ABCD"[: len(table[0])]
    ratings = Ratings(level, categories, list(names), unit, unit // per_cluster, rater, value)
    return Report(Sample("Test", ratings), resamples, seed)


def paired_values(table):
    rows = [[value for value in row if value is not None] for row in table]
    return {value for row in rows if len(row) > 1 for value in row}


def their_alpha(table, level):
    return krippendorff.alpha(np.array(table, float).T, level_of_measurement=level)


def by_sums(statistic):
    return statistic.formula(statistic.sums @ np.ones((statistic.sums.shape[1], 1)))[0]


@given(tables(SCALE), st.integers(1, 3))
def test_alpha_equals_the_krippendorff_packages(table, per_cluster):
    assume(len(paired_values(table)) > 1)
    found = report_of(table, per_cluster=per_cluster).coefficients
    for level in ("nominal", "ordinal", "interval"):
        assert found[f"alpha_{level}"].estimate.value == pytest.approx(their_alpha(table, level))


@given(tables(SETS))
def test_masi_alpha_equals_nltks(table):
    assume(len(paired_values(table)) > 1)
    data = [(r, u, v) for u, row in enumerate(table) for r, v in enumerate(row) if v is not None]
    task = AnnotationTask(data, distance=lambda a, b: masi_distance(a, b) if a or b else 0)
    assert report_of(table, Level.SET).suited.estimate.value == pytest.approx(task.alpha())


@given(tables(SCALE, gaps=False))
def test_fleiss_kappa_equals_statsmodels(table):
    assume(len(paired_values(table)) > 1)
    report, expected = report_of(table), fleiss_kappa(aggregate_raters(np.array(table))[0])
    assert report.coefficients["fleiss_kappa"].estimate.value == pytest.approx(expected)
    assert by_sums(kappa.fleiss_kappa(report.ratings)) == pytest.approx(expected)


@given(tables(SCALE), st.sampled_from(["plain", "linear", "quadratic"]))
def test_cohens_kappa_equals_scikit_learns_over_the_whole_scale(table, weights):
    both = [row[:2] for row in table if None not in row[:2]]
    assume(len(paired_values(both)) > 1)
    expected = cohen_kappa_score(
        *zip(*both, strict=True), labels=SCALE, weights=None if weights == "plain" else weights
    )
    report = report_of(table)
    assert report.pairs[0].kappas[weights].value == pytest.approx(expected)
    assert report.pairs[0].units == len(both)
    pair = kappa.pair_of(report.ratings, 0, 1)
    assert by_sums(kappa.cohen_kappa(report.ratings, pair, weights)) == pytest.approx(expected)


@given(tables(SETS))
def test_a_labels_alpha_is_that_of_giving_it_or_not(table):
    for row in report_of(table, Level.SET).by_label:
        binary = [[None if v is None else row.label in v for v in unit] for unit in table]
        if len(paired_values(binary)) > 1:
            assert row.alpha.value == pytest.approx(their_alpha(binary, "nominal"))
        else:
            assert row.alpha.value is None
            assert row.alpha.undefined


def noisy(dialogues, turns):
    rng = np.random.default_rng(3)
    truth = rng.choice(SCALE, (dialogues * turns, 1))
    care = np.repeat(rng.choice([0.1, 1.0], dialogues), turns)[:, None]
    shape = (len(truth), 3)
    return np.where(rng.random(shape) < care, truth, rng.choice(SCALE, shape))


def test_the_interval_is_that_of_redrawing_whole_dialogues_one_resample_at_a_time():
    table, rng = noisy(12, 5), np.random.default_rng(7)
    drawn = [table.reshape(12, 5, 3)[rng.integers(12, size=12)].reshape(-1, 3) for _ in range(60)]
    report = report_of(table.tolist(), per_cluster=5, resamples=60, seed=7)
    slow = {
        report.suited.estimate: [their_alpha(rows, "ordinal") for rows in drawn],
        report.coefficients["fleiss_kappa"].estimate: [
            fleiss_kappa(aggregate_raters(rows)[0]) for rows in drawn
        ],
        report.pairs[0].kappas["linear"]: [
            cohen_kappa_score(*rows.T[:2], labels=SCALE, weights="linear") for rows in drawn
        ],
    }
    assert len(slow) == 3
    for found, values in slow.items():
        assert [found.low, found.high] == pytest.approx(np.percentile(values, [2.5, 97.5]))


def test_turns_of_one_dialogue_are_not_taken_as_independent():
    table = noisy(30, 20).tolist()
    by_turn, by_dialogue = (
        report_of(table, per_cluster=size, resamples=300).suited.estimate for size in (1, 20)
    )
    assert by_dialogue.value == pytest.approx(by_turn.value)
    assert by_dialogue.high - by_dialogue.low > 2 * (by_turn.high - by_turn.low)


def test_a_careless_rater_stands_out():
    table = [[v, v, SCALE[n * n % 5]] for n, v in enumerate(SCALE * 4)]
    first, _, careless = report_of(table).by_rater
    assert careless.alpha_without == pytest.approx(1)
    assert careless.observed == pytest.approx(0.4)
    assert first.observed == pytest.approx(0.7)
    assert first.alpha_without == pytest.approx(their_alpha([r[1:] for r in table], "ordinal"))


def test_a_confusion_cell_of_sets_holds_what_one_gave_in_place_of_the_other():
    a, _, ab, bc, _, _, nothing = SETS
    confusion = report_of([[ab, bc], [a, ab], [nothing, nothing]], Level.SET).confusion("A", "B")
    filled = {
        (row, column): confusion.units_in(row, column).tolist()
        for row, counts in zip(confusion.labels, confusion.counts, strict=True)
        for column, count in zip(confusion.labels, counts, strict=True)
        if count
    }
    assert filled == {
        ("b", "b"): [0],
        ("a", "c"): [0],
        ("a", "a"): [1],
        ("(no label)", "b"): [1],
        ("(no label)", "(no label)"): [2],
    }
