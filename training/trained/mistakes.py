"""A classifier's confusion matrix, and the test turns behind its cells."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from agents.dialogue import Turn
from collection.models import Corpus
from collection.store.dialogues import load_dialogues
from negolab.charts.heat import heat_chart, shade
from negolab.models import TrainedModel
from training.ml.predictions import NOTHING, Prediction, confusion

NO_LABEL = "(none)"
_MOST_LABELS = 40
_SHADES = 4


@dataclass(frozen=True, slots=True)
class Case:
    """`turn` is None once its dialogue has been deleted or withdrawn."""

    prediction: Prediction
    turn: Turn | None = None
    before: Turn | None = None
    url: str = ""


def source_of(model: TrainedModel) -> Corpus | None:
    """The corpus that it learnt from, directly or through a snapshot, even if renamed since."""
    project, named = model.project, model.manifest.get("trained_on", {})
    if snapshot := project.snapshots.filter(name=named.get("snapshot")).first():
        return snapshot.corpus
    job = project.jobs.filter(key=model.key).first()
    if job and (pk := job.result.get("corpus_id")):
        return project.corpora.filter(pk=pk).first()
    return project.corpora.filter(name=named.get("corpus")).first()


def matrix_of(model: TrainedModel, predictions: Sequence[Prediction]) -> dict[str, Any] | None:
    cells = confusion(predictions)
    named = {name for cell in cells for name in cell}
    if not 0 < len(named) <= _MOST_LABELS:
        return None
    labels = [name for name in (*model.manifest["metrics"]["labels"], NOTHING) if name in named]
    names = [label or NO_LABEL for label in labels]
    counts = [[len(cells.get((true, given), ())) for given in labels] for true in labels]
    largest = max(map(max, counts))
    page = reverse("trained:mistakes", args=[model.project.slug, model.pk])
    rows = [
        (
            true or NO_LABEL,
            [
                {
                    "count": count,
                    "column": given or NO_LABEL,
                    "same": true == given,
                    "shade": math.ceil(_SHADES * shade(count, largest)),
                    "url": f"{page}?{urlencode({'true': true, 'given': given})}",
                }
                for given, count in zip(labels, row, strict=True)
            ],
        )
        for true, row in zip(labels, counts, strict=True)
    ]
    return {
        "labels": names,
        "rows": rows,
        "upright": sum(map(len, names)) > 60,
        "chart": heat_chart("Confusion matrix", names, counts),
        "wrong": sum(not prediction.right for prediction in predictions),
    }


def cases_of(model: TrainedModel, predictions: Sequence[Prediction]) -> list[Case]:
    """The words come from the corpus as it is now, so a withdrawal reaches this page too."""
    if (corpus := source_of(model)) is None:
        return [Case(prediction) for prediction in predictions]
    rows = corpus.dialogues.filter(key__in={prediction.dialogue for prediction in predictions})
    ids, found = dict(rows.values_list("key", "pk")), {d.id: d.turns for d in load_dialogues(rows)}
    cases = []
    for prediction in predictions:
        turns, number = found.get(prediction.dialogue, ()), prediction.turn
        if number >= len(turns) or not turns[number].text:
            cases.append(Case(prediction))
            continue
        before = next((turn for turn in reversed(turns[:number]) if turn.text), None)
        page = reverse("corpora:dialogue", args=[model.project.slug, ids[prediction.dialogue]])
        cases.append(Case(prediction, turns[number], before, f"{page}#turn-{number}"))
    return cases
