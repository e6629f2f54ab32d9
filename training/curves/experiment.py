"""The job. Each fold's scores are saved, so that a second attempt goes on from there."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from django.urls import reverse

from agents.errors import InputError
from negolab.jobs import Run
from negolab.spreadsheets import csv_text
from training.curves import figures
from training.curves.material import biased_material, labels_of, natural_material
from training.curves.orders import FEATURES, Order, check_order
from training.ml import curves
from training.ml.curves import BIASED, NATURAL, UNREPHRASED, Fold, Score, Talk
from training.ml.svm import Settings

# The share of the work that finding the features of one corpus stands for.
_READING = 0.05


def draw_curves(run: Run) -> dict[str, Any]:
    order = Order.from_json(run.params)
    check_order(run.project, order)
    # Class weights would be one more way of balancing, and blur those that are compared.
    settings = Settings(order.cost, balance=0, groups=FEATURES[order.features], seed=order.seed)
    natural = natural_material(run.project, order)
    labels, notes = labels_of(natural), list[str]()
    result: dict[str, Any] = {"natural": natural.facts(labels), "biased": None, "labels": labels}
    talks = natural.talks(labels, settings, lambda done, step: run.progress(done * _READING, step))
    others: list[Talk] = []
    if order.biased:
        biased, notes = biased_material(run.project, order.biased, order, natural)
        result["biased"] = biased.facts(labels)
        if not any(result["biased"]["labels"].values()):
            raise InputError(f"“{order.biased}” has none of the labels of “{order.natural}”.")
        others = biased.talks(labels, settings, lambda done, step: run.progress(_READING, step))
    folds = [
        fold
        for repeat in range(order.repeats)
        for fold in curves.folds_of(talks, others, order.folds, f"{order.seed}:{repeat}")
    ]
    sizes = _sizes(order, folds)
    notes += _notes(order, folds[0], sizes)
    for note in notes:
        run.log(note)
    data = hashlib.sha256(json.dumps(result).encode()).hexdigest()[:16]
    by_fold: list[list[Score]] = []
    for number, fold in enumerate(folds):

        def progress(done: float, number: int = number) -> None:
            share = _READING + (1 - _READING) * (number + done) / len(folds)
            run.progress(share, f"Fold {number + 1} of {len(folds)}")

        saved = run.folder / f"{data}-{number}.json"
        if not saved.exists():
            seed, draft = f"{order.seed}:{number}", saved.with_suffix(".draft")
            scores = curves.scores_of(fold, sizes, labels, settings, seed, progress)
            draft.write_text(json.dumps(scores))
            draft.replace(saved)
        by_fold.append(json.loads(saved.read_text()))
    result |= {"curves": curves.curves_of(by_fold, order.folds), "notes": notes}
    result |= {"scheme": order.scheme, "folds": order.folds, "repeats": order.repeats}
    _write(run, result, by_fold)
    result["files"] = [str(path) for path in sorted(run.outputs.iterdir())]
    return result | {"url": reverse("curves:run", args=[run.project.slug, run.job.pk])}


def _sizes(order: Order, folds: Sequence[Fold]) -> list[int]:
    most = min(len(fold.pools[NATURAL]) for fold in folds)
    sizes = list(order.sizes) or curves.sizes_up_to(most)
    if sizes[-1] > most:
        raise InputError(
            f"The shortest fold of “{order.natural}” has {most:,} labelled utterances, so a curve "
            f"cannot reach {sizes[-1]:,}. Fewer folds are longer."
        )
    if (least := min(map(len, folds[0].pools.values()))) < sizes[0] and order.biased:
        raise InputError(
            f"“{order.biased}” has {least:,} labelled utterances, not counting rephrases, and the "
            f"curves start at {sizes[0]:,}. Label more, or give smaller sizes."
        )
    return sizes


def _notes(order: Order, fold: Fold, sizes: Sequence[int]) -> list[str]:
    if BIASED not in fold.pools:
        return []
    notes, name = [], f"“{order.biased}”"
    if UNREPHRASED not in fold.pools:
        notes.append(f"{name} has no rephrases, so there is no curve without them.")
    held = len(fold.pools.get(UNREPHRASED, fold.pools[BIASED]))
    if held < sizes[-1]:
        notes.append(f"A curve of {name} stops early, where its labelled utterances end.")
    if held < sizes[-1] * order.folds:
        notes.append(
            f"{name} is too small to give each fold utterances of its own, so its bands are "
            "narrower than those of separate collections would be."
        )
    return notes


def _write(run: Run, result: dict[str, Any], by_fold: Sequence[Sequence[Score]]) -> None:
    labels, names = result["labels"], figures.methods_in(result)
    header = ["repeat", "fold", "method", "simulated", "utterances", "macro_f1", "micro_f1"]
    rows: list[list[Any]] = [[*header, *(f"f1_{label}" for label in labels)]]
    for number, scores in enumerate(by_fold):
        for score in scores:
            method = score["method"]
            place = [n + 1 for n in divmod(number, result["folds"])]
            place += [method, names[method] != figures.METHODS[method], score["size"]]
            values = (score["macro"], score["micro"], *map(score["labels"].get, labels))
            rows.append([*place, *(value and round(value, 4) for value in values)])
    for name, table in (("curves", figures.table_of(result)), ("folds", rows)):
        (run.outputs / f"{name}.csv").write_text(csv_text(table), "utf-8-sig", newline="")
    for key in figures.AVERAGES:
        (run.outputs / f"{key}-f1.svg").write_text(figures.average_chart(result, key).svg, "utf-8")
