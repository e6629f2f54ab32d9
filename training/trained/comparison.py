"""Classifiers side by side: a model with its baselines, or several runs."""

from collections.abc import Mapping, Sequence
from typing import Any

from negolab.charts import Chart, interval_chart, line_chart
from negolab.models import TrainedModel
from training.ml.predictions import Prediction, read_predictions
from training.ml.scorecard import BASELINES, SCORES, Resampled, averaged_in, size_note

Scores = Mapping[str, Any]


def beside_baselines(model: TrainedModel) -> dict[str, Any]:
    metrics = model.manifest["metrics"]
    known = metrics.get("baselines", {})
    others = {title: known[key] for key, title in BASELINES.items() if key in known}
    rows = [_row("This model", metrics)]
    rows += [_row(title, scores, scores["lead"]) for title, scores in others.items()]
    return {"scores": SCORES.values(), "rows": rows, "chart": _chart(rows)} if others else {}


def compared(models: Sequence[TrainedModel]) -> dict[str, Any]:
    """Each is set against the first, where both were tested on the same turns."""
    said = [read_predictions(model.folder) for model in models]
    alike = [bool(own) and _asked(own) == _asked(said[0]) for own in said]
    metrics = [model.manifest["metrics"] for model in models]
    rows = []
    for number, model in enumerate(models):
        lead = None
        if number and alike[number]:
            own, first = (Resampled(said[n], averaged_in(metrics[n])) for n in (number, 0))
            lead = own.lead_over(first)
        rows.append(_row(model.name, metrics[number], lead) | {"pk": model.pk})
    labels = dict.fromkeys(label for one in metrics for label in one.get("labels", {}))
    return {
        "scores": SCORES.values(),
        "rows": rows,
        "chart": _chart(rows),
        "same_test": all(alike),
        "too_small": size_note(metrics[0]) if all(alike) else "",
        "labels": [
            (label, [one.get("labels", {}).get(label, {}).get("f1") for one in metrics])
            for label in labels
        ],
        "differences": _differences(models),
        "curves": _curves(models),
    }


def _asked(predictions: Sequence[Prediction]) -> set[tuple[object, ...]]:
    return {(p.dialogue, p.turn, frozenset(p.true)) for p in predictions}


def _row(name: str, scores: Scores, lead: Scores | None = None) -> dict[str, Any]:
    intervals = scores.get("intervals", {})
    cells = [{"value": scores.get(key), "interval": intervals.get(key)} for key in SCORES]
    return {"name": name, "cells": cells, "lead": lead}


def _chart(rows: Sequence[Scores]) -> Chart:
    points = []
    for row in rows:
        low, high = row["cells"][0]["interval"] or (None, None)
        points.append((row["name"], row["cells"][0]["value"], low, high))
    return interval_chart("Macro F1 with its 95% interval", points)


def _differences(models: Sequence[TrainedModel]) -> list[tuple[str, list[Any]]]:
    facts = [
        {key: model.manifest.get(key) for key in ("kind", "base_model", "scheme", "seed")}
        | model.manifest.get("trained_on", {})
        | model.manifest["settings"]
        for model in models
    ]
    keys = dict.fromkeys(key for one in facts for key in one)
    rows = [(key.replace("_", " "), [shown(one.get(key)) for one in facts]) for key in keys]
    return [(key, values) for key, values in rows if len(set(values)) > 1]


def shown(setting: object) -> str:
    if isinstance(setting, bool):
        return "yes" if setting else "no"
    if isinstance(setting, list):
        return ", ".join(map(str, setting))
    return "–" if setting in (None, {}) else str(setting)


def _curves(models: Sequence[TrainedModel]) -> Chart | None:
    series = {
        model.name: [(row["epoch"], row["loss"]) for row in curves["validation"]]
        for model in models
        if (curves := model.manifest["metrics"].get("curves"))
    }
    return (
        line_chart("Validation loss", series, x_label="Epoch", y_label="Loss") if series else None
    )
