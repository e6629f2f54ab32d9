"""The job list and the job's page."""

import io
from pathlib import Path

from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from negolab.jobs import queue
from negolab.jobs.models import Job
from negolab.projects.access import role_required
from negolab.projects.models import Project, Role

_PAGE_SIZE = 50
_LOG_TAIL_BYTES = 16_000


@role_required(Role.RESEARCHER)
def job_list(request: HttpRequest, project: Project) -> HttpResponse:
    jobs = project.jobs.select_related("created_by").defer("params").order_by("-pk")
    page = Paginator(jobs, _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "jobs/list.html", {"page": page, "live": any(j.active for j in page)})


@role_required(Role.RESEARCHER)
def job_page(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, pk=pk)
    outputs = [(name, path.stat().st_size) for name, path in _outputs(job).items()]
    context = {
        "job": job,
        "log": _log_tail(job),
        "outputs": outputs,
        "settings": job.params.items(),
    }
    return render(request, "jobs/job.html", context)


@role_required(Role.RESEARCHER)
def progress(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    """Polled by the progress partial. The page around it reloads once the job has ended."""
    job = get_object_or_404(project.jobs, pk=pk)
    if not job.active:
        return HttpResponseClientRefresh()
    log = _log_tail(job) if "log" in request.GET else None
    return render(request, "jobs/update.html", {"job": job, "log": log})


@role_required(Role.RESEARCHER)
@require_POST
def cancel(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, pk=pk)
    queue.cancel(job)
    return redirect(job)


@role_required(Role.RESEARCHER)
@require_POST
def retry(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, pk=pk)
    queue.retry(job)
    return redirect(job)


@role_required(Role.RESEARCHER)
def log(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, pk=pk)
    text = job.log_path.read_bytes() if job.log_path.exists() else b""
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@role_required(Role.RESEARCHER)
def output(request: HttpRequest, project: Project, pk: int, name: str) -> FileResponse:
    path = _outputs(get_object_or_404(project.jobs, pk=pk)).get(name)
    if path is None:
        raise Http404
    return FileResponse(path.open("rb"), as_attachment=True)


def _outputs(job: Job) -> dict[str, Path]:
    if job.state != Job.State.DONE:
        return {}
    files = sorted(path for path in job.outputs.rglob("*") if path.is_file())
    return {path.relative_to(job.outputs).as_posix(): path for path in files}


def _log_tail(job: Job) -> str:
    if not job.log_path.exists():
        return ""
    with job.log_path.open("rb") as file:
        start = max(0, file.seek(0, io.SEEK_END) - _LOG_TAIL_BYTES)
        file.seek(start)
        text = file.read().decode(errors="replace")
    return "…\n" + text.partition("\n")[2] if start else text
