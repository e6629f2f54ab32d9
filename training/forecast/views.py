"""The project's forecasts: the list, the two forms, and the page of one grid."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from agents.forecast import FORECASTER
from negolab.jobs.queue import submit
from negolab.models import Job, Project, Role
from negolab.projects.access import role_required, signed_in
from training.forecast.extras import missing_extra
from training.forecast.forms import ForecasterForm, GridForm
from training.forecast.orders import GPU_KIND, KIND
from training.forecast.report import RIVALS, TITLES, sections_of

_KINDS = (KIND, GPU_KIND)


@require_safe
@role_required(Role.RESEARCHER)
def overview(request: HttpRequest, project: Project) -> HttpResponse:
    context = {
        "models": project.trained_models.filter(kind=FORECASTER).order_by("-pk"),
        "grids": project.jobs.filter(kind__in=_KINDS).order_by("-pk"),
    }
    return render(request, "forecast/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def new_grid(request: HttpRequest, project: Project) -> HttpResponse:
    form = GridForm(project, request.POST if request.method == "POST" else None)
    if form.is_valid():
        order = form.order()
        job = submit(project, order.kind, order.to_json(), signed_in(request), title=order.title)
        return redirect("forecast:grid", project.slug, job.pk)
    return render(request, "forecast/new_grid.html", {"form": form, "missing": missing_extra()})


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def new_forecaster(request: HttpRequest, project: Project) -> HttpResponse:
    form = ForecasterForm(project, request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(form.submit(signed_in(request)))
    context = {"form": form, "missing": missing_extra()}
    return render(request, "forecast/new_forecaster.html", context)


@require_safe
@role_required(Role.RESEARCHER)
def grid_page(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, kind__in=_KINDS, pk=pk)
    context: dict[str, Any] = {"job": job}
    if job.state == Job.State.DONE:
        context |= {
            "result": job.result,
            "sections": list(sections_of(job.result["rows"])),
            "methods": TITLES.values(),
            "rivals": [TITLES[rival] for rival in RIVALS],
        }
    return render(request, "forecast/grid.html", context)
