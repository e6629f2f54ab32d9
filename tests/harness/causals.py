"""Synthesized travel dialogues, and a tiny untrained GPT-2 that stands in for a base model."""

import json
from functools import cache

import pytest

from agents.synthesis.flows import plan_flows
from agents.synthesis.mix import Mix
from agents.synthesis.record import TEMPLATES, dialogue_of
from agents.synthesis.templates import TemplateWriter


@cache
def travel_dialogues(count=12):
    flows = list(plan_flows(count, 0))
    written = enumerate(zip(flows, TemplateWriter().write(flows), strict=True))
    return [dialogue_of(f"t{n}", flow, texts, TEMPLATES, Mix()) for n, (flow, texts) in written]


def write_nli_file(path):
    """In the shape of Dialogue NLI, with words that the tiny encoder knows."""
    claims = {"positive": "i love this", "negative": "you will regret this", "neutral": "please"}
    pairs = [
        {"sentence1": f"{words} lake", "sentence2": claim, "label": label}
        for words in ("the", "my", "this", "i love this", "other", "lovely", "we know the")
        for label, claim in claims.items()
    ]
    path.write_text(json.dumps(pairs))
    return path


@pytest.fixture(scope="session")
def tiny_causal(tmp_path_factory):
    import torch
    from transformers import GPT2Config, GPT2LMHeadModel, GPT2Tokenizer

    texts = [turn.text for dialogue in travel_dialogues() for turn in dialogue.turns]
    tokenizer = GPT2Tokenizer().train_new_from_iterator(texts, 700, show_progress=False)
    sizes = {"n_embd": 32, "n_layer": 2, "n_head": 2, "n_positions": 320, "initializer_range": 0.1}
    marks = dict.fromkeys(("bos_token_id", "eos_token_id"), tokenizer.eos_token_id)
    folder = tmp_path_factory.mktemp("tiny-gpt")
    torch.manual_seed(0)
    GPT2LMHeadModel(GPT2Config(vocab_size=len(tokenizer), **sizes, **marks)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)
