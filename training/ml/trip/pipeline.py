"""The stages that make a travel negotiator, in their order."""

import math
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.games.travel.acts import AGENT
from agents.neural.classifier import Classifier
from agents.neural.sampling import Decoding, prompt_tokens
from agents.neural.travel_agent import open_causal
from agents.policies.travel.transcript import PERSONA, PLAIN, PPO
from agents.progress import Progress
from agents.wordnet import wordnet
from training.ml.encoder.examples import Example
from training.ml.encoder.tuning import fine_tune
from training.ml.trip import rewards
from training.ml.trip.evaluation import records_of, reference_logprobs
from training.ml.trip.exchanges import (
    PHASE,
    STRATEGY,
    Exchange,
    Passage,
    exchanges_of,
    fingerprint,
    passages_of,
)
from training.ml.trip.policy import save_causal
from training.ml.trip.ppo import train_by_ppo
from training.ml.trip.settings import Settings
from training.ml.trip.similarity import Similarity
from training.ml.trip.stages import Stage, files_of, staged
from training.ml.trip.supervised import fine_tune_causal
from training.ml.trip.weights import REWARDS, Weights

# On a CPU, a sample of Dialogue NLI's 310,000 pairs.
NLI_PAIRS = {"cpu": 6000, "cuda": 1_000_000}


@dataclass(frozen=True, slots=True)
class Splits:
    """`weights` are by dialogue ID, and count in `train` alone."""

    train: Sequence[Dialogue]
    validation: Sequence[Dialogue]
    test: Sequence[Dialogue]
    weights: Mapping[str, float]


class Pipeline:
    """Each stage is made when it is first needed. `begin(title)` gives it a way to report."""

    def __init__(
        self,
        splits: Splits,
        settings: Settings,
        root: Path,
        nli_pairs: Sequence[Example],
        begin: Callable[[str], Progress],
        ended: Callable[[str, Stage], None],
    ) -> None:
        self.splits, self.settings, self.root, self.pairs = splits, settings, root, nli_pairs
        self.begin, self.ended = begin, ended
        self.device = settings.policy.device
        self.decoding = Decoding(reply_tokens=settings.reply_tokens)
        self.train = exchanges_of(splits.train, splits.weights)
        self.validation, self.test = (
            [replace(exchange, weight=1) for exchange in exchanges_of(part)]
            for part in (splits.validation, splits.test)
        )
        self.data = (fingerprint(splits.train, splits.weights), fingerprint(splits.validation))
        for scheme in (STRATEGY, PHASE):
            self._examples(scheme)

    def _stage(
        self, title: str, name: str, inputs: object, make: Callable[[Path, Path, Progress], Any]
    ) -> Stage:
        progress = self.begin(title)
        stage = staged(self.root, name, inputs, lambda folder, work: make(folder, work, progress))
        self.ended(title, stage)
        return stage

    def supervised(self, name: str) -> Stage:
        """`name` is that of the plain stage, or of the one that reads the persona."""
        how, splits, persona = self.settings.policy, self.splits, name == PERSONA

        def make(folder: Path, work: Path, progress: Progress) -> Any:
            train = passages_of(splits.train, how.context, persona=persona, weights=splits.weights)
            held = passages_of(splits.validation, how.context, persona=persona)
            return fine_tune_causal(train, held, how, folder, work, progress)

        title = f"Supervised learning {'with' if persona else 'without'} the persona"
        return self._stage(title, name, (self.data, how, *files_of(how.base)), make)

    def _examples(self, scheme: str) -> tuple[list[Example], list[Example]]:
        train, held = (
            [
                Example(*self.settings.window.passage(e.before, AGENT, e.reference), (g,), e.weight)
                for e in part
                if (g := e.gold(scheme))
            ]
            for part in (self.train, self.validation)
        )
        if len({example.names for example in train}) < 2 or not held:
            raise InputError(
                f"The rewards need the agent's turns labelled under “{scheme}”: with two labels or "
                "more in the training split, and some in the validation split. Label them in a "
                "queue, or synthesize dialogues, which come with labels."
            )
        return train, held

    def _classifier(
        self, title: str, name: str, inputs: object, parts: Iterable[Sequence[Example]]
    ) -> Stage:
        how = self.settings.classifier

        def make(folder: Path, work: Path, progress: Progress) -> Any:
            train, held = parts
            tuned = fine_tune(train, held, how, folder, work, progress, single=True)
            rows = tuned.curves["validation"]
            return min(rows, key=lambda row: abs(row["epoch"] - tuned.kept_epoch))

        return self._stage(title, name, (inputs, how, *files_of(how.base)), make)

    def _generator(self) -> Stage:
        how = self.settings.generator

        def passages(exchanges: Sequence[Exchange]) -> list[Passage]:
            texts = [
                (e.for_generator(e.reference, p), e) for e in exchanges if (p := e.gold(PHASE))
            ]
            return [[(given, 0), (written, e.weight)] for (given, written), e in texts]

        def make(folder: Path, work: Path, progress: Progress) -> Any:
            train, held = passages(self.train), passages(self.validation)
            return fine_tune_causal(train, held, how, folder, work, progress)

        inputs = (self.data, how, *files_of(how.base))
        return self._stage("The intent–phase generator", "generator", inputs, make)

    @cached_property
    def reward_stages(self) -> dict[str, Stage]:
        inputs = (self.data, self.settings.window)
        stages = {
            scheme: self._classifier(
                f"The {scheme} classifier", scheme, inputs, self._examples(scheme)
            )
            for scheme in (STRATEGY, PHASE)
        }
        if self.pairs:
            size = min(len(self.pairs), NLI_PAIRS[self.device])
            pairs = random.Random(self.settings.classifier.seed).sample(self.pairs, size)
            held = min(2000, size // 10)
            stages["nli"] = self._classifier(
                "Persona NLI", "nli", pairs, (pairs[held:], pairs[:held])
            )
        return stages | {"generator": self._generator()}

    @cached_property
    def similarity(self) -> Similarity:
        return Similarity(self.settings.scorer, self.device, [e.reference for e in self.train])

    @cached_property
    def given_nli(self) -> Classifier:
        classifier = Classifier(self.settings.nli, self.device)
        rewards.contradiction_in(classifier)
        return classifier

    @cached_property
    def judges(self) -> rewards.RewardModels:
        made, settings = self.reward_stages, self.settings
        return rewards.RewardModels(
            Classifier(made["nli"].folder, self.device) if self.pairs else self.given_nli,
            rewards.IN_PERSON if self.pairs else rewards.ABOUT_THE_PACKAGE,
            Classifier(made[STRATEGY].folder, self.device),
            Classifier(made[PHASE].folder, self.device),
            settings.window,
            open_causal(made["generator"].folder, self.device),
            open_causal(settings.generator.base, self.device),
            self.similarity,
            settings.eta,
        )

    @property
    def _judged_by(self) -> object:
        keys, settings = [stage.key for stage in self.reward_stages.values()], self.settings
        nli = bool(self.pairs) or settings.nli
        files = files_of(settings.scorer, "" if self.pairs else settings.nli)
        return keys, nli, settings.scorer, settings.eta, self.decoding, *files

    def _prompts(self, exchanges: Sequence[Exchange], name: str) -> list[str]:
        return [e.prompt(self.settings.policy.context, persona=name != PLAIN) for e in exchanges]

    def ppo(
        self,
        title: str,
        start: Stage,
        weights: Weights,
        watch: Callable[[list[dict[str, Any]]], None],
    ) -> Stage:
        """Its result has the `history`, and the `perplexity` on the validation split."""
        how, exchanges = self.settings.ppo, self.train

        def judge(numbers: Sequence[int], texts: rewards.Replies) -> dict[str, list[list[float]]]:
            verdicts = self.judges.judge([exchanges[n] for n in numbers], texts)
            return {name: [[v.rewards[name] for v in own] for own in verdicts] for name in REWARDS}

        def make(folder: Path, work: Path, progress: Progress) -> Any:
            def report(history: list[dict[str, Any]]) -> None:
                done = history[-1]["step"] if history else 0
                progress(done / how.steps, f"step {done:,} of {how.steps:,}")
                watch(history)

            supervised, tokenizer = open_causal(start.folder, self.device)
            texts, chances = self._prompts(exchanges, PPO), [e.weight for e in exchanges]
            prompts = [prompt_tokens(supervised, tokenizer, t, self.decoding) for t in texts]
            policy, history = train_by_ppo(
                supervised,
                tokenizer,
                prompts,
                chances,
                judge,
                weights,
                how,
                self.decoding,
                work,
                report,
            )
            held = self._prompts(self.validation, PPO)
            scored = reference_logprobs(policy, tokenizer, self.validation, held)
            save_causal(policy, tokenizer, folder)
            return {
                "history": history,
                "perplexity": math.exp(-fmean(x for s in scored for x in s)),
            }

        return self._stage(title, PPO, (start.key, self._judged_by, weights, how), make)

    def evaluation(self, name: str, model: Stage) -> Stage:
        """Its result has a record of each reply to the test split."""
        draws = self.settings.draws

        def make(folder: Path, work: Path, progress: Progress) -> Any:
            network, tokenizer = open_causal(model.folder, self.device)
            given = (self.test, self._prompts(self.test, name), self.judges, self.decoding)
            return list(records_of(network, tokenizer, *given, draws, progress))

        left_out = ["meteor"] if wordnet() is None else []
        inputs = (model.key, self._judged_by, fingerprint(self.splits.test), draws, *left_out)
        return self._stage(f"Evaluating “{name}”", "evaluation", inputs, make)
