"""Self-play REINFORCE against the frozen supervised model, with supervised updates in between."""

import math
import random
import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from agents.errors import InputError
from agents.neural.decoding import MOST_WORDS, speaking_logits
from agents.neural.network import Network
from agents.neural.tokens import READ, WRITE, Tokens, goal_of
from agents.progress import Progress
from training.ml.checkpoint import Checkpoint
from training.ml.gru.examples import Example
from training.ml.gru.games import Player, Result, generator, play
from training.ml.gru.scenarios import Goals, game_for
from training.ml.gru.settings import Settings
from training.ml.gru.supervised import batches_of, descend, fit_of, mean_length, supervised_loss

_MEMORY = 0.9


def train_by_self_play(
    learner: Network,
    frozen: Network,
    practice: Sequence[Goals],
    train: Sequence[Example],
    validation: Sequence[Example],
    settings: Settings,
    path: Path,
    identity: str,
    progress: Progress,
) -> list[dict[str, Any]]:
    """Leaves the learner where it scored best on held-out practice scenarios, among the checks at
    which its language had not drifted. Returns a row for each check, from before the first game.
    """
    if len(practice) < 2:
        raise InputError("The evaluation uses every scenario, and leaves none for self-play.")
    shuffled = random.Random(settings.seed).sample(practice, len(practice))
    cut = math.ceil(len(shuffled) / 10)
    held_out, practice = shuffled[:cut], shuffled[cut:]
    players = Player(learner), Player(frozen)
    optimiser = torch.optim.Adam(learner.parameters(), settings.self_play_learning_rate, fused=True)
    checkpoint = Checkpoint(path, identity, learner, optimiser)
    history, length = checkpoint.history, mean_length(train)

    def check(games: int, baseline: float | None, began: float) -> None:
        rng = random.Random(settings.seed)
        count = min(settings.games, settings.validation_games)
        results = [
            r for side in (0, 1) for r in _games(players, held_out, count // 2 + 1, side, rng)
        ]
        score = statistics.fmean(result.scores[0] for result in results)
        perplexity = fit_of(learner, validation, settings.alpha)["perplexity"]
        best = not history or (
            perplexity <= settings.drift * history[0]["perplexity"]
            and all(score > row["score"] for row in history if row["best"])
        )
        row = {"games": games, "score": score, "perplexity": perplexity}
        row["baseline"] = score if baseline is None else baseline
        checkpoint.record(row | {"cpu_seconds": time.process_time() - began}, best=best)

    if not history:
        check(0, None, time.process_time())
    while (games := history[-1]["games"]) < settings.games:
        began, baseline = time.process_time(), history[-1]["baseline"]
        rng = random.Random(f"{settings.seed}:{games}")
        torch.manual_seed(rng.getrandbits(32))
        batches = batches_of(train, settings.batch_size, rng)
        for update in range(settings.updates_per_check):
            if not (count := min(settings.games_per_update, settings.games - games)):
                break
            message = f"Self-play: {games:,} of {settings.games:,} games, mean score {baseline:.1f}"
            progress(games / settings.games, message)
            results = _games(players, practice, count, update % 2, rng)
            descend(learner, optimiser, policy_loss(learner, results, baseline, settings.discount))
            batch = batches[update % len(batches)]
            descend(learner, optimiser, supervised_loss(learner, batch, settings, length))
            score = statistics.fmean(result.scores[0] for result in results)
            games, baseline = games + count, _MEMORY * baseline + (1 - _MEMORY) * score
        check(games, baseline, began)
    checkpoint.restore_best()
    return history


def _games(
    players: tuple[Player, Player],
    scenarios: Sequence[Goals],
    count: int,
    opener: int,
    rng: random.Random,
) -> list[Result]:
    drawn = [rng.choice([(a, b), (b, a)]) for a, b in rng.choices(scenarios, k=count)]
    sampler = generator(players[0].network, rng.getrandbits(32))
    return play(*players, [game_for(goals) for goals in drawn], opener, sampler)


def policy_loss(
    network: Network, results: Sequence[Result], baseline: float, discount: float
) -> Tensor:
    """Minus each written token's log-probability times its discounted advantage, per game."""
    rows, places, weights = [], [], []
    for row, result in enumerate(results):
        written = _written(result.tokens)
        rows += [row] * len(written)
        places += written
        advantage = result.scores[0] - baseline
        weights += [advantage * discount**left for left in reversed(range(len(written)))]
    # cuDNN gives gradients only in training mode, and the games were played without dropout.
    network.train().dropout.eval()
    goals = network.encode_goals([goal_of(result.game.view("a")) for result in results])
    tokens = network.padded([result.tokens for result in results])
    before = [place - 1 for place in places]
    states = network.read(goals, tokens)[0][rows, before]
    logits = speaking_logits(network, states, tokens[rows, before] == WRITE)
    losses = torch.nn.functional.cross_entropy(logits, tokens[rows, places], reduction="none")
    return losses @ torch.tensor(weights, device=network.device) / len(results)


def _written(tokens: Tokens) -> list[int]:
    """The places of the tokens that this side drew. An END forced by length is not one."""
    places, marker = [], 0
    for place, token in enumerate(tokens):
        if token in (WRITE, READ):
            marker = place
        elif tokens[marker] == WRITE and place - marker <= MOST_WORDS:
            places.append(place)
    return places
