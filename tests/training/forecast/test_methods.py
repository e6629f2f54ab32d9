import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from agents.dialogue import Dialogue, Outcome, Turn
from agents.forecast.messages import read_on
from agents.forecast.signals import signals_of
from agents.understanding.replay import game_in
from tests.harness.forecasts import foreseeable
from training.ml.forecast import learning
from training.ml.forecast.auc import Bootstrap
from training.ml.forecast.grid import Grid, messages_at
from training.ml.forecast.outcomes import broke_down, decided, folded
from training.ml.forecast.rocket import padded


def test_auc_is_scikit_learns_with_ties_and_within_folds():
    rng = np.random.default_rng(0)
    outcomes, folds = rng.random(300) < 0.3, np.arange(300) % 3
    scores = (outcomes + rng.normal(size=300)).round() + 10 * folds
    area = Bootstrap(outcomes, range(300), 0, folds).auc(scores).to_json()
    each = [roc_auc_score(outcomes[folds == n], scores[folds == n]) for n in range(3)]
    assert area["value"] == round(np.mean(each), 4)
    assert area["low"] < area["value"] < area["high"]


def test_copies_in_one_group_do_not_narrow_an_interval_or_make_a_gain_significant():
    rng = np.random.default_rng(0)
    outcomes = rng.random(200) < 0.4
    good, noise = 2 * outcomes + rng.normal(size=200), rng.normal(size=200)
    once = Bootstrap(outcomes, range(200), 0)
    twice = Bootstrap(np.tile(outcomes, 2), [*range(200)] * 2, 0)
    gain = once.auc(good).against(once.auc(noise))
    assert twice.auc(np.tile(good, 2)).against(twice.auc(np.tile(noise, 2))) == gain
    assert gain["p"] < 0.001
    assert once.auc(noise).against(once.auc(-noise))["p"] > 0.05
    assert once.auc(good).against(once.auc(good))["p"] == 1


def test_only_decided_dialogues_and_their_messages_are_used():
    first, second, third = foreseeable(3)
    left, mute = replace(second, outcome=Outcome("abandoned")), replace(third, turns=())
    (kept,) = decided([first, left, mute])
    assert kept.turns == first.turns[:-1]


def test_a_scenario_stays_in_one_fold_with_its_sides_swapped_or_in_another_corpus():
    ours = decided(foreseeable(60))
    swapped = [
        replace(d, id=f"{d.id}x", scenario={**d.scenario, "values": {"a": b, "b": a}})
        for d in ours
        for a, b in [d.scenario["values"].values()]
    ]
    _, folds = folded([ours + swapped[:30], swapped[30:]], 0)
    assert folds[:60] == folds[60:]
    assert {fold for fold, d in zip(folds, ours, strict=False) if broke_down(d)} == set(range(5))


def test_progress_rounds_up_and_series_are_padded_to_one_length():
    lengths = [Dialogue("d", (Turn("a", "hi"),) * n) for n in (1, 4, 5, 8)]
    assert [messages_at(Fraction(1, 4), d) for d in lengths] == [1, 1, 2, 2]
    series = [np.array([[1.0], [2.0]]), np.array([[1.0], [2.0], [3.0], [4.0]])]
    assert padded(series, 3).tolist() == [[[1, 2, 0]], [[2, 3, 4]]]


def test_soft_labels_count_only_once_their_message_is_read(tmp_path):
    dialogues, rng = decided(foreseeable(60)), np.random.default_rng(0)
    soft = [rng.random((len(d.turns), 7), dtype=np.float32) for d in dialogues]
    for series, dialogue in zip(soft, dialogues, strict=True):
        series[3] += 5 * broke_down(dialogue)
    grid = Grid({"talks": dialogues}, {"talks": soft}, kernels=84, seed=0)
    early, _, whole = grid.results(list(grid.cells(tmp_path, lambda *_: 0)))
    assert early["auc"]["soft"]["low"] < 0.5 < early["auc"]["soft"]["high"]
    assert whole["auc"]["soft"]["value"] > 0.95
    assert whole["soft_minus"]["length"]["p"] < 0.01


def test_the_saved_model_answers_as_scikit_learn_does(monkeypatch, tmp_path):
    parts, join = [], learning._joined
    monkeypatch.setattr(learning, "_joined", lambda *given: parts.extend(given) or join(*given))
    monkeypatch.setattr(learning, "_calibration", lambda *_: (np.array([0.3, 0.4, 0.5]), -0.2))
    monkeypatch.setattr(learning, "sides_of", lambda game: "a")
    dialogues = decided(foreseeable(50))
    model, _ = learning.fit_forecaster(dialogues, 0, lambda *_: 0, learning.Settings(trees=10))
    saved = type(model).model_validate_json(model.model_dump_json())
    fitted, shares, bias, rarity, names, _ = parts
    for dialogue in dialogues[:10]:
        read = read_on(game := game_in(dialogue), dialogue.turns)
        row = np.array([[signals_of(game, "a", read).get(name, 0) for name in names]], dtype=float)
        odds = fitted.log_odds(learning._matrix(rarity, [read]), row) @ shares + bias
        assert saved.risk(game, "a", read) == pytest.approx(expit(odds[0]), abs=1e-4)


def test_outcomes_that_cannot_be_foreseen_get_about_their_share_as_the_risk():
    rng = random.Random(0)
    tossed = [
        replace(d, outcome=Outcome("no_deal" if rng.random() < 0.3 else "deal"))
        for d in decided(foreseeable(150, game=None))
    ]
    model, _ = learning.fit_forecaster(tossed, 0, lambda *_: 0, learning.Settings(trees=20))
    risks = [model.risk(None, "", read_on(None, d.turns)) for d in decided(foreseeable(20, 1))]
    assert risks == pytest.approx([np.mean([broke_down(d) for d in tossed])] * 20, abs=0.15)
