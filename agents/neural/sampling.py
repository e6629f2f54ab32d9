"""Nucleus sampling of one line from a causal language model, several times for each prompt.

transformers' `generate` reads a prompt anew for each sample, goes on with finished rows, sorts the
whole vocabulary at every step and shares one generator among the rows. That takes three times the
arithmetic on a CPU, and a reply would depend on its batch.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import torch

_SHORTLIST = 100


@dataclass(frozen=True, slots=True)
class Decoding:
    """The defaults are those of "TRIP Negotiator"."""

    temperature: float = 0.8
    top_p: float = 0.9
    reply_tokens: int = 50


@dataclass(slots=True)
class Sample:
    """`logprobs` are at the temperature, before the nucleus was cut. `tokens` hold the end."""

    tokens: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)
    text: str = ""
    ended: bool = False


def in_precision(network: Any, *, rough: bool = False) -> torch.autocast:
    """bf16 on a GPU, and for `rough` work on a CPU that has it built in. Weights stay float32."""
    device = network.device.type
    built_in = rough and "avx512_bf16" in _cpu_has()
    return torch.autocast(device, torch.bfloat16, device == "cuda" or built_in)


@cache
def _cpu_has() -> set[str]:
    # Older versions of torch do not say.
    features: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return {name for name, has in features.items() if has is True}


def prompt_tokens(network: Any, tokenizer: Any, prompt: str, decoding: Decoding) -> list[int]:
    """A prompt that would leave no room for the reply loses its start."""
    room = getattr(network.config, "max_position_embeddings", 2048) - decoding.reply_tokens
    tokens: list[int] = tokenizer.encode(prompt, add_special_tokens=False)
    return tokens[-max(2, room) :]


def draw(probabilities: torch.Tensor, top_p: float, rng: torch.Generator) -> int:
    likeliest, tokens = probabilities.topk(min(_SHORTLIST, len(probabilities)))
    if likeliest.sum() < top_p:
        likeliest, tokens = probabilities.sort(descending=True)
    nucleus = likeliest.cumsum(0) - likeliest < top_p
    return int(tokens[torch.multinomial(likeliest[nucleus], 1, generator=rng)])


@torch.no_grad()
def sample_lines(
    network: Any,
    tokenizer: Any,
    prompts: Sequence[Sequence[int]],
    seeds: Sequence[Sequence[int]],
    decoding: Decoding,
    deadline: float = float("inf"),
) -> list[list[Sample]]:
    """For each prompt, a sample for each of its `seeds`. `deadline` is as `time.time()` reads."""
    device, width = network.device, max(map(len, prompts))
    tokens = torch.tensor([[0] * (width - len(p)) + list(p) for p in prompts], device=device)
    mask = torch.tensor([[0] * (width - len(p)) + [1] * len(p) for p in prompts], device=device)
    positions, cache = (mask.cumsum(1) - 1).clamp(min=0), None
    samples = [[Sample() for _ in own] for own in seeds]
    # For each sample that is still being written, the row of the batch that it follows from.
    going = [
        (row, sample, torch.Generator().manual_seed(seed))
        for row, own in enumerate(seeds)
        for sample, seed in zip(samples[row], own, strict=True)
    ]
    while going and time.time() < deadline:
        with in_precision(network):
            out = network(
                input_ids=tokens,
                attention_mask=mask,
                position_ids=positions,
                cache=cache,
                use_cache=True,
                logits_to_keep=1,
            )
        chances = (out.logits[:, -1].float() / decoding.temperature).softmax(1).cpu()
        for row, sample, rng in going:
            token = draw(chances[row], decoding.top_p, rng)
            sample.tokens.append(token)
            sample.logprobs.append(float(chances[row, token].log()))
            sample.ended = token == tokenizer.eos_token_id or "\n" in tokenizer.decode([token])
        going = [g for g in going if not g[1].ended and len(g[1].tokens) < decoding.reply_tokens]
        rows, cache = [row for row, _, _ in going], out.cache
        if rows != list(range(len(mask))):
            cache.batch_select_indices(torch.tensor(rows, dtype=torch.long, device=device))
        going = [(row, sample, rng) for row, (_, sample, rng) in enumerate(going)]
        tokens = torch.tensor([sample.tokens[-1:] for _, sample, _ in going], device=device)
        mask = torch.nn.functional.pad(mask[rows], (0, 1), value=1)
        positions = positions[rows, -1:] + 1
    for sample in (sample for own in samples for sample in own):
        text = tokenizer.decode(sample.tokens, skip_special_tokens=True)
        sample.text = " ".join(text.partition("\n")[0].split())
    return samples
