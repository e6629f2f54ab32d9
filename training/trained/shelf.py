"""Makes a project's models, and finds them by name."""

import shutil
from importlib import import_module
from typing import Any

from django.db import IntegrityError
from django.urls import reverse

from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.understanding.manifest import Manifest
from negolab.jobs import Run
from negolab.models import Project, TrainedModel
from training.trained.data import data_for
from training.trained.kinds import KINDS
from training.trained.orders import Order, check_name, check_order


def model_named(project: Project, name: str) -> TrainedModel:
    model = project.trained_models.filter(name=name).first()
    if model is None:
        known = project.trained_models.values_list("name", flat=True)
        raise InputError(unknown_name("model", name, known))
    return model


def train(run: Run) -> dict[str, Any]:
    """The model shares its job's key, so an attempt that follows a finished one adds nothing."""
    model = TrainedModel.objects.filter(key=run.job.key).first() or _trained(run)
    url = reverse("trained:model", args=[run.project.slug, model.pk])
    corpus = run.project.corpora.filter(name=run.params.get("corpus")).first()
    return {
        "name": model.name,
        "metrics": model.manifest["metrics"],
        "url": url,
        "kind": model.kind,
        "scheme": model.manifest["scheme"],
        "caveat": model.manifest["caveat"],
        "folder": str(model.folder),
        "corpus_id": corpus and corpus.pk,
    }


def _trained(run: Run) -> TrainedModel:
    order = Order(**run.params)
    check_order(run.project, order)
    run.progress(0, "Loading the dialogues")
    data = data_for(run.project, order)
    scheme, caveat = data.selection.scheme, data.caveat
    run.log(f"Learning “{scheme}” from {len(data.train):,} dialogues; {len(data.test):,} test it.")
    if caveat:
        run.log(caveat)
    source = {"corpus": order.corpus, "snapshot": order.snapshot, "speaker": order.speaker}
    manifest = Manifest(
        kind=order.kind,
        name=order.name,
        base_model=order.base,
        snapshot=data.sha256,
        game=next((dialogue.game for dialogue in data.train if dialogue.game), None),
        trained_on={key: value for key, value in source.items() if value},
        test_dialogues=tuple(sorted(dialogue.id for dialogue in data.test)),
        caveat=caveat,
    )
    draft = run.folder / "model"
    manifest = import_module(KINDS[order.kind].module).train(order, data, draft, manifest, run)
    model = TrainedModel(project=run.project, name=order.name, kind=order.kind, key=run.job.key)
    model.manifest = manifest.model_dump(mode="json")
    # The folder is whole before the row exists, so no study can name half a model.
    shutil.rmtree(model.folder, ignore_errors=True)
    model.folder.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(draft, model.folder)
    try:
        model.save(force_insert=True)
    except IntegrityError:
        shutil.rmtree(model.folder)
        check_name(run.project, order.name)
        raise
    # An encoder's checkpoint is four times its size.
    shutil.rmtree(run.folder / "checkpoint", ignore_errors=True)
    return model
