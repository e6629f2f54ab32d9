import numpy as np
import pytest

from agents.dialogue import Dialogue, Turn
from agents.embedding import load_embedder
from agents.errors import InputError
from agents.understanding.soft.cosines import soft_labels, suggested
from agents.understanding.soft.prompts import (
    TAG_SET,
    VARIANTS,
    LabelSet,
    Prompt,
    Variant,
    own_wording,
    prompt_for,
    read_wording,
)
from agents.understanding.soft.tags import rule_tags


def chat(*texts):
    return Dialogue("d", tuple(Turn("ab"[n % 2], text) for n, text in enumerate(texts)))


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("No problem.", ("agree",)),
        ("no deal", ("disagree",)),
        ("This notebook is yours", ("unk",)),
        ("I can’t", ("disagree",)),
        ("i do n't", ("disagree",)),
        ("How are you", ("greet",)),
        ("what's left", ("inquire",)),
        ("Sorry. Would you take $705", ("inquire", "propose", "disagree")),
        ("Hi, ok, not 5?", ("greet", "agree", "disagree")),
    ],
)
def test_the_rules_match_whole_words_and_the_longest_cue(text, tags):
    assert rule_tags(chat(text)) == [tags]


def test_inform_is_the_partners_plain_answer_to_a_question():
    tags = rule_tags(chat("How old is it?", "Brand new", "Shiny", "What colour?", "Sorry"))
    assert tags == [("inquire",), ("inform",), ("unk",), ("inquire",), ("disagree",)]
    assert rule_tags(chat("How old is it?", "", "Roughly")) == [("inquire",), ("unk",)]


def test_every_variant_embeds_something_else():
    prompts = [prompt_for(TAG_SET, variant) for variant in VARIANTS]
    assert len({prompt.sha256 for prompt in prompts}) == 24
    assert all(Prompt.from_json(prompt.to_json()) == prompt for prompt in prompts)


def test_a_new_scheme_brings_its_own_words_and_braces_stay_text():
    labels = LabelSet("mood", "Mood", ("fed_up", "calm"), {"fed_up": "Has had {enough}."})
    prompt = prompt_for(labels, Variant("detailed", "detailed", preceding=True))
    assert prompt.texts == (
        "This turn's mood is fed up. Has had {enough}.",
        "This turn's mood is calm.",
    )
    first, second = prompt.inputs(chat("{text}", "{previous}").turns)
    assert first.endswith("- Fed up: Has had {enough}.\n- Calm\nQuery:{text}")
    assert second.endswith("Query:Earlier turn: {text}\nLatest turn: {previous}")


def test_a_researchers_wording_replaces_ours_or_is_refused_with_its_line():
    own = own_wording().replace("name: unknown", "name: unknown\n        simple: None of them.")
    prompt = prompt_for(TAG_SET, Variant("simple", "none", False), read_wording(own, "mine.yaml"))
    assert prompt.texts[-1] == "None of them."
    with pytest.raises(InputError, match=r"(?s)mine\.yaml, line 5.*Nmae"):
        read_wording(own.replace('"{Name}"', '"{Nmae}"'), "mine.yaml")


def test_a_soft_label_is_raw_cosines_and_never_looks_ahead(embedder_folder):
    embedder = load_embedder(embedder_folder)
    labels = LabelSet("word", "Word", ("hello", "deal"))
    prompt = prompt_for(labels, Variant("word", "none", preceding=True))
    chats = [chat("hello", "", "deal", "no"), chat(""), chat("hello", "", "deal")]
    whole, silent, start = soft_labels(chats, prompt, embedder)
    assert (whole.shape, silent.shape) == ((3, 2), (0, 2))
    assert whole[0, 0] == pytest.approx(1, abs=1e-5)
    np.testing.assert_allclose(whole[:2], start, atol=1e-5)


def test_the_strongest_label_is_suggested_and_a_close_call_is_less_sure():
    cosines = np.array([[0.8, 0.1], [0.4, 0.5]], dtype=np.float32)
    (first, clear), (second, close) = suggested(cosines)
    assert (first, second) == (0, 1)
    assert 0.5 < close < clear < 1
    assert suggested(0.8 + cosines / 10)[1][1] == pytest.approx(close, abs=1e-4)
