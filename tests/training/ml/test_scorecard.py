import random

import pytest
from sklearn.metrics import accuracy_score, f1_score
from sklearn.preprocessing import MultiLabelBinarizer

from agents.understanding.svm import verdict
from training.ml.predictions import Prediction, confusion
from training.ml.scorecard import Resampled


def test_the_scores_are_scikit_learns():
    rng = random.Random(0)
    sets = [tuple(rng.sample("abcd", rng.randint(0, 2))) for _ in range(400)]
    said = [Prediction(f"d{n % 20}", n, sets[n], rng.choice(sets[n : n + 2])) for n in range(399)]
    code = MultiLabelBinarizer().fit(["abcd"]).transform
    true, given = code([p.true for p in said]), code([p.given for p in said])
    expected = {f"{way}_f1": f1_score(true, given, average=way) for way in ("macro", "micro")}
    card = Resampled(said, None)
    expected["accuracy"] = accuracy_score(true, given)
    assert card.scores() == pytest.approx(expected, abs=1e-4)
    assert all(low < card.scores()[name] < high for name, (low, high) in card.intervals().items())
    kept = f1_score(true, given, labels=[0, 1], average="macro")
    assert Resampled(said, ["a", "b"]).scores()["macro_f1"] == pytest.approx(kept, abs=1e-4)
    assert card.lead_over(card) == {"value": 0, "interval": [0, 0]}


def test_intervals_resample_dialogues_and_not_turns():
    def interval(dialogues):
        said = [Prediction(str(n % dialogues), n, ("a",), ("ab"[n % 2],)) for n in range(400)]
        return Resampled(said, None).intervals()["accuracy"]

    assert interval(4) == [0, 1]
    assert interval(400) == pytest.approx([0.45, 0.55], abs=0.01)
    assert interval(1) is None


@pytest.mark.parametrize(
    ("true", "given", "cells"),
    [
        ("ab", "ac", {("a", "a"), ("b", "c")}),
        ("ab", "a", {("a", "a"), ("b", "")}),
        ("", "a", {("", "a")}),
        ("", "", {("", "")}),
        ("ab", "ba", {("a", "a"), ("b", "b")}),
    ],
)
def test_a_turn_with_several_labels_has_its_cells(true, given, cells):
    assert set(confusion([Prediction("d", 0, tuple(true), tuple(given))])) == cells


def test_a_label_that_is_given_only_because_one_must_be_is_unsure():
    assert verdict("ab", [-2, -1], 1, single=False, never_none=False)[0] == []
    names, confidence = verdict("ab", [-2, -1], 1, single=False, never_none=True)
    assert names == ["b"] and confidence < 0.5
