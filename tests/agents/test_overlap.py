import math

import pytest

from agents import overlap, wordnet


def test_bleu_1_is_clipped_precision_with_a_penalty_for_brevity():
    assert overlap.bleu(["The the the cat"], ["the cat sat down"], order=1) == pytest.approx(2 / 4)
    assert overlap.bleu(["the cat"], ["The cat sat down."], order=1) == pytest.approx(math.exp(-1))
    assert overlap.bleu(["It costs $1,200 in all."], ["it costs 1,200 in all"]) == pytest.approx(1)
    assert overlap.bleu([""], ["anything"]) == overlap.bleu([], []) == 0


def test_meteor_matches_stems_and_synonyms():
    if wordnet.wordnet() is None:
        pytest.skip(wordnet.MISSING)
    whole = 1 - 0.5 * (1 / 3) ** 3
    assert overlap.meteor(["we booked auto"], ["we booking car"]) == pytest.approx(whole)
    assert overlap.meteor(["we booked boat"], ["we booking car"]) < 0.7


def test_without_wordnet_there_is_no_meteor(monkeypatch):
    monkeypatch.setattr(overlap, "wordnet", lambda: None)
    monkeypatch.setattr(overlap, "_meteor_tools", overlap._meteor_tools.__wrapped__)
    assert overlap.meteor(["a car"], ["a car"]) is None
