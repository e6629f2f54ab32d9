"""The agreement tab of a queue, and the page for ratings made elsewhere.

The report's modules load SciPy, so each view imports them when it is first asked for.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from agents.errors import InputError
from annotation.agreement.forms import RatingsForm, in_form_words
from annotation.models import Queue
from annotation.queues.tabs import queue_url, queue_view, render_tab
from collection.formats.files import File
from collection.models import Scheme
from negolab.models import Project, Role
from negolab.projects.access import role_required

if TYPE_CHECKING:
    from annotation.agreement.report import Report

_CHOICES = ("scheme", "labels", "first", "second")
_PAGE = 50


@queue_view
def report(request: HttpRequest, queue: Queue) -> HttpResponse:
    from annotation.agreement.page import Page
    from annotation.agreement.stored import TASKS, suggestions_kept

    chosen, scheme, found = _chosen(request, queue)
    cells = f"{queue_url(queue, 'agreement:cell')}?{urlencode(chosen)}"
    page = Page(
        found,
        (chosen["first"], chosen["second"]),
        lambda row, column: f"{cells}&{urlencode({'row': row, 'column': column})}",
    )
    context: dict[str, Any] = {"page": page, "chosen": chosen, "scheme": scheme, "tasks": TASKS}
    if scheme and queue.kind == Queue.Kind.VERIFY and not chosen["labels"]:
        context["kept"], context["suggested"] = suggestions_kept(queue, scheme)
    return render_tab(request, queue, "agreement/queue.html", context)


@queue_view
def cell(request: HttpRequest, queue: Queue) -> HttpResponse:
    from annotation.agreement.examples import examples, turns_of

    chosen, _, found = _chosen(request, queue)
    row, column = request.GET.get("row", ""), request.GET.get("column", "")
    confusion = found.confusion(chosen["first"], chosen["second"])
    units = confusion.units_in(row, column).tolist() if confusion else []
    page = Paginator(turns_of(found.sample, units), _PAGE).get_page(request.GET.get("page"))
    context = {
        "row": row,
        "column": column,
        "raters": confusion and confusion.raters,
        "sample": found.sample,
        "count": len(units),
        "listing": page,
        "examples": examples(queue, found.sample, list(page)),
        "back": f"{queue_url(queue, 'agreement:report')}?{urlencode(chosen)}#confusion",
    }
    return render_tab(request, queue, "agreement/cell.html", context)


def _chosen(request: HttpRequest, queue: Queue) -> tuple[dict[str, str], Scheme | None, "Report"]:
    from annotation.agreement.report import Report
    from annotation.agreement.scopes import sample_of, scheme_in

    chosen = {name: request.GET.get(name, "") for name in _CHOICES}
    try:
        scheme = scheme_in(queue, chosen["scheme"])
    except InputError as error:
        raise Http404 from error
    return chosen, scheme, Report(sample_of(queue, scheme, chosen["labels"]))


@role_required(Role.RESEARCHER)
def upload(request: HttpRequest, project: Project) -> HttpResponse:
    """Nothing is stored: the report comes back in the response."""
    from annotation.agreement.files import file_sample
    from annotation.agreement.page import Page
    from annotation.agreement.report import Report

    form = RatingsForm(request.POST, request.FILES) if request.method == "POST" else RatingsForm()
    problems = [str(error) for errors in form.errors.values() for error in errors]
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            sample = file_sample(File(file.name, file.read()), form.options())
            page = Page(Report(replace(sample, notes=list(map(in_form_words, sample.notes)))))
            return render(request, "agreement/upload.html", {"form": form, "page": page})
        except InputError as error:
            problems = [in_form_words(str(error))]
    return render(request, "agreement/upload.html", {"form": form, "problems": problems})
