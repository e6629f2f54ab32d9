"""An order for a GRU negotiator: supervised learning, self-play or both, and the evaluation."""

import copy
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save

from agents.errors import InputError
from agents.neural.network import Network, Sizes, load_network, save_network
from agents.neural.tokens import Vocabulary
from agents.progress import Progress, within
from agents.understanding.manifest import NEGOTIATION, Manifest, read_manifest
from negolab.jobs import Run
from training.ml.gru.evaluation import evaluate
from training.ml.gru.examples import examples_of, game_in, split_by_scenario
from training.ml.gru.games import Player
from training.ml.gru.reinforce import train_by_self_play
from training.ml.gru.scenarios import Goals, drawn_scenarios, goals_of, practice_scenarios
from training.ml.gru.settings import Settings
from training.ml.gru.supervised import fit_of, train_supervised
from training.trained.data import Data
from training.trained.gru_report import PLAYERS
from training.trained.orders import Order, base_of
from training.trained.scenario_files import kept_scenarios

SIZES = {"cpu": Sizes(word=128, output=64, dropout=0.15), "a100": Sizes()}
_TRAINING_SHARE = 0.7
_SMALL_CORPUS = 1000


def train(order: Order, data: Data, folder: Path, manifest: Manifest, run: Run) -> Manifest:
    device, settings = _device(order.preset), _settings(order, len(data.train))
    base = base_of(run.project, order).folder if order.base else None
    before = read_manifest(base) if base else None
    splits = split_by_scenario([*data.train, *data.test], before.seed if before else order.seed)
    named = order.scenarios or (before.settings["scenarios"] if before else None)
    scenarios = kept_scenarios(named) if named else drawn_scenarios(0)

    torch.manual_seed(order.seed)
    if base:
        supervised = load_network(base, device)
    else:
        texts = (turn.text for dialogue in splits.train for turn in dialogue.turns)
        vocabulary = Vocabulary.of(texts, settings.least_word_count)
        supervised = Network(vocabulary, SIZES[order.preset]).to(device)
    learn, validation, test = (
        examples_of(part, supervised.vocabulary)
        for part in (splits.train, splits.validation, splits.test)
    )
    stages = ["epochs"] * (base is None) + ["self_play"] * (order.kind == "gru-rl")
    identity, network = f"{data.sha256} {settings}", supervised
    metrics: dict[str, Any] = {"dialogues": len(splits.test), "scenarios": len(scenarios)}
    for number, stage in enumerate(stages):
        progress = _part(within(run.progress, 0, _TRAINING_SHARE), number, len(stages))
        shared = (learn, validation, settings, run.folder / f"{stage}.safetensors", identity)
        if stage == "epochs":
            metrics[stage] = train_supervised(supervised, *shared, progress)
        else:
            known = (goals_of(game_in(dialogue)) for dialogue in splits.train)
            practice = practice_scenarios(known, avoid=scenarios)
            network, metrics["practice_scenarios"] = copy.deepcopy(supervised), len(practice)
            metrics[stage] = train_by_self_play(network, supervised, practice, *shared, progress)
        for row in metrics[stage]:
            run.log(", ".join(f"{name} {value:g}" for name, value in row.items()))
    save_network(network, folder)

    metrics |= fit_of(network, test, settings.alpha)
    players = {"likelihood": Player(supervised), "rollouts": Player(supervised, rollouts=True)}
    if network is not supervised:
        metrics["supervised"] = fit_of(supervised, test, settings.alpha)
        players |= {"rl": Player(network), "rl_rollouts": Player(network, rollouts=True)}
    played = before.metrics["play"] if before and before.settings["scenarios"] == named else {}
    unplayed = {name: player for name, player in players.items() if name not in played}
    metrics["play"] = played | _evaluations(unplayed, supervised, scenarios, order, run)

    sizes = asdict(network.sizes)
    used = asdict(settings) | {"dropout": sizes.pop("dropout"), "device": device}
    used |= {f"{part}_size": size for part, size in sizes.items()}
    used |= {"words": len(network.vocabulary.words), "scenarios": named}
    manifest = manifest.model_copy(
        update={"scheme": NEGOTIATION, "settings": used, "seed": order.seed, "metrics": metrics}
    )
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
        # The usual threshold would leave a small corpus with hardly a word.
        settings = replace(settings, least_word_count=2)
    epochs, games = order.epochs or settings.epochs, order.games or settings.games
    return replace(settings, epochs=epochs, games=games)


def _evaluations(
    players: Mapping[str, Player],
    supervised: Network,
    scenarios: Sequence[Goals],
    order: Order,
    run: Run,
) -> dict[str, Any]:
    results = {}
    for number, (name, player) in enumerate(players.items()):
        # A resumed job keeps only the games of these very weights.
        weights = hashlib.sha256(save({k: w.cpu() for k, w in player.network.state_dict().items()}))
        path = run.folder / f"{name}-{weights.hexdigest()[:16]}.json"
        overall = within(run.progress, _TRAINING_SHARE, 1, f"Evaluating {PLAYERS[name]}: ")
        most = order.rollout_games if player.rollouts else None
        progress = _part(overall, number, len(players))
        results[name] = evaluate(
            player, Player(supervised), scenarios, most, order.seed, path, progress
        )
    return results


def _part(progress: Progress, number: int, of: int) -> Progress:
    return within(progress, number / of, (number + 1) / of)
