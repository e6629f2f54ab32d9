"""The grid as a job: load, embed, cross-validate, and write the results."""

import hashlib
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.urls import reverse

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.progress import Progress
from agents.understanding.soft.cosines import soft_labels
from agents.understanding.soft.prompts import TAG_SET, default_variant, prompt_for
from negolab.jobs import Run
from negolab.spreadsheets import csv_text
from training.forecast.orders import LEAST_KERNELS, Order
from training.forecast.report import table_of
from training.ml.forecast.grid import METHODS, Cell, Grid, messages_at
from training.ml.forecast.outcomes import (
    LEAST_TO_TEST,
    broke_down,
    decided,
    fingerprint,
    is_simulated,
    shortage,
)
from training.soft.embedders import embedder_for

_EMBEDDING_SHARE = 0.3


def run_grid(run: Run) -> dict[str, Any]:
    order = Order.from_json(run.params)
    run.progress(0, "Loading the dialogues")
    corpora, described = _load(run, order)

    soft, digest = {}, hashlib.sha256()
    for number, (origin, name) in enumerate(zip(order.origins, corpora, strict=True)):
        embedder = embedder_for(origin.corpus_in(run.project), order.embedder, gpu=order.gpu)
        variant = default_variant(embedder.name)
        share = _EMBEDDING_SHARE / len(corpora)
        progress = _part(run, number * share, share, f"{name}: ")
        soft[name] = soft_labels(corpora[name], prompt_for(TAG_SET, variant), embedder, progress)
        run.log(f"{name}: embedded {embedder.embedded:,} texts, and reused {embedder.reused:,}.")
        digest.update(fingerprint(corpora[name]).encode())
        digest.update(b"".join(series.tobytes() for series in soft[name]))

    grid = Grid(corpora, soft, order.kernels, order.seed)
    progress = _part(run, _EMBEDDING_SHARE, 0.97 - _EMBEDDING_SHARE)
    cells = list(grid.cells(run.folder / digest.hexdigest(), progress))
    run.progress(0.97, "Resampling for the intervals")
    result: dict[str, Any] = {
        "corpora": described,
        "model": embedder.name,
        "variant": asdict(variant),
        "kernels": order.kernels // LEAST_KERNELS * LEAST_KERNELS,
        "seed": order.seed,
        "rows": list(grid.results(cells)),
    }
    files = {
        "grid.csv": csv_text(table_of(result["rows"])),
        "scores.csv": csv_text(_scores(grid, cells)),
        "grid.json": json.dumps(result, indent=2),
    }
    for name, text in files.items():
        encoding = "utf-8-sig" if Path(name).suffix == ".csv" else "utf-8"
        (run.outputs / name).write_text(text, encoding=encoding, newline="")
    url = reverse("forecast:grid", args=[run.project.slug, run.job.pk])
    return result | {"url": url, "files": [str(run.outputs / name) for name in files]}


def _load(run: Run, order: Order) -> tuple[dict[str, list[Dialogue]], list[dict[str, Any]]]:
    corpora, described = {}, []
    for origin in order.origins:
        name, every = origin.snapshot or str(origin.corpus), origin.dialogues_in(run.project)
        name = str(origin) if name in corpora else name
        usable = dialogues = decided(every)
        if not usable:
            raise InputError(f"“{name}” {shortage(usable, LEAST_TO_TEST)}.")
        if order.sample and order.sample < len(usable):
            dialogues = decided(random.Random(order.seed).sample(usable, order.sample))
        corpora[name] = dialogues
        described.append(
            {
                "name": name,
                "dialogues": len(dialogues),
                "breakdowns": sum(map(broke_down, dialogues)),
                "sampled_from": len(usable) if len(dialogues) < len(usable) else None,
                "left_out": len(every) - len(usable),
                "untested": shortage(dialogues, LEAST_TO_TEST),
                "simulated": any(map(is_simulated, dialogues)),
                "sha256": fingerprint(dialogues),
            }
        )
    if all(corpus["untested"] for corpus in described):
        reasons = " ".join(f"“{corpus['name']}” {corpus['untested']}." for corpus in described)
        raise InputError(f"There is nothing to test a forecast on. {reasons}")
    return corpora, described


def _part(run: Run, start: float, share: float, prefix: str = "") -> Progress:
    return lambda done, step: run.progress(start + done * share, prefix + step)


def _scores(grid: Grid, cells: Sequence[Cell]) -> Iterator[Sequence[object]]:
    yield ["progress", "train", "test", "dialogue", "fold", "messages", "breakdown", *METHODS]
    for cell in cells:
        for row, dialogue in enumerate(grid.dialogues):
            yield [
                float(cell.rate),
                " + ".join(cell.mix),
                str(grid.sources[row]),
                dialogue.id,
                grid.folds[row] + 1,
                messages_at(cell.rate, dialogue),
                int(grid.outcomes[row]),
                *(round(float(cell.scores[method][row]), 6) for method in METHODS),
            ]
