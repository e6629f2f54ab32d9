"""Precision, recall and F1 of a model's readings of whole dialogues."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from agents.dialogue import INTENTS, MAIN_INTENTS, OFFER, Dialogue, Turn
from agents.understanding.manifest import ACTS
from agents.understanding.replay import names_of, replayed
from agents.understanding.understander import Understander
from training.ml.examples import Selection

# A labelled turn, and the same turn as the model read it.
Pair = tuple[Turn, Turn]


def readings(
    model: Understander, dialogues: Iterable[Dialogue], selection: Selection
) -> list[Pair]:
    """As in a live chat, an agent's acts are known, and a person's are the model's own."""
    return [
        (turn, read)
        for dialogue in dialogues
        for turn, read in zip(
            dialogue.turns, replayed(dialogue, model, selection.hears).turns, strict=True
        )
        if selection.counts(turn)
    ]


def metrics_of(pairs: Sequence[Pair], scheme: str) -> dict[str, Any]:
    """A label counts once a turn. The averages leave out a label that no turn has or is given.

    For the job game's intents they cover the four main ones, as in the paper.
    """
    named: dict[str, Counter[str]] = {}
    offers: Counter[str] = Counter()
    for turn, read in pairs:
        true, given = set(names_of(turn, scheme) or ()), set(names_of(read, scheme) or ())
        for name in true | given:
            named.setdefault(name, Counter()).update(_tally({name} & true, {name} & given))
        offers.update(_tally(_offers(turn), _offers(read)))
    paper = scheme == ACTS and set(named) <= set(INTENTS)
    names = [name for name in INTENTS if name in named] if paper else sorted(named)
    averaged = [name for name in names if not paper or name in MAIN_INTENTS] or names
    metrics = {
        "macro_f1": round(fmean([_rates(named[name])["f1"] for name in averaged] or [0]), 4),
        "micro_f1": _rates(sum((named[name] for name in averaged), Counter[str]()))["f1"],
        "turns": len(pairs),
        "averaged_over": averaged,
        "labels": {name: _rates(named[name]) for name in names},
    }
    if scheme == ACTS and offers["true"]:
        metrics["offer_pair_f1"] = _rates(offers)["f1"]
    return metrics


def _offers(turn: Turn) -> set[Any]:
    return {
        (a.issue, a.value) for a in turn.acts or () if a.intent == OFFER and a.value is not None
    }


def _tally(true: set[Any], given: set[Any]) -> dict[str, int]:
    return {"true": len(true), "given": len(given), "right": len(true & given)}


def _rates(tally: Counter[str]) -> dict[str, float]:
    true, given, right = tally["true"], tally["given"], tally["right"]
    return {
        "precision": round(right / max(given, 1), 4),
        "recall": round(right / max(true, 1), 4),
        "f1": round(2 * right / max(true + given, 1), 4),
        "support": true,
    }
