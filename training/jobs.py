"""The jobs of this app."""

from typing import Any

from django.utils.text import slugify

from agents.errors import InputError
from collection.learning.learners import ROUND
from collection.models import Corpus
from negolab.jobs import Run, job_kind
from training.doubts.finding import KIND as DOUBTS
from training.doubts.finding import find_doubts
from training.exports.dataset import corpus_dataset
from training.exports.format import FORMATS, Options
from training.exports.selection import Selection
from training.exports.writing import size_of, write_export
from training.forecast import orders as grids
from training.personas.extracting import KIND as PERSONAS
from training.personas.extracting import extract_personas
from training.snapshots.freezing import freeze
from training.snapshots.recipe import Recipe
from training.snapshots.shelf import sizes_of, snapshot_dataset
from training.trained.kinds import KINDS, job_name
from training.trained.prelabelling import prelabel
from training.trained.shelf import train

for _name, _kind in KINDS.items():
    job_kind(job_name(_name), title=f"Train {_kind.title}", queue=_kind.queue_for)(train)
job_kind("prelabel", title="Pre-label a corpus", queue="long")(prelabel)


@job_kind("snapshot", title="Make a snapshot")
def make_snapshot(run: Run) -> dict[str, Any]:
    recipe = Recipe.from_json(run.params["recipe"])
    snapshot = freeze(_corpus(run), run.params["name"], recipe, run.progress)
    for note in snapshot.facts["splitting"] + snapshot.facts["balance"].get("notes", []):
        run.log(note)
    url = snapshot.get_absolute_url()
    return {"splits": sizes_of(snapshot), "sha256": snapshot.sha256, "url": url}


@job_kind("export", title="Export")
def export(run: Run) -> dict[str, Any]:
    params, corpus = run.params, _corpus(run)
    if "snapshot_id" not in params:
        name = corpus.name
        dataset = corpus_dataset(corpus, Selection.from_json(params["selection"]))
    elif snapshot := corpus.snapshots.filter(pk=params["snapshot_id"]).first():
        name, dataset = snapshot.name, snapshot_dataset(snapshot)
    else:
        raise InputError("That snapshot has been deleted.")
    key, format = params["format"], FORMATS[params["format"]]
    suffix = ".zip" if format.is_folder(dataset) else format.suffix
    ending = suffix if suffix == f".{key}" else f"-{key}{suffix}"
    out = run.outputs / f"{slugify(name) or 'dialogues'}{ending}"
    options = Options(params["scheme"] or None, params["assistant"] or None, params["once"])
    report = write_export(dataset, out, key, options, run.progress)
    run.log(f"Wrote {size_of(report)}. {report['caveat']}".strip())
    return report


@job_kind(grids.KIND, title="Forecast grid", queue="long")
@job_kind(grids.GPU_KIND, title="Forecast grid", queue="gpu")
def forecast_grid(run: Run) -> dict[str, Any]:
    grids.check_order(run.project, grids.Order.from_json(run.params))
    from training.forecast.experiment import run_grid

    return run_grid(run)


@job_kind("soft-labels", title="Soft labels", queue="long")
@job_kind("soft-labels-gpu", title="Soft labels", queue="gpu")
def soft_labels(run: Run) -> dict[str, Any]:
    from training.soft.labelling import label_softly

    return label_softly(run)


@job_kind("learning-curves", title="Learning curves", queue="long")
def learning_curves(run: Run) -> dict[str, Any]:
    from training.curves.experiment import draw_curves

    return draw_curves(run)


@job_kind(PERSONAS, title="Extract personas", queue="long")
def personas(run: Run) -> dict[str, Any]:
    return extract_personas(_corpus(run), run.progress)


@job_kind(DOUBTS, title="Find doubtful labels", queue="long")
def doubts(run: Run) -> dict[str, Any]:
    return find_doubts(run, _corpus(run))


# A running study waits for this, so it must not queue behind hours of training.
@job_kind(ROUND, title="Learn from a study")
def learn(run: Run) -> dict[str, Any]:
    from training.rounds.retraining import retrain

    return retrain(run)


def _corpus(run: Run) -> Corpus:
    corpus = run.project.corpora.filter(pk=run.params["corpus_id"]).first()
    if corpus is None:
        raise InputError("That corpus has been deleted.")
    return corpus
