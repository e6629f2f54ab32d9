"""Exports from the browser. They run as jobs, so that a large one never slows a live chat."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from collection.corpora.filter_form import FilterForm
from negolab.jobs.queue import submit
from negolab.models import Project, Role
from negolab.projects.access import role_required, signed_in
from training.exports.format import FORMATS
from training.exports.forms import FormatForm, SelectionForm


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def export_corpus(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=pk)
    posted = request.POST if request.method == "POST" else None
    filters = FilterForm(posted or request.GET, corpus=corpus)
    chosen, form = SelectionForm(posted), FormatForm(posted)
    form.offer_turn_schemes(corpus.schemes.values("key", "title", "unit"))
    if form.is_valid() and chosen.is_valid() and filters.is_valid():
        source = {"corpus_id": corpus.pk, "selection": chosen.selection(filters.filter()).to_json()}
        return start_export(request, project, corpus.name, source, form)
    context = {"corpus": corpus, "filters": filters, "chosen": chosen, "form": form}
    return render(request, "exports/corpus.html", context)


def start_export(
    request: HttpRequest, project: Project, name: str, source: dict[str, Any], form: FormatForm
) -> HttpResponse:
    title = f"Export {name} as {FORMATS[form.cleaned_data['format']].title}"
    params = source | form.cleaned_data
    return redirect(submit(project, "export", params, signed_in(request), title=title))
