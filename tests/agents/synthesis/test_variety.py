import pytest

from agents.dialogue import Dialogue, Turn
from agents.synthesis import variety
from agents.synthesis.flows import plan_flows
from agents.synthesis.templates import TemplateWriter


def talk(*texts):
    return Dialogue("d", tuple(Turn("ab"[n % 2], text) for n, text in enumerate(texts)))


def test_the_same_sentence_with_new_prices_is_not_varied():
    measured = variety.variety_of([talk(*(f"I can pay ${n},500" for n in range(1, 5)), "")])
    assert (measured.turns, measured.words) == (4, {"a": 4, "b": 4})
    assert measured.distinct_turns == measured.distinct_1 == measured.distinct_3 == 1 / 4
    assert measured.bleu_1 == pytest.approx(3 / 4)


def test_turns_that_share_no_word_are_as_varied_as_can_be():
    measured = variety.variety_of([talk("red fox", "blue whale"), talk("old oak", "wet sand")])
    assert (measured.bleu_1, measured.distinct_2, measured.distinct_3) == (0, 1, None)


def test_a_large_corpus_is_sampled_from_end_to_end(monkeypatch):
    monkeypatch.setattr(variety, "SAMPLE", 10)
    measured = variety.variety_of([talk("early")] * 100 + [talk("late")] * 100)
    assert (measured.turns, measured.sampled, measured.distinct_turns) == (200, 10, 2 / 10)


def test_an_empty_corpus_has_no_figures():
    measured = variety.variety_of([])
    assert measured.bleu_1 is measured.meteor is measured.distinct_turns is None


def test_150_template_dialogues_are_grounded_and_as_distinct_as_the_deal_sample():
    written = [turn for turns in TemplateWriter().write(list(plan_flows(150, 3))) for turn in turns]
    assert [turn for turn in written if turn.faults] == []
    assert variety.distinct_share([turn.text for turn in written]) >= 0.72
