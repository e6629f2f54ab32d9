"""A negotiator's replies to held-out turns, and their figures with intervals."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from sacrebleu.metrics.bleu import BLEU

from agents.neural.classifier import Floats
from agents.neural.sampling import Decoding, prompt_tokens, sample_lines
from agents.overlap import meteor
from agents.policies.travel.proposals import checked
from agents.progress import Progress
from training.ml.resampling import draws
from training.ml.trip.exchanges import Exchange
from training.ml.trip.policy import reply_logprobs
from training.ml.trip.ppo import SAMPLED_TOGETHER
from training.ml.trip.rewards import RewardModels
from training.ml.trip.weights import REWARDS

MEANS = ("meteor", "bertscore", "pa", "nsc", "npa", "length", "passed", *REWARDS)
_BLEU = BLEU(effective_order=True)

Record = dict[str, Any]


def reference_logprobs(
    network: Any, tokenizer: Any, exchanges: Sequence[Exchange], prompts: Sequence[str]
) -> list[list[float]]:
    """Of each token of each real reply, with the end of its line."""
    groups = []
    for exchange, prompt in zip(exchanges, prompts, strict=True):
        reply = tokenizer.encode(f" {exchange.reference}\n", add_special_tokens=False)
        room = Decoding(reply_tokens=len(reply))
        groups.append((prompt_tokens(network, tokenizer, prompt, room), [reply]))
    return [logprobs for [logprobs] in reply_logprobs(network, groups)]


def records_of(
    network: Any,
    tokenizer: Any,
    exchanges: Sequence[Exchange],
    prompts: Sequence[str],
    judges: RewardModels,
    decoding: Decoding,
    draws: int,
    progress: Progress,
) -> Iterator[Record]:
    """One for each reply. Every model gets the same random numbers, which narrows a difference."""
    order = sorted(range(len(exchanges)), key=lambda n: len(prompts[n]))
    size = SAMPLED_TOGETHER[network.device.type]
    for at in range(0, len(order), size):
        progress(at / len(order), f"{at:,} of {len(order):,} turns")
        part, texts = ([of[n] for n in order[at : at + size]] for of in (exchanges, prompts))
        yield from _records(network, tokenizer, part, texts, judges, decoding, draws)


def _records(
    network: Any,
    tokenizer: Any,
    exchanges: Sequence[Any],
    prompts: Sequence[Any],
    judges: RewardModels,
    decoding: Decoding,
    draws: int,
) -> Iterator[Record]:
    rngs = (random.Random(f"{e.dialogue}:{len(e.before)}") for e in exchanges)
    seeds = [[rng.getrandbits(31) for _ in range(draws)] for rng in rngs]
    given = [prompt_tokens(network, tokenizer, prompt, decoding) for prompt in prompts]
    samples = sample_lines(network, tokenizer, given, seeds, decoding)
    texts = [[sample.text for sample in own] for own in samples]
    pairs = [(t, e.reference) for e, own in zip(exchanges, texts, strict=True) for t in own]
    similarities = iter(judges.similarity.f1(pairs))
    real = reference_logprobs(network, tokenizer, exchanges, prompts)
    for e, own, verdicts, logprobs in zip(
        exchanges, samples, judges.judge(exchanges, texts), real, strict=True
    ):
        for sample, verdict in zip(own, verdicts, strict=True):
            text = sample.text
            overlap = _BLEU.sentence_score(text, [e.reference])
            yield verdict.rewards | {
                "dialogue": e.dialogue,
                "turn": len(e.before),
                "text": text,
                "loss": [-sum(logprobs), len(logprobs)],
                "bleu": [overlap.sys_len, overlap.ref_len, *overlap.counts, *overlap.totals],
                "meteor": meteor([text], [e.reference]),
                "bertscore": next(similarities),
                "pa": verdict.pa,
                "nsc": verdict.nsc,
                "npa": verdict.npa,
                "length": len(text.split()),
                # As in a live chat, a reply that was cut off is never sent.
                "passed": sample.ended and not checked(e.game, e.before, text)[1]
                if e.game
                else None,
            }


def resampled(records: Sequence[Record], weights: Mapping[str, float]) -> dict[str, Floats]:
    """Each figure, and then its value in each resample of the dialogues.

    The resamples depend only on the dialogues, so those of two models can be subtracted.
    """
    places = {name: n for n, name in enumerate(sorted({record["dialogue"] for record in records}))}
    counts = draws(size := len(places))
    sums: dict[str, Any] = defaultdict(lambda: np.zeros((size, 2)), bleu=np.zeros((size, 10)))
    for record in records:
        parts = {key: [record[key], 1] for key in MEANS if record[key] is not None}
        parts["reward"] = [sum(share * record[name] for name, share in weights.items()), 1]
        for key, part in (parts | {"perplexity": record["loss"], "bleu": record["bleu"]}).items():
            sums[key][places[record["dialogue"]]] += part
    totals = {key: counts @ table for key, table in sums.items()}
    overlaps = totals.pop("bleu").round().astype(int).tolist()
    with np.errstate(invalid="ignore"):
        figures = {key: table[:, 0] / table[:, 1] for key, table in totals.items()}
    scores = [BLEU.compute_bleu(x[2:6], x[6:], x[0], x[1], "exp").score for x in overlaps]
    return figures | {"perplexity": np.exp(figures["perplexity"]), "bleu": np.array(scores) / 100}


def with_intervals(figures: Mapping[str, Floats]) -> dict[str, dict[str, float]]:
    found = {}
    for key, values in figures.items():
        ends = (values[0], *np.nanpercentile(values[1:], (2.5, 97.5)))
        found[key] = dict(zip(("value", "low", "high"), np.round(ends, 5).tolist(), strict=True))
    return found
