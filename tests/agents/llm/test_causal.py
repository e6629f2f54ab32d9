"""The model in this process, against transformers' own `generate`."""

import time
from dataclasses import replace

import pytest
from transformers import AutoModelForCausalLM

from agents.errors import InputError
from agents.llm.model import Message, Reply, Request
from agents.neural import prompt_trees
from agents.neural.causal import CausalModel

OPENINGS = ("a b c d e f g h i j k l", "z y x w v u t s r q p o n m")
REQUESTS = [
    Request((Message("system", opening), Message("user", ending)), max_tokens=24, temperature=0)
    for ending in ("a", "b c d", "b c e", "q r s t u")
    for opening in OPENINGS
]


@pytest.fixture(scope="module")
def model(llm_folder):
    return CausalModel(llm_folder)


@pytest.mark.parametrize("small", [False, True])
def test_prompts_that_share_a_pass_are_continued_as_if_alone(model, llm_folder, monkeypatch, small):
    if small:
        monkeypatch.setattr(model, "_most_tokens", 25)
        monkeypatch.setattr(prompt_trees, "_READ_AT_ONCE", 5)
    network, expected = AutoModelForCausalLM.from_pretrained(llm_folder), []
    for request in REQUESTS:
        messages = [message._asdict() for message in request.messages]
        prompt = model.tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, return_tensors="pt"
        )["input_ids"]
        tokens = network.generate(prompt, max_new_tokens=24, do_sample=False)[0, prompt.shape[1] :]
        expected.append(model.tokenizer.decode(tokens, skip_special_tokens=True).strip())
    assert len(set(expected)) > 4
    assert [reply.text for reply in model.write(REQUESTS)] == expected
    assert [reply.text for reply in model.write(REQUESTS[3:])] == expected[3:]


def test_a_sample_depends_on_its_seed_and_not_on_its_batch(model):
    sampled = [replace(REQUESTS[0], temperature=1, seed=seed) for seed in range(5)]
    together = model.write([*REQUESTS, *sampled])[-5:]
    assert together == [model.write([request])[0] for request in sampled]
    assert len(set(together)) > 1


def test_each_reply_is_reported_once(model):
    reported = []
    model.write(REQUESTS, on_reply=lambda: reported.append(True))
    assert len(reported) == len(REQUESTS)


def test_nothing_is_written_after_the_deadline(model):
    assert model.write(REQUESTS[:1], deadline=time.time() - 1) == [Reply("", cut_off=True)]


def test_a_prompt_that_is_too_long_or_a_missing_model_is_named(model, tmp_path):
    with pytest.raises(InputError, match="no room to answer"):
        model.write([Request((Message("user", "a " * 3000),))])
    with pytest.raises(InputError, match="Check NEGOLAB_LLM_MODEL"):
        CausalModel(str(tmp_path))
