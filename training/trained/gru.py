"""An order for a GRU negotiator: supervised learning or self-play, and then its evaluation."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch

from agents.errors import InputError
from agents.neural.network import WEIGHTS, Network, Sizes, load_network, save_network
from agents.neural.tokens import Vocabulary
from agents.understanding.manifest import NEGOTIATION, Manifest, read_manifest
from negolab.jobs import Run
from training.ml.gru.evaluation import evaluate
from training.ml.gru.examples import examples_of, game_in, split_by_scenario
from training.ml.gru.games import Player
from training.ml.gru.reinforce import train_by_self_play
from training.ml.gru.scenarios import Goals, drawn_scenarios, goals_of, practice_scenarios
from training.ml.gru.settings import Progress, Settings
from training.ml.gru.supervised import fit_of, train_supervised
from training.trained.data import Data
from training.trained.orders import Order, base_of
from training.trained.scenario_files import kept_scenarios

SIZES = {"cpu": Sizes(word=128, output=64, dropout=0.2), "a100": Sizes()}
_TRAINING_SHARE = 0.7
_SMALL_CORPUS = 1000


def train(order: Order, data: Data, folder: Path, manifest: Manifest, run: Run) -> Manifest:
    device = _device(order.preset)
    base = base_of(run.project, order).folder if order.base else None
    before = read_manifest(base) if base else None
    settings = _settings(order, len(data.train))
    splits = split_by_scenario([*data.train, *data.test], before.seed if before else order.seed)
    named = order.scenarios or (before.settings["scenarios"] if before else None)
    scenarios = kept_scenarios(named) if named else drawn_scenarios(0)

    torch.manual_seed(order.seed)
    if base:
        network, supervised = load_network(base, device), load_network(base, device)
    else:
        texts = (turn.text for dialogue in splits.train for turn in dialogue.turns)
        vocabulary = Vocabulary.of(texts, settings.least_word_count)
        network = supervised = Network(vocabulary, SIZES[order.preset]).to(device)
    learn, validation, test = (
        examples_of(part, network.vocabulary)
        for part in (splits.train, splits.validation, splits.test)
    )
    resumable = (run.folder / "checkpoint.safetensors", f"{data.sha256} {settings}")
    progress = _within(run.progress, 0, _TRAINING_SHARE)
    metrics: dict[str, Any] = {}
    if base:
        known = (goals_of(game_in(dialogue)) for dialogue in splits.train)
        practice = practice_scenarios(known, avoid=scenarios)
        metrics["practice_scenarios"] = len(practice)
        metrics["history"] = train_by_self_play(
            network, supervised, practice, learn, validation, settings, *resumable, progress
        )
    else:
        metrics["history"] = train_supervised(
            network, learn, validation, settings, *resumable, progress
        )
    save_network(network, folder)
    for row in metrics["history"]:
        run.log(", ".join(f"{name} {value:g}" for name, value in row.items()))

    metrics |= fit_of(network, test, settings.alpha)
    metrics |= {"dialogues": len(splits.test), "scenarios": len(scenarios), "play": {}}
    if before and before.settings["scenarios"] == named:
        metrics["play"] |= before.metrics["play"]
    metrics["play"] |= _evaluations(network, supervised, scenarios, order, folder, run)
    described = asdict(settings) | {f"{k}_size": v for k, v in asdict(network.sizes).items()}
    described["dropout"] = described.pop("dropout_size")
    described |= {"words": len(network.vocabulary.words), "device": device, "scenarios": named}
    learnt = {"scheme": NEGOTIATION, "settings": described, "seed": order.seed, "metrics": metrics}
    manifest = manifest.model_copy(update=learnt)
    manifest.write(folder)
    return manifest


def _device(preset: str) -> str:
    if preset == "cpu":
        # The matrices are too small to gain from threads, and live chats need the other cores.
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        return "cpu"
    if not torch.cuda.is_available():
        raise InputError(f"The preset “{preset}” needs a CUDA GPU, and none was found. Use “cpu”.")
    return "cuda"


def _settings(order: Order, dialogues: int) -> Settings:
    settings = Settings(seed=order.seed)
    if dialogues < _SMALL_CORPUS:
        # The paper's threshold would leave a small corpus with hardly a word.
        settings = replace(settings, least_word_count=2)
    epochs, games = order.epochs or settings.epochs, order.games or settings.games
    return replace(settings, epochs=epochs, games=games)


def _evaluations(
    network: Network,
    supervised: Network,
    scenarios: Sequence[Goals],
    order: Order,
    folder: Path,
    run: Run,
) -> dict[str, Any]:
    weights = hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()[:16]
    names = ("rl", "rl_rollouts") if order.base else ("likelihood", "rollouts")
    results = {}
    for name, rollouts, start, end in zip(
        names, (False, True), (_TRAINING_SHARE, 0.75), (0.75, 1), strict=True
    ):
        results[name] = evaluate(
            Player(network, rollouts),
            Player(supervised),
            scenarios,
            order.rollout_games if rollouts else None,
            order.seed,
            run.folder / f"{name}-{weights}.json",
            _within(
                run.progress, start, end, f"Evaluating with{'' if rollouts else 'out'} rollouts: "
            ),
        )
    return results


def _within(progress: Progress, start: float, end: float, prefix: str = "") -> Progress:
    return lambda done, message: progress(start + done * (end - start), prefix + message)
