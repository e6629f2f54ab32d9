"""The pages that order a model."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from agents.neural import missing_extra
from agents.neural.pretrained import missing_pipeline, missing_transformers
from agents.understanding.division.extras import missing_fasttext
from negolab.models import Project, Role
from negolab.projects.access import role_required, signed_in
from training.trained.classifier_forms import EncoderForm, SvmForm
from training.trained.fasttext_form import FastTextForm
from training.trained.gru_form import GruForm
from training.trained.kinds import KINDS
from training.trained.negotiator_form import NegotiatorForm


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def new_svm(request: HttpRequest, project: Project) -> HttpResponse:
    form = SvmForm(project, request.POST if request.method == "POST" else None)
    form.prefer(request.GET.get("corpus"), request.GET.get("snapshot"))
    if form.is_valid():
        return redirect(form.submit(signed_in(request)))
    return render(request, "trained/svm.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def new_fasttext(request: HttpRequest, project: Project) -> HttpResponse:
    form = FastTextForm(project, request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(form.submit(signed_in(request)))
    return render(request, "trained/fasttext.html", {"form": form, "missing": missing_fasttext()})


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def new_gru(request: HttpRequest, project: Project, kind: str) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = GruForm(project, kind, *sent, initial=request.GET.dict())
    if form.is_valid():
        return redirect(form.submit(signed_in(request)))
    context = {"form": form, "title": f"Train a {KINDS[kind].title}", "missing": missing_extra()}
    return render(request, "trained/gru_form.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def new_encoder(request: HttpRequest, project: Project) -> HttpResponse:
    form = EncoderForm(project, request.POST if request.method == "POST" else None)
    form.prefer(request.GET.get("corpus"), request.GET.get("snapshot"))
    if form.is_valid():
        job = form.submit(signed_in(request))
        return redirect("trained:training", project.slug, job.pk)
    return render(
        request, "trained/encoder.html", {"form": form, "missing": missing_transformers()}
    )


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def new_negotiator(request: HttpRequest, project: Project) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = NegotiatorForm(project, *sent)
    if form.is_valid():
        job = form.submit(signed_in(request))
        return redirect("trained:training", project.slug, job.pk)
    context = {"form": form, "missing": missing_pipeline()}
    return render(request, "trained/negotiator_form.html", context)
