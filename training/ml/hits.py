"""HIT@1 and HIT@3: how often soft labels rank a turn's reference labels first."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.embedding import Vectors
from training.ml.resampling import RESAMPLES


def hits_of(
    cosines: Sequence[Vectors],
    references: Sequence[Sequence[Collection[str]]],
    names: Sequence[str],
    seed: int = 0,
) -> dict[str, Any] | None:
    """Both arguments are by dialogue and turn. A turn with no reference label is left out.

    HIT@1 is the share of turns whose strongest label is among their references. HIT@3 is the share
    of reference labels that are among their turn's three strongest. `majority` always answers with
    the commonest labels. The 95% interval comes from resampling whole dialogues.
    """
    rows = [[name in given for name in names] for turns in references for given in turns]
    truth = np.array(rows, dtype=bool).reshape(-1, len(names))
    if not (judged := truth.any(axis=1)).any():
        return None
    dialogue = np.repeat(np.arange(len(references)), [len(turns) for turns in references])[judged]
    truth, scores = truth[judged], np.concatenate(cosines)[judged]
    rank = np.argsort(np.argsort(-scores, axis=1, kind="stable"), axis=1)
    first, top = truth & (rank == 0), truth & (rank < 3)
    support = truth.sum(axis=0)
    commonest = np.sort(support)[::-1]
    one = _share(first.sum(axis=1), np.ones(len(truth)), dialogue, seed)
    one |= {"chance": truth.mean(), "majority": commonest[0] / len(truth)}
    three = _share(top.sum(axis=1), truth.sum(axis=1), dialogue, seed)
    three |= {"chance": min(1, 3 / len(names)), "majority": commonest[:3].sum() / support.sum()}
    return {
        "turns": len(truth),
        "hit_at_1": {key: round(float(value), 6) for key, value in one.items()},
        "hit_at_3": {key: round(float(value), 6) for key, value in three.items()},
        "labels": [
            {"name": name, "support": int(n), "first": round(a / n, 4), "top_3": round(b / n, 4)}
            for name, n, a, b in zip(
                names, *(part.sum(axis=0).tolist() for part in (truth, first, top)), strict=True
            )
            if n
        ],
    }


def _share(
    hits: NDArray[Any], tries: NDArray[Any], dialogue: NDArray[Any], seed: int
) -> dict[str, Any]:
    _, group = np.unique(dialogue, return_inverse=True)
    hits, tries = np.bincount(group, hits), np.bincount(group, tries)
    rng = np.random.default_rng(seed)
    draws = (rng.integers(len(hits), size=len(hits)) for _ in range(RESAMPLES))
    low, high = np.quantile([hits[d].sum() / tries[d].sum() for d in draws], [0.025, 0.975])
    return {"value": hits.sum() / tries.sum(), "low": low, "high": high}
