"""The list of experiments with the form that starts one, and each experiment's page."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from negolab.jobs.queue import submit
from negolab.models import Job, Project, Role
from negolab.projects.access import role_required, signed_in
from training.curves import figures
from training.curves.forms import CurvesForm
from training.curves.orders import KIND, Order

# The commonest labels get a chart each. The files have all of them.
_MOST_CHARTS = 24


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def run_list(request: HttpRequest, project: Project) -> HttpResponse:
    """`like` is a run whose settings fill in the form."""
    jobs, like = project.jobs.filter(kind=KIND).order_by("-pk"), request.GET.get("like", "")
    form = CurvesForm(project, request.POST if request.method == "POST" else None)
    if like.isdecimal() and len(like) < 18 and (earlier := jobs.filter(pk=like).first()):
        form.start_from(Order.from_json(earlier.params))
    if form.is_valid():
        order = form.order()
        job = submit(project, KIND, order.to_json(), signed_in(request), title=order.title)
        return redirect("curves:run", project.slug, job.pk)
    page = Paginator(jobs.defer("result"), 25).get_page(request.GET.get("page"))
    context = {"form": form, "page": page}
    return render(request, "curves/list.html", context, status=400 if form.errors else 200)


@require_safe
@role_required(Role.RESEARCHER)
def run_page(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, kind=KIND, pk=pk)
    context: dict[str, Any] = {"job": job}
    if job.state == Job.State.DONE:
        result = job.result
        labels = sorted(result["labels"], key=lambda name: -result["natural"]["labels"][name])
        context |= {
            "result": result,
            "sides": [(key, result[key]) for key in ("natural", "biased") if result[key]],
            "averages": [figures.average_chart(result, key) for key in figures.AVERAGES],
            "by_label": [figures.label_chart(result, label) for label in labels[:_MOST_CHARTS]],
            "shares": figures.shares_chart(result),
            "last": figures.last_points(result),
            "files": sorted(path.name for path in job.outputs.glob("*")),
        }
    return render(request, "curves/run.html", context)
