"""The page on which a corpus is ordered and previewed."""

from dataclasses import replace
from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from agents.errors import InputError
from collection.synthesis.forms import OrderForm
from collection.synthesis.jobs import PREVIEW, SYNTHESIZE
from collection.synthesis.making import check_order
from collection.synthesis.orders import LLM
from collection.synthesis.previews import SHOWN, preview
from collection.synthesis.writers import check_writer
from negolab.jobs.queue import submit
from negolab.models import Job, Project, Role
from negolab.projects.access import role_required, signed_in


@role_required(Role.RESEARCHER)
def new(request: HttpRequest, project: Project) -> HttpResponse:
    asked = request.GET.get("preview", "")
    known = asked.isascii() and asked.isdigit() and len(asked) < 18 and request.method == "GET"
    job = project.jobs.filter(kind=PREVIEW, pk=asked).first() if known else None
    form = OrderForm(project, request.POST or None, job.params["form"] if job else None)
    context: dict[str, Any] = {"form": form, "job": job, "preview": job and job.result}
    if form.is_valid():
        try:
            if "preview" not in request.POST:
                return redirect(_start(request, project, form))
            order = replace(form.order, dialogues=SHOWN)
            if order.writer == LLM:
                check_writer(order.writer)
                params = order.to_json() | {"form": form.cleaned_data}
                job = submit(project, PREVIEW, params, signed_in(request))
                return redirect(f"{request.path}?preview={job.pk}#preview")
            context["preview"] = preview(project, order)
        except InputError as error:
            form.add_error(None, str(error))
    synthesized = project.corpora.filter(dialogues__meta__has_key="writer")
    context |= {
        "corpora": synthesized.annotate(size=Count("dialogues")).order_by("-pk"),
        "running": _under_way(project),
    }
    return render(request, "synthesis/new.html", context)


def _start(request: HttpRequest, project: Project, form: OrderForm) -> Job:
    """A second click finds the job that the first one started."""
    check_order(project, form.order)
    params = form.order.to_json()
    started = next((job for job in _under_way(project) if job.params == params), None)
    return started or submit(
        project, SYNTHESIZE, params, signed_in(request), title=form.order.title
    )


def _under_way(project: Project) -> list[Job]:
    states = (Job.State.QUEUED, Job.State.RUNNING)
    return list(project.jobs.filter(kind=SYNTHESIZE, state__in=states).order_by("pk"))
