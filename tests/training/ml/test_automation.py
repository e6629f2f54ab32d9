import math
import random

import pytest

from agents.automation.choices import chances_of
from agents.automation.ranker import Ranker
from training.ml.automation.logit import Trial, cut_for, fit_logit
from training.ml.automation.ranking import Pick, ranking_of

GROUPS = ("praise", "request", "plain")


def test_the_logit_finds_the_odds_of_the_choices():
    options = [{"a": 1}, {}]
    weights = fit_logit([options] * 100, [0] * 75 + [1] * 25, penalty=1e-6)
    assert weights["a"] == pytest.approx(math.log(3), abs=1e-3)
    assert chances_of(options, weights) == pytest.approx([0.75, 0.25], abs=1e-3)


def calibrated(seed, count):
    rng = random.Random(seed)
    return [Trial(t, rng.random() < t) for _ in range(count) for t in [1 - rng.random() ** 3 / 2]]


@pytest.mark.parametrize("precision", [0.9, 0.95, 0.98])
def test_a_threshold_keeps_its_precision_on_new_trials(precision):
    cut = cut_for(calibrated(0, 2000), precision)
    passed = [trial.right for trial in calibrated(1, 20_000) if trial.trust >= cut.threshold]
    assert precision <= sum(passed) / len(passed) <= precision + 0.015


@pytest.mark.parametrize(
    "trials", [[Trial(0.999, True)] * 29, [Trial(0.99, n % 2 == 0) for n in range(500)], []]
)
def test_too_few_trials_or_a_boastful_calibration_open_nothing(trials):
    assert cut_for(trials, 0.95).threshold is None


def test_what_was_observed_overrules_a_forecast():
    audits = [Trial(0.99, n % 4 > 0, weight=10) for n in range(40)]
    assert cut_for([Trial(0.99, True)] * 300 + audits, 0.95).threshold is None
    assert cut_for([Trial(0.99, True)] * 300 + audits[:8], 0.95).threshold == 0.99
    hopeful = [Trial(0.9, n < 55) for n in range(100)]
    assert cut_for(hopeful, 0.6, calibrated=False).threshold is None


def picks(choose):
    rng, made = random.Random(0), []
    for number in range(400):
        groups = rng.sample(GROUPS, 3)
        made.append(Pick(str(number), [{g: 1} for g in groups], groups, choose(groups)))
    return made


def test_a_ranker_that_matches_the_wizard_is_promoted_and_may_take_over():
    found = ranking_of(picks(lambda groups: groups.index("request")), None, 0.8)
    assert (found.promoted, found.new, found.cut.share) == (True, 1, 1)
    order, trust = found.ranker.order([{g: 1} for g in GROUPS], GROUPS)
    assert order[0] == 1
    assert found.ranker.passes(trust)


def test_a_wizard_who_always_takes_the_top_teaches_no_ranker():
    found = ranking_of(picks(lambda groups: 0), None, 0.8)
    assert (found.promoted, found.ranker, found.old) == (False, None, 1)


def test_a_ranker_in_use_stays_unless_it_is_beaten():
    in_use = Ranker(weights={"request": 9})
    found = ranking_of(picks(lambda groups: groups.index("request")), in_use, 0.8)
    assert (found.promoted, found.ranker.weights) == (False, in_use.weights)
