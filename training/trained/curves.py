"""A neural model's curves: kept by its job while it runs, and drawn for the pages."""

import json
from collections.abc import Mapping
from typing import Any

from negolab.charts import Chart, line_chart
from negolab.models import Job
from training.ml.trip.health import warnings_of
from training.trained.negotiator_report import ppo_charts

_FILE = "curves.json"


def keep_curves(job: Job, curves: Mapping[str, Any]) -> None:
    draft = job.folder / "curves.draft"
    draft.write_text(json.dumps(curves), encoding="utf-8")
    draft.replace(job.folder / _FILE)


def kept_curves(job: Job) -> dict[str, Any]:
    try:
        return dict(json.loads((job.folder / _FILE).read_bytes()))
    except (FileNotFoundError, ValueError):
        return {}


def live_figures(job: Job) -> dict[str, Any]:
    kept = kept_curves(job)
    if "ppo" not in kept:
        return {"curves": curve_charts(kept)}
    given = (kept["ppo"], kept["weights"])
    return {"stage": kept["title"], "curves": ppo_charts(*given), "warnings": warnings_of(*given)}


def curve_charts(curves: Mapping[str, Any]) -> list[Chart]:
    if not curves.get("training"):
        return []

    def validated(score: str) -> list[tuple[float, float]]:
        return [(row["epoch"], row[score]) for row in curves["validation"]]

    losses = {"Training": curves["training"], "Validation": validated("loss")}
    charts = [line_chart("Loss", losses, x_label="Epoch", y_label="Cross-entropy")]
    if curves["validation"]:
        scores = {
            "Average precision": validated("average_precision"),
            "Macro F1": validated("macro_f1"),
        }
        charts.append(line_chart("Validation scores", scores, x_label="Epoch", y_label="Score"))
    return charts
