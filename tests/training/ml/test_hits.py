import numpy as np
import pytest

from training.ml.hits import hits_of


def test_hit_at_1_is_by_turn_and_hit_at_3_by_reference_label():
    falling = [0.5, 0.4, 0.3, 0.2, 0.1]
    cosines = [np.array([falling, falling]), np.array([falling, falling])]
    hits = hits_of(cosines, [["ae", "b"], ["", "abe"]], list("abcde"))
    one, three = hits["hit_at_1"], hits["hit_at_3"]
    assert hits["turns"] == 3
    assert (one["value"], one["chance"]) == pytest.approx((2 / 3, 6 / 15), abs=1e-4)
    assert (three["value"], three["chance"]) == pytest.approx((4 / 6, 3 / 5), abs=1e-4)
    assert (one["majority"], three["majority"]) == pytest.approx((2 / 3, 1), abs=1e-4)
    assert (one["low"], one["high"]) == (0.5, 1)
    assert hits["labels"][1] == {"name": "b", "support": 2, "first": 0, "top_3": 1}


def test_with_no_reference_there_is_no_figure():
    assert hits_of([np.zeros((1, 2))], [[()]], ["a", "b"]) is None
