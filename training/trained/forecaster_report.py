"""A forecaster's figures, for its page and for the command line."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from agents.forecast import EARLY
from negolab.charts import Chart, Point, line_chart
from negolab.installation import DEFAULT_PROJECT
from negolab.models import TrainedModel

METHODS = {"forecaster": "Forecaster", "tfidf": "TF-IDF", "length": "Length only"}

Figures = Mapping[str, Any]


def rows_of(metrics: Figures) -> list[tuple[str, Figures]]:
    return [*metrics["after"].items(), ("any", metrics["overall"])]


def figure_lines(metrics: Figures) -> Iterator[str]:
    yield "messages  chats  ROC AUC (95% interval)  TF-IDF  length   Brier  TF-IDF  length"
    for count, row in rows_of(metrics):
        area = "{value:.3f} ({low:.3f}–{high:.3f})".format(**row["auc"]["forecaster"])
        rest = [row["auc"]["tfidf"], row["auc"]["length"], *(row["brier"][m] for m in METHODS)]
        numbers = "".join(f"{figure['value']:8.3f}" for figure in rest)
        yield f"{count:>8}{row['dialogues']:7,}{area:>24}{numbers}"


def forecaster_page(model: TrainedModel) -> dict[str, Any]:
    metrics, project = model.manifest["metrics"], model.project.slug
    words = ["negolab", "forecast", "dialogues.jsonl", "--model", model.name]
    words += [] if project == DEFAULT_PROJECT else ["--project", project]
    early = metrics["after"].get(str(EARLY))
    areas = {
        title: [_point(int(count), row["auc"][method]) for count, row in metrics["after"].items()]
        for method, title in METHODS.items()
    }
    title = "ROC AUC by the number of messages read"
    return {
        "command": shlex.join(words),
        "lead": early or metrics["overall"],
        "early": EARLY if early else None,
        "rows": [
            (count, row["dialogues"], [row[part][m] for part in ("auc", "brier") for m in METHODS])
            for count, row in rows_of(metrics)
        ],
        "by_messages": line_chart(title, areas, x_label="Messages read", y_label="ROC AUC"),
        "reliability": _reliability(metrics["overall"], early),
    }


def _reliability(overall: Figures, early: Figures | None) -> Chart:
    parts = {f"After {EARLY} messages": early, "After any": overall}
    series = {
        name: [_point(row["risk"], row) for row in figures["reliability"]]
        for name, figures in parts.items()
        if figures
    }
    series["Perfect"] = [Point(0, 0), Point(1, 1)]
    return line_chart("Reliability", series, x_label="Risk given", y_label="Share that broke down")


def _point(x: float, figure: Figures) -> Point:
    return Point(x, figure["value"], figure["low"], figure["high"])
