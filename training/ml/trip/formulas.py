"""The rewards of "TRIP Negotiator" from their models' outputs, each corrected to lie in [0, 1]."""

import math
from collections.abc import Collection, Sequence
from statistics import fmean

from agents.overlap import tokens


def persona_alignment(contradictions: Sequence[float]) -> float:
    """The paper's sum over the persona's aspects, as a mean."""
    return 1 - fmean(contradictions) if contradictions else 1.0


def phase_agreement(reference_loss: float, reply_loss: float, eta: float) -> float:
    """The losses are the intent–phase generator's, for each token."""
    return (1 + math.tanh(reference_loss - eta * reply_loss)) / 2


def fluency(logprobs: Sequence[float]) -> float:
    """The inverse of the perplexity."""
    return math.exp(fmean(logprobs)) if logprobs else 0.0


def coherence(with_context: float, with_message: float, baseline: float) -> float:
    """From two BERTScores, rescaled so that unrelated sentences get 0."""
    return min(1.0, max(0.0, ((with_context + with_message) / 2 - baseline) / (1 - baseline)))


def diversity(reply: str, previous: str) -> float:
    own, earlier = set(tokens(reply)), set(tokens(previous))
    return 1 - jaccard(own, earlier) if own else 0.0


def jaccard(one: Collection[object], other: Collection[object]) -> float:
    both = {*one, *other}
    return len({*one} & {*other}) / len(both) if both else 1.0
