"""Signs in PPO's figures that a run has gone wrong."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from training.ml.trip.weights import REWARDS

RECENT = 4
FLAT, FAR, CLIPPED, ALIKE, SHRUNK = 0.002, 1.0, 0.5, 0.5, 2 / 3


def warnings_of(history: Sequence[Mapping[str, Any]], weights: Mapping[str, float]) -> list[str]:
    """Each compares the last few updates with a limit, or with the first few."""
    if len(history) < RECENT:
        return []
    first, last = (
        {
            key: fmean(row[key] for row in rows)
            for key in ("length", "distinct", "kl", "clip_fraction")
        }
        for rows in (history[:RECENT], history[-RECENT:])
    )
    found = []
    if last["distinct"] < ALIKE:
        found.append(f"Collapse: only {last['distinct']:.0%} of the latest replies are distinct.")
    if last["length"] < SHRUNK * first["length"]:
        lengths = f"from {first['length']:.0f} words to {last['length']:.0f}"
        found.append(
            f"Collapse: the replies have shrunk {lengths}. Short stock phrases can please the "
            "phase and fluency rewards. Lower those weights, or take fewer steps."
        )
    if last["kl"] > FAR:
        found.append(
            f"The model is far from its supervised start, at a KL of {last['kl']:.2f} a token. "
            "Read its replies, and lower the learning rate if they have decayed."
        )
    if last["clip_fraction"] > CLIPPED:
        found.append(
            f"{last['clip_fraction']:.0%} of the tokens are clipped. Lower the learning rate."
        )
    for name, share in weights.items():
        if share and fmean(row["spreads"][name] for row in history[-RECENT:]) < FLAT:
            level = fmean(row["rewards"][name] for row in history[-RECENT:])
            found.append(
                f"The reward “{REWARDS[name]}” has gone flat at {level:.2f}: the candidates for a "
                "turn all get the same, so it teaches nothing."
            )
    return found
