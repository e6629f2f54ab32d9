"""An order for a travel negotiator, taken through every stage of its pipeline."""

import json
import os
import shutil
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch

from agents.errors import InputError
from agents.neural.pretrained import plain_memory
from agents.neural.travel_agent import stage_folder
from agents.policies.travel.transcript import PERSONA, PLAIN, PPO, STAGES
from agents.progress import Progress
from agents.understanding.manifest import NEGOTIATION, Manifest
from negolab.jobs import Run
from training.ml.trip.evaluation import resampled, with_intervals
from training.ml.trip.health import warnings_of
from training.ml.trip.pipeline import Pipeline, Splits
from training.ml.trip.settings import ADVICE, PRESETS, Settings
from training.ml.trip.stages import Stage
from training.ml.trip.weights import Weights, ablations_of, in_words, read_weights
from training.origins import Origin
from training.trained.curves import keep_curves
from training.trained.data import Data, validation_split
from training.trained.negotiator_card import write_card
from training.trained.negotiator_files import REPLIES, kept_pairs, stages_folder
from training.trained.orders import Order

# A PPO run takes about as long as this many other stages.
_PPO_SIZE = 4


class _Course:
    """The job's progress over its stages."""

    def __init__(self, run: Run, size: int) -> None:
        self.run, self.size, self.done = run, size, 0
        self.reused: list[str] = []

    def begin(self, title: str) -> Progress:
        start, span = self.done, _PPO_SIZE if title.startswith("PPO") else 1
        self.done += span
        self.run.progress(start / self.size, title)
        return lambda done, step: self.run.progress(
            (start + span * done) / self.size, f"{title}: {step[:1].lower()}{step[1:]}"
        )

    def ended(self, title: str, stage: Stage) -> None:
        self.reused += [title] * stage.reused
        self.run.log(f"{title}: {'reused' if stage.reused else 'done'}.")


def train(order: Order, data: Data, folder: Path, manifest: Manifest, run: Run) -> Manifest:
    settings, tries = settings_of(order), read_weights(order.weights, sweep=bool(order.sweep))
    if settings.policy.device == "cuda" and not torch.cuda.is_available():
        raise InputError("This preset needs a CUDA GPU, and none was found. Use the preset “cpu”.")
    pairs = kept_pairs(order.nli_file) if order.nli_file else []
    ablated = max(len(ablations_of(own)) for own in tries) if order.ablations else 0
    course = _Course(run, 8 + bool(pairs) + _PPO_SIZE * len(tries) + (_PPO_SIZE + 1) * ablated)
    splits = Splits(*validation_split(data, order.seed), data.test, data.weights)
    root = stages_folder(Origin(order.corpus, order.snapshot).corpus_in(run.project))
    pipeline = Pipeline(splits, settings, root, pairs, course.begin, course.ended)

    def by_ppo(title: str, weights: Weights) -> Stage:
        def watch(history: list[dict[str, Any]]) -> None:
            keep_curves(run.job, {"title": title, "weights": weights, "ppo": history})

        return pipeline.ppo(title, models[PERSONA], weights, watch)

    with plain_memory(ADVICE):
        # A mistyped name is found now, and not after the supervised stages.
        _ = pipeline.similarity, pairs or pipeline.given_nli
        models = {name: pipeline.supervised(name) for name in (PLAIN, PERSONA)}
        made = pipeline.reward_stages
        titles = [f"PPO, run {n + 1} of {len(tries)}" for n in range(len(tries))]
        runs = list(map(by_ppo, titles if len(tries) > 1 else ["PPO"], tries))
        best = min(range(len(runs)), key=lambda n: runs[n].result["perplexity"])
        weights, models[PPO] = tries[best], runs[best]
        for name, fewer in ablations_of(weights).items() if order.ablations else ():
            models[name] = by_ppo(f"PPO {name}", fewer)
        records = {name: pipeline.evaluation(name, model).result for name, model in models.items()}

    figures = {name: resampled(own, weights) for name, own in records.items()}
    systems = {name: with_intervals(own) for name, own in figures.items()}
    history = models[PPO].result["history"]
    metrics = {
        "reward_before": systems[PERSONA]["reward"]["value"],
        "reward_after": systems[PPO]["reward"]["value"],
        "perplexity": systems[PPO]["perplexity"]["value"],
        "gain": with_intervals({k: v - figures[PERSONA][k] for k, v in figures[PPO].items()}),
        "systems": systems,
        "weights": weights,
        "ppo": history,
        "warnings": warnings_of(history, weights),
        "sweep": [
            {"weights": own, "perplexity": stage.result["perplexity"], "kept": own == weights}
            for own, stage in zip(tries, runs, strict=True)
            if len(tries) > 1
        ],
        "supervised": {name: models[name].result for name in (PLAIN, PERSONA)},
        "reward_models": {name: stage.result for name, stage in made.items()},
        "reused": course.reused,
        "train_turns": len(pipeline.train),
        "turns": len(pipeline.test),
        "dialogues": len(splits.test),
    }
    for warning in metrics["warnings"]:
        run.log(warning)
    used = _used(settings, order, weights) | asdict(pipeline.decoding)
    update = {"scheme": NEGOTIATION, "settings": used, "seed": order.seed, "metrics": metrics}
    manifest = manifest.model_copy(update=update | {"base_model": _public(settings.policy.base)})
    _pack(folder, models, records)
    write_card(folder, manifest)
    manifest.write(folder)
    return manifest


def settings_of(order: Order) -> Settings:
    preset = PRESETS[order.preset]
    seeded: dict[str, Any] = {"seed": order.seed}

    def given(**names: str) -> dict[str, Any]:
        values = {name: getattr(order, option) for name, option in names.items()}
        return {name: value for name, value in values.items() if value is not None}

    causal, ppo = seeded | given(base="base", lora="lora"), given(lora="lora", steps="steps")
    # Adapters need a far higher rate than the weights themselves.
    if order.lora is not None and bool(order.lora) != bool(preset.policy.lora):
        other = PRESETS["cpu" if order.lora else "a100"]
        causal["learning_rate"] = other.policy.learning_rate
        ppo["learning_rate"] = other.ppo.learning_rate
    return replace(
        preset,
        policy=replace(preset.policy, **causal | given(epochs="epochs", context="context")),
        generator=replace(preset.generator, **causal),
        classifier=replace(preset.classifier, **seeded | given(base="encoder")),
        ppo=replace(preset.ppo, **seeded | ppo | given(learning_rate="learning_rate")),
        **given(nli="nli", scorer="scorer"),
    )


def _public(name: str) -> str:
    """A model is passed on, and the path of its base is the operator's own business."""
    return Path(name).name if Path(name).is_absolute() else name


def _used(settings: Settings, order: Order, weights: Weights) -> dict[str, Any]:
    policy, ppo = asdict(settings.policy), asdict(settings.ppo)
    return {
        **{name: value for name, value in policy.items() if name not in ("base", "seed")},
        **{f"ppo_{name}": value for name, value in ppo.items() if name not in ("lora", "seed")},
        "weights": in_words(weights),
        "eta": settings.eta,
        "generator": _public(settings.generator.base),
        "encoder": _public(settings.classifier.base),
        "nli": Path(order.nli_file).name if order.nli_file else _public(settings.nli),
        "scorer": _public(settings.scorer),
        "draws": settings.draws,
    }


def _pack(folder: Path, models: Mapping[str, Stage], records: Mapping[str, Any]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for name in STAGES:
        shutil.copytree(
            models[name].folder, stage_folder(folder, name), copy_function=_link, dirs_exist_ok=True
        )
    with (folder / REPLIES).open("w", encoding="utf-8") as file:
        for name, own in records.items():
            file.writelines(f"{json.dumps({'system': name} | record)}\n" for record in own)


def _link(source: str, target: str) -> None:
    """Weights are never changed in place, so a stage and a model can share them."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)
