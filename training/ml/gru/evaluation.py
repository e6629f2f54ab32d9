"""How a negotiator fares against the supervised model."""

import json
import math
import random
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agents.estimates import Z_95, wilson
from agents.progress import Progress
from training.ml.gru.games import Player, generator, play
from training.ml.gru.scenarios import Goals, game_for

_GAMES_AT_ONCE = 50

# The two scores, and whether the deal was Pareto-optimal. That is None without a deal.
Ending = tuple[int, int, bool | None]


def evaluate(
    player: Player,
    supervised: Player,
    scenarios: Sequence[Goals],
    most: int | None,
    seed: int,
    path: Path,
    progress: Progress,
) -> dict[str, Any]:
    """One game for each scenario, or for a seeded sample of `most`. The sides take turns to open.

    Finished games are kept in `path`, so that an interrupted evaluation goes on from there.
    """
    chosen = random.Random(seed).sample(scenarios, len(scenarios))[:most]
    endings: list[Ending] = json.loads(path.read_text()) if path.exists() else []
    for start in range(len(endings), len(chosen), 2 * _GAMES_AT_ONCE):
        progress(start / len(chosen), f"{start:,} of {len(chosen):,} games")
        rng = generator(player.network, random.Random(f"{seed}:{start}").getrandbits(32))
        batch = [game_for(goals) for goals in chosen[start : start + 2 * _GAMES_AT_ONCE]]
        for opener in range(min(2, len(batch))):
            for result in play(player, supervised, batch[opener::2], opener, rng):
                optimal = result.game.is_pareto_optimal(result.terms) if result.terms else None
                endings.append((*result.scores, optimal))
        path.with_suffix(".draft").write_text(json.dumps(endings))
        path.with_suffix(".draft").replace(path)
    return summary_of(endings)


def summary_of(endings: Sequence[Ending]) -> dict[str, Any]:
    """Each figure with its 95% interval: normal for a mean, Wilson's for a rate."""
    deals = [ending for ending in endings if ending[2] is not None]
    return {
        "games": len(endings),
        "score": _mean([ending[0] for ending in endings]),
        "partner_score": _mean([ending[1] for ending in endings]),
        "agreed_score": _mean([deal[0] for deal in deals]),
        "agreed_partner_score": _mean([deal[1] for deal in deals]),
        "agreement": _rate(len(deals), len(endings)),
        "pareto": _rate(sum(bool(deal[2]) for deal in deals), len(deals)),
    }


def _mean(scores: Sequence[int]) -> dict[str, float] | None:
    if len(scores) < 2:
        return None
    mean, reach = statistics.fmean(scores), Z_95 * statistics.stdev(scores) / math.sqrt(len(scores))
    return {"value": mean, "low": mean - reach, "high": mean + reach}


def _rate(hits: int, total: int) -> dict[str, float] | None:
    if not total:
        return None
    low, high = wilson(hits, total)
    return {"value": hits / total, "low": low, "high": high}
