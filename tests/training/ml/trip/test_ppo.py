import math
from dataclasses import replace
from statistics import fmean

import pytest
import torch

from agents.neural.sampling import Decoding, draw, sample_lines
from agents.neural.travel_agent import open_causal
from training.ml.trip.health import warnings_of
from training.ml.trip.policy import Row, logprobs_of, reply_logprobs
from training.ml.trip.ppo import advantages_of, ppo_loss, train_by_ppo
from training.ml.trip.settings import Ppo

SHORT = Decoding(reply_tokens=6)
PROMPTS = [[5, 6, 7], [8, 9, 10, 11, 12, 13, 14], [15, 16]]
TOY = Ppo(steps=160, steps_per_update=8, batch=4, learning_rate=0.01, lora=0)


@pytest.fixture
def model(tiny_causal):
    return open_causal(tiny_causal)


def by_hand(padding=None):
    """Ratios 1.5 and 1 at an advantage of 1, and 0.5 at an advantage of -2."""
    new, old = (
        torch.tensor([[0.3, 0.5], [0.2, 1]]).log(),
        torch.tensor([[0.2, 0.5], [0.4, 1]]).log(),
    )
    reference = torch.tensor([[0.3, 0.25], [0.4, 1]]).log()
    parts, mask = [new, old, reference], torch.tensor([[True, True], [True, False]])
    if padding is not None:
        mask = torch.nn.functional.pad(mask, (0, 3))
        parts = [torch.nn.functional.pad(part, (0, 3)).where(mask, padding) for part in parts]
    parts[0].requires_grad_()
    loss, kl, clipped = ppo_loss(*parts, torch.tensor([1.0, -2.0]), mask, clip=0.2, kl_weight=0.1)
    loss.backward()
    return loss.item(), kl, clipped, parts[0].grad


def test_the_loss_of_a_case_worked_out_by_hand():
    loss, kl, clipped, gradient = by_hand()
    # min(1.5, 1.2) + 1 + min(-1, -1.6), and 0 + (0.5 + ln 2 - 1) + (2 - ln 2 - 1).
    assert kl == pytest.approx(0.5 / 3)
    assert loss == pytest.approx(-0.6 / 3 + 0.1 * 0.5 / 3)
    assert clipped == pytest.approx(2 / 3)
    # A clipped token feels only the KL, whose slope is 1 - reference / new.
    assert gradient.flatten().tolist() == pytest.approx([0, (-1 + 0.05) / 3, -0.1 / 3, 0], abs=1e-6)


@pytest.mark.parametrize("padding", [0.0, 99.0, -math.inf, math.nan])
def test_padding_changes_neither_the_loss_nor_its_gradient(padding):
    *figures, gradient = by_hand()
    *padded, padded_gradient = by_hand(padding)
    assert padded == figures
    assert torch.equal(padded_gradient, torch.nn.functional.pad(gradient, (0, 3)))


def test_rewards_are_standardised_among_a_prompts_candidates():
    advantages = advantages_of(torch.tensor([[0.1, 0.2, 0.3], [0.9, 0.9, 0.9]]))
    assert advantages.flatten().tolist() == pytest.approx([-1.22, 0, 1.22, 0, 0, 0], abs=0.01)


def test_replies_side_by_side_score_as_each_alone_under_plain_transformers(model):
    network, replies = model[0], [[20, 21, 22], [], [23], [24, 25, 26, 27]]
    together = reply_logprobs(network, [(prompt, replies) for prompt in PROMPTS])
    for prompt, scored in zip(PROMPTS, together, strict=True):
        for reply, logprobs in zip(replies, scored, strict=True):
            alone = network(torch.tensor([prompt + reply])).logits[0].log_softmax(1)
            wanted = [alone[len(prompt) - 1 + n, token].item() for n, token in enumerate(reply)]
            assert logprobs == pytest.approx(wanted, abs=1e-5)


def test_a_sample_depends_on_its_seed_and_not_on_its_batch_and_its_ratio_starts_at_1(model):
    how = Decoding(reply_tokens=200)
    together = sample_lines(*model, PROMPTS, [range(4)] * 3, how)
    assert len({len(sample.tokens) for own in together for sample in own}) > 1
    for prompt, own in zip(PROMPTS, together, strict=True):
        [[alone]] = sample_lines(*model, [prompt], [[2]], how)
        assert alone.tokens == own[2].tokens != own[1].tokens
        scores = logprobs_of(model[0], [Row.of(prompt, [s.tokens for s in own])], how.temperature)
        assert scores.tolist() == pytest.approx([x for s in own for x in s.logprobs], abs=1e-4)


def test_only_the_nucleus_is_drawn_from_however_wide_it_is():
    rng = torch.Generator().manual_seed(0)
    assert {draw(torch.tensor([0.05, 0.6, 0.35]), 0.9, rng) for _ in range(200)} == {1, 2}
    assert len({draw(torch.full([400], 1 / 400), 0.9, rng) for _ in range(600)}) > 200


def run(model, work, settings=TOY, watch=lambda history: None):
    def judge(_, texts):
        return {"toy": [[t.count("o") / max(1, len(t)) for t in own] for own in texts]}

    work.mkdir(exist_ok=True)
    return train_by_ppo(*model, PROMPTS, [1, 1, 1], judge, {"toy": 1}, settings, SHORT, work, watch)


@pytest.mark.parametrize(("lora", "rate"), [(0, 0.001), (8, 0.01)])
def test_a_toy_reward_clearly_rises_and_the_supervised_model_stays(model, tmp_path, lora, rate):
    # Adapters cannot change the word vectors, so those must be long enough to tell words apart.
    model[0].transformer.wte.weight.data *= 3
    before = model[0].transformer.h[0].mlp.c_fc.weight.clone()
    _, history = run(model, tmp_path, replace(TOY, lora=lora, learning_rate=rate, steps=320))
    first, last = (fmean(row["reward"] for row in rows) for rows in (history[:3], history[-3:]))
    assert last > 2 * first
    assert history[-1]["kl"] > history[0]["kl"]
    assert torch.equal(model[0].transformer.h[0].mlp.c_fc.weight, before)


@pytest.mark.parametrize("lora", [0, 4])
def test_after_a_crash_it_goes_on_to_the_same_weights(model, tmp_path, lora):
    settings, seen = replace(TOY, steps=28, lora=lora), []
    whole, history = run(model, tmp_path / "whole", settings)

    def crash(history):
        if len(history) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(model, tmp_path / "cut", settings, crash)
    resumed, again = run(model, tmp_path / "cut", settings, lambda rows: seen.append(len(rows)))
    assert seen == [2, 3, 4]
    assert again == history
    assert all(map(torch.equal, whole.parameters(), resumed.parameters()))


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({}, None),
        ({"distinct": 0.2}, "only 20% of the latest replies"),
        ({"length": 15}, None),
        ({"length": 12}, "from 20 words to 12"),
        ({"kl": 3}, "far from its supervised start"),
        ({"clip_fraction": 0.8}, "80% of the tokens"),
        ({"spreads": {"coherence": 0, "grounding": 0}}, "“Coherence” has gone flat at 0.50"),
    ],
)
def test_collapse_and_flat_rewards_are_warned_of(change, warning):
    row = {"length": 20, "distinct": 1, "kl": 0.1, "clip_fraction": 0.1}
    row |= {"rewards": {"coherence": 0.5}, "spreads": {"coherence": 0.1, "grounding": 0}}
    found = warnings_of([row] * 4 + [row | change] * 4, {"coherence": 1, "grounding": 0})
    assert [warning in text for text in found] == [True] * bool(warning)
