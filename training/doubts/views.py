"""The page that starts a search for bad labels, and the ranking that comes of one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods

from agents.errors import InputError
from annotation.queues.lifecycle import staff_for
from collection.models import Corpus, Label, Turn
from negolab.jobs.queue import submit
from negolab.models import Job, Project, Role, User
from negolab.projects.access import role_required, signed_in
from training.doubts.finding import KIND, params_of, title_of, usual_top, verify_top
from training.trained.schemes import learnable_schemes

_RUNS_SHOWN, _PAGE_SIZE = 20, 50


class VerifyForm(forms.Form):
    top = forms.IntegerField(label="How many, from the top")
    name = forms.SlugField(label="The queue's name", max_length=80)
    annotators = forms.ModelMultipleChoiceField(
        User.objects.none(), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, corpus: Corpus, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        people: Any = self.fields["annotators"]
        people.queryset = User.objects.filter(pk__in=[user.pk for user in staff_for(corpus)])


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def run_list(request: HttpRequest, project: Project) -> HttpResponse:
    schemes = [s for corpus in project.corpora.order_by("name") for s in learnable_schemes(corpus)]
    if request.method == "POST":
        if scheme := next((s for s in schemes if str(s.pk) == request.POST.get("scheme")), None):
            user = signed_in(request)
            job = submit(project, KIND, params_of(scheme), user, title=title_of(scheme))
            return redirect("doubts:run", project.slug, job.pk)
        messages.error(request, "Choose a corpus and its labels.")
        return redirect(request.path)
    context = {
        "schemes": schemes,
        "chosen": next((s for s in schemes if str(s.corpus_id) == request.GET.get("corpus")), None),
        "jobs": project.jobs.filter(kind=KIND).defer("result").order_by("-pk")[:_RUNS_SHOWN],
    }
    return render(request, "doubts/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def run_page(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, kind=KIND, pk=pk)
    if job.state != Job.State.DONE:
        return render(request, "doubts/run.html", {"job": job})
    result = job.result
    corpus = get_object_or_404(project.corpora, pk=result["corpus_id"])
    initial = {
        "top": usual_top(result),
        "name": f"{slugify(corpus.name)[:50]}-doubts-{job.pk}",
        "annotators": [signed_in(request)],
    }
    form = VerifyForm(corpus, request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            return redirect(verify_top(corpus, result, **form.cleaned_data))
        except InputError as error:
            form.add_error(None, str(error))
    page = Paginator(result["ranking"], _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"job": job, "result": result, "corpus": corpus, "form": form, "page": page}
    context["rows"] = _rows(list(page), page.start_index())
    return render(request, "doubts/run.html", context, status=400 if form.errors else 200)


def _rows(ranking: list[dict[str, Any]], first: int) -> list[dict[str, Any]]:
    before = Turn.objects.filter(dialogue=OuterRef("dialogue"), number=OuterRef("turn__number") - 1)
    labels = Label.objects.select_related("turn", "revision").annotate(
        before=Subquery(before.values("text"))
    )
    found = labels.in_bulk([row["label"] for row in ranking])
    return [
        row | {"rank": rank, "label": found[row["label"]]}
        for rank, row in enumerate(ranking, first)
        if row["label"] in found
    ]
