"""The reward models, and what they make of many replies at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from agents.errors import InputError
from agents.games.travel.acts import AGENT, TRAVELER
from agents.neural.classifier import Classifier, Floats
from agents.neural.sampling import Decoding, prompt_tokens
from agents.overlap import tokens
from agents.policies.travel.transcript import one_line
from agents.understanding.passages import Window
from training.ml.trip import formulas
from training.ml.trip.exchanges import PHASE, STRATEGY, Exchange
from training.ml.trip.grounding import grounding
from training.ml.trip.policy import reply_logprobs
from training.ml.trip.similarity import Similarity
from training.ml.trip.weights import REWARDS

CONTRADICTION = "contradiction"
# A like and a dislike as an NLI model's hypothesis. Dialogue NLI has personas in the first person.
ABOUT_THE_PACKAGE = ("The package has {}.", "The package does not have {}.")
IN_PERSON = ("I like {}.", "I do not like {}.")
_CONTEXT_WORDS, _LONGEST = 60, Decoding(reply_tokens=160)

Replies = Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Verdict:
    """`pa` is the share of the persona that is not contradicted, or None without a persona."""

    rewards: dict[str, float]
    pa: float | None
    nsc: bool
    npa: bool


@dataclass(frozen=True)
class RewardModels:
    """`generator` and `speller`, which judges fluency, are each a network and its tokeniser."""

    nli: Classifier
    claims: tuple[str, str]
    strategy: Classifier
    phase: Classifier
    window: Window
    generator: tuple[Any, Any]
    speller: tuple[Any, Any]
    similarity: Similarity
    eta: float

    def judge(self, exchanges: Sequence[Exchange], replies: Replies) -> list[list[Verdict]]:
        """For each exchange, a verdict on each of its replies. One without words earns nothing."""
        pairs = [
            (e, one_line(text)) for e, own in zip(exchanges, replies, strict=True) for text in own
        ]
        personas = self._personas(pairs)
        strategies, gold_strategies = self._classified(self.strategy, STRATEGY, pairs)
        phases, gold_phases = self._classified(self.phase, PHASE, pairs)
        likeliest = [self.phase.labels[n] for n in phases.argmax(axis=1)]
        columns = {
            "persona": [formulas.persona_alignment(chances) for chances, _ in personas],
            "strategy": [
                dict(zip(self.strategy.labels, row.tolist(), strict=True)).get(gold, 0.0)
                for row, gold in zip(strategies, gold_strategies, strict=True)
            ],
            "phase": self._agreements(pairs, likeliest, gold_phases),
            "fluency": self._fluencies([text for _, text in pairs]),
            "coherence": self._coherences(pairs),
            "diversity": [formulas.diversity(text, e.last(AGENT).text) for e, text in pairs],
            "grounding": [grounding(*pair) for pair in pairs],
        }
        verdicts = (
            Verdict(
                {name: columns[name][n] if tokens(text) else 0.0 for name in REWARDS},
                personas[n][1],
                self.strategy.labels[strategies[n].argmax()] == gold_strategies[n],
                likeliest[n] == gold_phases[n],
            )
            for n, (_, text) in enumerate(pairs)
        )
        return [[next(verdicts) for _ in own] for own in replies]

    def _personas(
        self, pairs: Sequence[tuple[Exchange, str]]
    ) -> list[tuple[list[float], float | None]]:
        """For each reply, the chance that it contradicts each aspect, and its PA."""
        asked = [
            [
                (text, claim.format(name))
                for claim, names in zip(
                    self.claims, (e.persona.likes, e.persona.dislikes), strict=True
                )
                for name in names
            ]
            for e, text in pairs
        ]
        distinct = list(dict.fromkeys(pair for own in asked for pair in own))
        rows = dict(
            zip(distinct, self.nli.probabilities(distinct) if distinct else (), strict=True)
        )
        column = contradiction_in(self.nli)
        return [
            (
                [float(rows[pair][column]) for pair in own],
                fmean(rows[pair].argmax() != column for pair in own) if own else None,
            )
            for own in asked
        ]

    def _classified(
        self, classifier: Classifier, scheme: str, pairs: Sequence[tuple[Exchange, str]]
    ) -> tuple[Floats, list[str]]:
        """Each reply's probabilities, and its turn's label: the corpus's, or the classifier's."""
        unlabelled = {id(e): (e, e.reference) for e, _ in pairs if e.gold(scheme) is None}
        asked = [*pairs, *unlabelled.values()]
        rows = classifier.probabilities([self.window.passage(e.before, AGENT, t) for e, t in asked])
        guesses = dict(zip(unlabelled, rows[len(pairs) :].argmax(axis=1), strict=True))
        golds = [e.gold(scheme) or classifier.labels[guesses[id(e)]] for e, _ in pairs]
        return rows[: len(pairs)], golds

    def _agreements(
        self, pairs: Sequence[tuple[Exchange, str]], phases: Sequence[str], golds: Sequence[str]
    ) -> list[float]:
        network, tokenizer = self.generator
        written: dict[str, dict[str, None]] = {}
        keys = []
        for (e, text), phase, gold in zip(pairs, phases, golds, strict=True):
            (given, real), (_, own) = (
                e.for_generator(e.reference, gold),
                e.for_generator(text, phase),
            )
            written.setdefault(given, {}).update({real: None, own: None})
            keys.append(((given, real), (given, own)))
        groups = [
            (
                prompt_tokens(network, tokenizer, given, _LONGEST),
                [_cut(tokenizer, t) for t in texts],
            )
            for given, texts in written.items()
        ]
        losses = {
            (given, text): -fmean(logprobs)
            for given, scored in zip(written, reply_logprobs(network, groups), strict=True)
            for text, logprobs in zip(written[given], scored, strict=True)
        }
        return [formulas.phase_agreement(losses[real], losses[own], self.eta) for real, own in keys]

    def _fluencies(self, texts: Sequence[str]) -> list[float]:
        network, tokenizer = self.speller
        start = tokenizer.bos_token_id if tokenizer.bos_token else tokenizer.eos_token_id
        scored = reply_logprobs(network, [([start], [_cut(tokenizer, text)]) for text in texts])
        return [formulas.fluency(logprobs) for [logprobs] in scored]

    def _coherences(self, pairs: Sequence[tuple[Exchange, str]]) -> list[float]:
        asked = []
        for exchange, text in pairs:
            said = " ".join(one_line(turn.text) for turn in exchange.before[-4:])
            asked += [(text, " ".join(said.split()[-_CONTEXT_WORDS:]))]
            asked += [(text, one_line(exchange.last(TRAVELER).text))]
        scores = self.similarity.f1(asked)
        both = zip(scores[::2], scores[1::2], strict=True)
        return [formulas.coherence(*two, self.similarity.baseline) for two in both]


def _cut(tokenizer: Any, text: str) -> list[int]:
    return list(tokenizer.encode(text, add_special_tokens=False)[: _LONGEST.reply_tokens])


def contradiction_in(nli: Classifier) -> int:
    labels = [label.casefold() for label in nli.labels]
    if CONTRADICTION not in labels:
        raise InputError(f"The NLI model has no label “{CONTRADICTION}”. Choose another.")
    return labels.index(CONTRADICTION)
