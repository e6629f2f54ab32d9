"""The pages and buttons around a classifier: its job, mistakes, comparison and use."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from agents.errors import InputError
from agents.understanding import LOADERS
from collection.studies.tabs import study_url
from negolab.jobs.queue import submit
from negolab.models import Project, Role, TrainedModel
from negolab.projects.access import role_required, signed_in
from training.ml.predictions import confusion, read_predictions
from training.trained.assigning import make_understander
from training.trained.comparison import compared
from training.trained.curves import live_figures
from training.trained.mistakes import NO_LABEL, cases_of

MOST_COMPARED = 8
_PAGE_SIZE = 50


@require_safe
@role_required(Role.RESEARCHER)
def training(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    """A model's page before it exists."""
    job = get_object_or_404(project.jobs, pk=pk)
    context = {"job": job} | live_figures(job)
    if "curves" in request.GET:
        if not job.active:
            return HttpResponseClientRefresh()
        return render(request, "trained/curves.html", context)
    if model := project.trained_models.filter(key=job.key).first():
        return redirect("trained:model", project.slug, model.pk)
    return render(request, "trained/training.html", context)


@require_safe
@role_required(Role.RESEARCHER)
def mistakes(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    """One cell of the confusion matrix, or else every mistake. The most confident come first."""
    model = get_object_or_404(TrainedModel, project=project, pk=pk)
    predictions, cell = read_predictions(model.folder), None
    if "true" in request.GET:
        true, given = request.GET["true"], request.GET.get("given", "")
        found, cell = confusion(predictions).get((true, given), []), (true, given)
    else:
        found = [prediction for prediction in predictions if not prediction.right]
    found.sort(key=lambda prediction: -prediction.confidence)
    page = Paginator(found, _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "model": model,
        "cell": cell and [name or NO_LABEL for name in cell],
        "page": page,
        "cases": cases_of(model, list(page)),
    }
    return render(request, "trained/mistakes.html", context)


@require_safe
@role_required(Role.RESEARCHER)
def compare(request: HttpRequest, project: Project) -> HttpResponse:
    every = project.trained_models.filter(kind__in=LOADERS).order_by("-pk")
    known = {str(model.pk): model for model in every}
    asked = [known[pk] for pk in dict.fromkeys(request.GET.getlist("model")) if pk in known]
    chosen = asked[:MOST_COMPARED]
    context = {"models": every, "chosen": chosen, "left_out": len(asked) - len(chosen)}
    return render(request, "trained/compare.html", context | (compared(chosen) if chosen else {}))


@require_POST
@role_required(Role.RESEARCHER)
def prelabel(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    model = get_object_or_404(TrainedModel, project=project, pk=pk)
    corpus = project.corpora.filter(name=request.POST.get("corpus", "")).first()
    if corpus is None or model.kind not in LOADERS:
        messages.error(request, "Choose a corpus, and a model that labels turns.")
        return redirect("trained:model", project.slug, pk)
    params = {"model_id": pk, "corpus_id": corpus.pk, "labelled_too": "labelled" in request.POST}
    title = f"Pre-label {corpus} with “{model}”"
    return redirect(submit(project, "prelabel", params, signed_in(request), title=title))


@require_POST
@role_required(Role.RESEARCHER)
def assign(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    model = get_object_or_404(TrainedModel, project=project, pk=pk)
    study = project.studies.filter(slug=request.POST.get("study", "")).first()
    try:
        if study is None:
            raise InputError("Choose a study.")
        version = make_understander(model, study.pk, signed_in(request))
    except InputError as error:
        messages.error(request, str(error))
        return redirect("trained:model", project.slug, pk)
    if version:
        words = f"Version {version.number} is launched. New chats are read by “{model}”."
    else:
        words = f"The draft now names “{model}”. Workers meet it after you launch the draft."
    messages.success(request, words)
    return redirect(study_url(study, "studies:launch"))
