import csv

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from collection.reports.factors import confirmatory_fit
from collection.reports.inference import cronbach_alpha, holm, summarise, welch

ratings = st.lists(st.integers(0, 7), min_size=2, max_size=30)


@pytest.fixture
def pupils(corpora):
    with (corpora / "cfa" / "HolzingerSwineford1939.csv").open() as file:
        return [[float(row[f"x{n}"]) for n in range(1, 10)] for row in csv.DictReader(file)]


def test_the_holzinger_swineford_fit_is_lavaans(pupils):
    fit = confirmatory_fit(pupils, [0, 0, 0, 1, 1, 1, 2, 2, 2])
    figures = (fit.chi_square, fit.cfi, fit.tli, fit.rmsea, fit.srmr)
    assert [round(figure, 3) for figure in figures] == [85.306, 0.931, 0.896, 0.092, 0.065]
    assert (fit.df, fit.warnings) == (24, ())


def test_the_holzinger_swineford_alphas(pupils):
    alphas = [cronbach_alpha([row[at : at + 3] for row in pupils]) for at in (0, 3, 6)]
    # The third is 0.688455, which is often quoted as 0.689 by way of 0.6885.
    assert [round(alpha, 4) for alpha, _ in alphas] == [0.6261, 0.8827, 0.6885]
    assert all(low < alpha < high for alpha, (low, high) in alphas)


def two_factors(people):
    rng = np.random.default_rng(0)
    factors = rng.multivariate_normal([0, 0], [[1, 0.4], [0.4, 1]], people)
    return (0.8 * factors[:, [0, 0, 0, 1, 1, 1]] + 0.6 * rng.normal(size=(people, 6))).tolist()


def test_a_known_model_is_recovered():
    fit = confirmatory_fit(two_factors(5000), [0, 0, 0, 1, 1, 1])
    assert fit.loadings == pytest.approx([0.8] * 6, abs=0.03)
    assert fit.correlations[0][1] == pytest.approx(0.4, abs=0.03)
    assert fit.rmsea < 0.02 < 0.2 < confirmatory_fit(two_factors(5000), [0, 1, 0, 1, 0, 1]).rmsea


def test_a_small_sample_gets_a_warning_and_an_impossible_one_a_reason():
    assert "too small" in confirmatory_fit(two_factors(60), [0, 0, 0, 1, 1, 1]).warnings[0]
    assert "more complete answers" in confirmatory_fit(two_factors(6), [0, 0, 0, 1, 1, 1])
    assert "four items" in confirmatory_fit([row[:3] for row in two_factors(60)], [0, 0, 0])
    assert "same answer" in confirmatory_fit([[*r[:3], 1] for r in two_factors(60)], [0] * 4)
    assert "follow exactly" in confirmatory_fit([[*r[:3], r[0]] for r in two_factors(60)], [0] * 4)


@given(ratings, ratings)
def test_welchs_test_is_scipys(first, second):
    assume(len(set(first)) > 1 and len(set(second)) > 1)
    ours, theirs = welch(first, second), stats.ttest_ind(first, second, equal_var=False)
    assert (ours.t, ours.df, ours.p) == pytest.approx((theirs.statistic, theirs.df, theirs.pvalue))
    assert ours.interval == pytest.approx(tuple(theirs.confidence_interval()))
    student = stats.ttest_ind(first, second).statistic
    assert ours.d == pytest.approx(student * (1 / len(first) + 1 / len(second)) ** 0.5)
    expected = stats.ttest_1samp(first, 0).confidence_interval()
    assert summarise(first).interval == pytest.approx(tuple(expected))


def test_what_cannot_be_computed_says_why():
    assert welch([1], [1, 2]) == "needs two in each condition"
    assert welch([1, 1], [2, 2]) == "nothing varies within the conditions"
    assert cronbach_alpha([[1, 2], [2, 1], [0, 3]]) is None


def test_holms_correction_by_hand():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
