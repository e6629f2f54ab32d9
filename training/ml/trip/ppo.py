"""Proximal policy optimisation of a language model, from top to bottom.

It departs from appendix B of "TRIP Negotiator" in having a ratio for each token, and a KL penalty.
There is no value model: a reply's advantage is its reward, standardised among its prompt's
candidates.
"""

import copy
import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

from agents.neural.sampling import Decoding, sample_lines
from training.ml.checkpoint import Checkpoint
from training.ml.trip.policy import Row, descend, learner_of, logprobs_of, optimiser_of
from training.ml.trip.settings import Ppo

# From the numbers of some prompts and the candidates of each, every reward of every candidate.
Judge = Callable[[Sequence[int], Sequence[Sequence[str]]], Mapping[str, Sequence[Sequence[float]]]]
SAMPLED_TOGETHER = {"cpu": 16, "cuda": 64}


def advantages_of(rewards: torch.Tensor) -> torch.Tensor:
    """Prompts by candidates. Candidates that are all as good teach nothing."""
    spread = rewards.std(dim=1, keepdim=True, correction=0)
    return (rewards - rewards.mean(dim=1, keepdim=True)) / (spread + 1e-4)


def ppo_loss(
    new: torch.Tensor,
    old: torch.Tensor,
    reference: torch.Tensor,
    advantages: torch.Tensor,
    mask: torch.Tensor,
    clip: float,
    kl_weight: float,
) -> tuple[torch.Tensor, float, float]:
    """The loss, the KL to the supervised model and the clip fraction: each a mean over tokens.

    The log-probabilities and `mask` are replies by tokens, and there is one advantage a reply.
    """
    advantage = advantages[:, None].expand_as(mask)[mask]
    ratio = (new[mask] - old[mask]).exp()
    # Equation 6.
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - clip, 1 + clip) * advantage)
    # An estimate of the KL divergence that is never negative. The cap keeps it from overflowing.
    gap = (reference[mask] - new[mask]).clamp(max=10)
    kl = (gap.exp() - gap - 1).mean()
    clipped = ((ratio - 1).abs() > clip).float().mean()
    return kl_weight * kl - gain.mean(), float(kl.detach()), float(clipped)


def train_by_ppo(
    supervised: Any,
    tokenizer: Any,
    prompts: Sequence[Sequence[int]],
    chances: Sequence[float],
    judge: Judge,
    weights: Mapping[str, float],
    settings: Ppo,
    decoding: Decoding,
    work: Path,
    watch: Callable[[list[dict[str, Any]]], None],
) -> tuple[Any, list[dict[str, Any]]]:
    """The new network, and a row of figures for each update. A prompt is drawn by its `chances`."""
    # Dropout stays off, or the ratio would differ from 1 before anything was learnt.
    policy = learner_of(copy.deepcopy(supervised).eval(), settings.lora, settings.seed)
    optimiser = optimiser_of(policy, settings.learning_rate)
    identity = f"{settings} {decoding} {weights}"
    checkpoint = Checkpoint(work / "checkpoint.safetensors", identity, policy, optimiser)
    device, together = supervised.device, SAMPLED_TOGETHER[supervised.device.type]
    starts = range(0, settings.steps, settings.steps_per_update)
    watch(checkpoint.history)

    for start in starts[len(checkpoint.history) :]:
        rng = random.Random(f"{settings.seed}:{start}")
        size = min(settings.steps_per_update, settings.steps - start)
        chosen = rng.choices(range(len(prompts)), chances, k=size)
        chosen.sort(key=lambda n: len(prompts[n]))

        # 1. Sample the candidates.
        samples = []
        for at in range(0, size, together):
            part = [prompts[n] for n in chosen[at : at + together]]
            seeds = [[rng.getrandbits(31) for _ in range(settings.candidates)] for _ in part]
            samples += sample_lines(policy, tokenizer, part, seeds, decoding)
        texts = [[sample.text for sample in own] for own in samples]

        # 2. Reward them.
        rewards = {name: torch.tensor(values) for name, values in judge(chosen, texts).items()}
        total = torch.stack([share * rewards[name] for name, share in weights.items()]).sum(0)
        advantages = advantages_of(total).to(device)

        # 3. Learn from them, in batches of prompts of like length.
        batches = [slice(at, at + settings.batch) for at in range(0, size, settings.batch)]
        kls, clipped = [], []
        for batch in (b for _ in range(settings.passes) for b in rng.sample(batches, len(batches))):
            replies = [sample for own in samples[batch] for sample in own]
            rows = [
                Row.of(prompts[n], [sample.tokens for sample in own])
                for n, own in zip(chosen[batch], samples[batch], strict=True)
            ]
            old = pad_sequence([torch.tensor(x.logprobs) for x in replies], True).to(device)
            lengths = torch.tensor([len(reply.tokens) for reply in replies], device=device)
            mask = torch.arange(old.shape[1], device=device) < lengths[:, None]
            with torch.no_grad():
                scores = logprobs_of(supervised, rows, decoding.temperature)
                reference = old.masked_scatter(mask, scores)
            new = old.masked_scatter(mask, logprobs_of(policy, rows, decoding.temperature))
            loss, kl, fraction = ppo_loss(
                new, old, reference, advantages[batch].flatten(), mask, settings.clip, settings.kl
            )
            descend(loss, policy, optimiser)
            kls.append(kl)
            clipped.append(fraction)

        # 4. Keep the figures and the weights.
        said = [text for own in texts for text in own]
        figures = {
            "step": start + size,
            "reward": float(total.mean()),
            "rewards": {name: float(values.mean()) for name, values in rewards.items()},
            # How far a prompt's candidates differ in each reward, which is all that it can teach.
            "spreads": {name: float(values.std(1).mean()) for name, values in rewards.items()},
            "kl": fmean(kls),
            "clip_fraction": fmean(clipped),
            "length": fmean(len(text.split()) for text in said),
            "distinct": len(set(said)) / len(said),
        }
        checkpoint.record(figures, best=False)
        watch(checkpoint.history)
    return policy, checkpoint.history
