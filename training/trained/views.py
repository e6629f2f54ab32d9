"""The project's models: the list, and each model's page."""

import shlex
import tempfile
import zipfile
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from agents.errors import InputError
from agents.forecast import FORECASTER
from agents.games import game_of
from agents.neural.serving import SERVED
from agents.policies.travel.transcript import NEGOTIATOR
from agents.understanding import understander_of
from agents.understanding.manifest import ACTS, NEGOTIATION
from agents.understanding.replay import Labeller
from agents.understanding.understander import SURE
from collection.models import Corpus, Dialogue
from negolab.charts import interval_chart
from negolab.installation import DEFAULT_PROJECT
from negolab.models import Job, Project, Role, TrainedModel
from negolab.projects.access import role_required
from training.ml.predictions import read_predictions
from training.ml.scorecard import size_note
from training.trained.assigning import studies_for
from training.trained.comparison import beside_baselines, shown
from training.trained.curves import curve_charts
from training.trained.forecaster_report import forecaster_page
from training.trained.gru_report import page_figures
from training.trained.kinds import KINDS, job_name
from training.trained.mistakes import matrix_of
from training.trained.negotiator_views import negotiator_page


@require_safe
@role_required(Role.RESEARCHER)
def model_list(request: HttpRequest, project: Project) -> HttpResponse:
    active = (Job.State.QUEUED, Job.State.RUNNING)
    jobs = project.jobs.filter(kind__in=[job_name(kind) for kind in KINDS], state__in=active)
    models = project.trained_models.order_by("-created_at")
    return render(request, "trained/list.html", {"models": models, "jobs": jobs.order_by("pk")})


@require_safe
@role_required(Role.RESEARCHER)
def model_page(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    model = get_object_or_404(TrainedModel, project=project, pk=pk)
    settings = [
        (key.replace("_", " "), shown(value))
        for key, value in model.manifest["settings"].items()
        if value not in ({}, None)
    ]
    context = {
        "model": model,
        "manifest": model.manifest,
        "metrics": model.manifest["metrics"],
        "settings": settings,
        "job": project.jobs.filter(key=model.key).first(),
    }
    if model.kind == NEGOTIATOR:
        return render(request, "trained/negotiator.html", context | negotiator_page(model))
    if model.manifest["scheme"] == NEGOTIATION:
        return render(request, "trained/gru.html", context | page_figures(context["metrics"]))
    if model.kind == FORECASTER:
        return render(request, "trained/forecaster.html", context | forecaster_page(model))
    labels = model.manifest["metrics"].get("labels", {})
    scores = [(name, r["f1"], *(r.get("interval") or (None, None))) for name, r in labels.items()]
    by_svm = context["metrics"].get("baselines", {}).get("svm", {}).get("labels", {})
    words = ["negolab", "understand", "dialogues.jsonl", "--model", model.name]
    words += [] if project.slug == DEFAULT_PROJECT else ["--project", project.slug]
    text = request.GET.get("text", "").strip()
    context |= {
        "labels": [(name, rates, by_svm.get(name)) for name, rates in labels.items()],
        "too_small": size_note(context["metrics"]),
        "has_svm": bool(by_svm),
        "chart": interval_chart("F1 on the test dialogues", scores),
        "baselines": beside_baselines(model),
        "curves": curve_charts(context["metrics"].get("curves", {})),
        "matrix": matrix_of(model, read_predictions(model.folder)),
        "corpora": _readable_by(model),
        "studies": studies_for(model),
        "reads_acts": model.manifest["scheme"] == ACTS and model.manifest["game"],
        "command": shlex.join(words),
        "text": text,
        # The web process loads no model that needs an extra.
        "can_try": model.kind not in SERVED,
        "trial": _trial(model, text) if text and model.kind not in SERVED else None,
    }
    return render(request, "trained/model.html", context)


def _readable_by(model: TrainedModel) -> QuerySet[Corpus]:
    """The corpora that have dialogues, and for a model of a game's acts, of that game."""
    rows = Dialogue.objects.filter(corpus=OuterRef("pk"))
    if model.manifest["scheme"] == ACTS and (game := model.manifest["game"]):
        rows = rows.filter(game=game)
    return model.project.corpora.filter(Exists(rows)).order_by("-pk")


def _trial(model: TrainedModel, text: str) -> dict[str, Any]:
    """What the model makes of a dialogue's first message."""
    try:
        reader = understander_of(model.folder)
    except InputError as error:
        return {"error": str(error)}
    game = game_of("job") if model.manifest["game"] == "job" else None
    speaker = game.speakers[0] if game else ""
    if isinstance(reader, Labeller) and reader.scheme != ACTS:
        names, confidence = reader.label(game, (), speaker, text)
    else:
        reading = reader.read(game, (), speaker, text)
        names = [" · ".join(map(str, act.to_json().values())) for act in reading.acts]
        confidence = reading.confidence
    return {"names": names, "confidence": confidence, "unsure": confidence < SURE}


@require_safe
@role_required(Role.RESEARCHER)
def download(request: HttpRequest, project: Project, pk: int) -> FileResponse:
    model = get_object_or_404(TrainedModel, project=project, pk=pk)
    if not model.folder.is_dir():
        raise Http404("This model's folder is missing.")
    name = slugify(model.name) or "model"
    packed = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(model.folder.rglob("*")):
            # Weights hardly shrink, and trying takes a minute for each gigabyte.
            packing = zipfile.ZIP_STORED if path.suffix == ".safetensors" else None
            archive.write(path, f"{name}/{path.relative_to(model.folder)}", packing)
    packed.seek(0)
    return FileResponse(packed, as_attachment=True, filename=f"{name}.zip")
