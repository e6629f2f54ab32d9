"""A classifier's test scores beside its baselines', with intervals from resampling dialogues."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.dialogue import MAIN_INTENTS, OFFER, Dialogue
from agents.games.issues import IssueGame
from agents.understanding.manifest import ACTS
from agents.understanding.replay import game_in, names_of
from agents.understanding.svm import Svm
from agents.understanding.understander import Understander
from training.ml.examples import Selection
from training.ml.predictions import Prediction
from training.ml.resampling import draws
from training.ml.scores import Pair, metrics_of, readings

Floats = NDArray[np.float64]

SCORES = {"macro_f1": "Macro F1", "micro_f1": "Micro F1", "accuracy": "Accuracy"}
BASELINES = {"encoder": "The encoder alone", "svm": "SVM", "majority": "Majority"}
# With fewer test dialogues, or test turns of a label, the draw of the split decides the scores.
_ENOUGH_DIALOGUES, _ENOUGH_TURNS = 20, 10
_RARE_NAMED = 5


def majority_of(answers: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """The commonest whole answer."""
    return Counter(tuple(sorted(names)) for names in answers).most_common(1)[0][0]


def assessed(
    model: Understander,
    test: Sequence[Dialogue],
    selection: Selection,
    majority: tuple[str, ...],
    baselines: Mapping[str, Understander] | None = None,
) -> tuple[dict[str, Any], list[Prediction]]:
    """The model's metrics, and what it said of each turn."""
    pairs = readings(model, test, selection)
    metrics, predictions = metrics_of(pairs, selection.scheme), _listed(pairs, test, selection)
    others = {
        name: _listed(readings(other, test, selection), test, selection)
        for name, other in (baselines or {}).items()
    }
    others["majority"] = [replace(prediction, given=majority) for prediction in predictions]
    only = averaged_in(metrics)
    own = Resampled(predictions, only)
    metrics |= {"accuracy": own.scores()["accuracy"], "intervals": own.intervals(), "baselines": {}}
    for label, rates in metrics["labels"].items():
        rates["interval"] = own.interval_of(label)
    for name, answers in others.items():
        other = Resampled(answers, only)
        figures = {"intervals": other.intervals(), "lead": own.lead_over(other)}
        metrics["baselines"][name] = other.scores() | figures | {"labels": other.f1_by_label()}
    return metrics, predictions


def rules_note(svm: Svm, test: Sequence[Dialogue], metrics: Mapping[str, Any]) -> str:
    """Why a model of a multi-issue game may score lower than its training data would suggest."""
    if svm.scheme != ACTS or not any(isinstance(game_in(d), IssueGame) for d in test):
        return ""
    notes = []
    if rare := [name for name in MAIN_INTENTS if name in metrics["labels"] and svm.defers(name)]:
        notes.append(f"Too few training turns have {', '.join(rare)}, so the rules decide there.")
    if metrics["labels"].get(OFFER, {}).get("recall", 1) < 0.5:
        notes.append("An Offer counts only where the rules find one of the game's values in it.")
    return " ".join(notes)


def size_note(metrics: Mapping[str, Any]) -> str:
    """Why the test split is too small to trust, if it is."""
    labels, reasons = metrics.get("labels", {}), []
    if (dialogues := metrics.get("dialogues", _ENOUGH_DIALOGUES)) < _ENOUGH_DIALOGUES:
        reasons.append(f"only {dialogues} dialogue{'s' * (dialogues != 1)}")
    averaged = metrics.get("averaged_over", labels)
    turns = sorted((rates["support"], name) for name, rates in labels.items() if name in averaged)
    if rare := [f"{name} ({count})" for count, name in turns if count < _ENOUGH_TURNS]:
        more = f" and {len(rare) - _RARE_NAMED} more" if len(rare) > _RARE_NAMED else ""
        reasons.append(f"fewer than {_ENOUGH_TURNS} turns of {', '.join(rare[:_RARE_NAMED])}{more}")
    if not reasons:
        return ""
    return (
        f"The test split is too small to trust: it has {', and '.join(reasons)}. Another draw "
        "could give a very different macro F1, even outside its interval. Label more dialogues, "
        "or train on a snapshot with a larger test share."
    )


def averaged_in(metrics: Mapping[str, Any]) -> list[str] | None:
    """The labels that the averages are kept to, or None if they cover every label."""
    averaged: list[str] = metrics["averaged_over"]
    return averaged if len(averaged) < len(metrics["labels"]) else None


def _listed(pairs: Sequence[Pair], test: Sequence[Dialogue], chosen: Selection) -> list[Prediction]:
    places = [(d.id, n) for d in test for n, turn in enumerate(d.turns) if chosen.counts(turn)]
    return [
        Prediction(
            *place,
            names_of(turn, chosen.scheme) or (),
            names_of(read, chosen.scheme) or (),
            read.meta["confidence"][chosen.scheme],
        )
        for place, (turn, read) in zip(places, pairs, strict=True)
    ]


class Resampled:
    """Scores of the test split, in row 0, and of resamples of its dialogues.

    Turns of one dialogue are alike, so resampling turns would give too narrow an interval. The
    draws depend only on the dialogues, so two models of one split are compared on the same ones.
    """

    def __init__(self, predictions: Sequence[Prediction], only: Sequence[str] | None) -> None:
        row_of = {name: n for n, name in enumerate(sorted({p.dialogue for p in predictions}))}
        self.labels = sorted({name for p in predictions for name in (*p.true, *p.given)})
        column = {name: n for n, name in enumerate(self.labels)}
        size = self.dialogues = len(row_of)
        # A label's F1 is `found` over `named`: twice its hits, over the times it is true or given.
        found, named = np.zeros((2, size, len(self.labels)))
        right, turns = np.zeros((2, size))
        for prediction in predictions:
            row = row_of[prediction.dialogue]
            turns[row] += 1
            right[row] += prediction.right
            for name in (*prediction.true, *prediction.given):
                named[row, column[name]] += 1
                found[row, column[name]] += name in prediction.true and name in prediction.given
        times = draws(size)
        found, named = times @ found, times @ named
        self.f1, self.seen = found / np.maximum(named, 1), named > 0
        kept = np.array([only is None or name in only for name in self.labels], bool)
        self.rows: dict[str, Floats] = {
            "macro_f1": self.f1[:, kept].sum(1) / np.maximum(self.seen[:, kept].sum(1), 1),
            "micro_f1": found[:, kept].sum(1) / np.maximum(named[:, kept].sum(1), 1),
            "accuracy": (times @ right) / (times @ turns),
        }

    def scores(self) -> dict[str, float]:
        return {name: round(float(rows[0]), 4) for name, rows in self.rows.items()}

    def intervals(self) -> dict[str, list[float] | None]:
        return {name: self._interval(rows[1:]) for name, rows in self.rows.items()}

    def f1_by_label(self) -> dict[str, float]:
        return dict(zip(self.labels, self.f1[0].round(4).tolist(), strict=True))

    def interval_of(self, label: str) -> list[float] | None:
        column = self.labels.index(label)
        return self._interval(self.f1[1:, column][self.seen[1:, column]])

    def lead_over(self, other: "Resampled") -> dict[str, Any]:
        """In macro F1, on the same turns."""
        lead = self.rows["macro_f1"] - other.rows["macro_f1"]
        return {"value": round(float(lead[0]), 4), "interval": self._interval(lead[1:])}

    def _interval(self, values: Floats) -> list[float] | None:
        if self.dialogues < 2:
            return None
        return [round(float(end), 4) for end in np.percentile(values, [2.5, 97.5])]


def comparison_lines(metrics: Mapping[str, Any]) -> list[str]:
    """The model and each baseline, for a log or a terminal."""
    if not metrics.keys() >= {"baselines", *SCORES}:
        return []
    rows = {"This model": metrics} | {
        title: metrics["baselines"][key]
        for key, title in BASELINES.items()
        if key in metrics["baselines"]
    }
    lines = []
    for title, scores in rows.items():
        ends = scores["intervals"]["macro_f1"]
        interval = f" (95%: {ends[0]:.3f}–{ends[1]:.3f})" if ends else ""
        lines.append(
            f"{title + ':':<19}accuracy {scores['accuracy']:.3f}, "
            f"macro F1 {scores['macro_f1']:.3f}{interval}"
        )
    return [*lines, *filter(None, [size_note(metrics), metrics.get("note")])]
