"""A corpus's name, credit and licence, and deleting it."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from agents.errors import InputError
from collection.models import Corpus
from collection.store.corpora import delete_corpus, describe_corpus, losses_of, users_of
from collection.store.staging import Credit
from negolab.jobs.queue import submit
from negolab.models import Project, Role
from negolab.projects.access import role_required, signed_in


class CorpusForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="Commands and scripts find it by this name.")
    credit = forms.CharField(
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 3}),
        help_text="Whose work it is, and what to cite. Data cards repeat this.",
    )
    licence = forms.CharField(required=False, max_length=200)
    notes = forms.CharField(
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 4}),
        help_text="Shown at the top of the corpus's page.",
    )


@role_required(Role.RESEARCHER)
def settings(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=pk)
    form = CorpusForm(request.POST or None, initial=forms.model_to_dict(corpus))
    if form.is_valid():
        values = dict(form.cleaned_data)
        try:
            describe_corpus(corpus, values.pop("name"), Credit(**values))
        except InputError as error:
            form.add_error("name", str(error))
        else:
            messages.success(request, "Saved.")
            return redirect("corpora:corpus", project.slug, pk)
    return _page(request, corpus, form)


@role_required(Role.RESEARCHER)
@require_POST
def delete(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=pk)
    try:
        if request.POST.get("confirm", "").strip() != corpus.name:
            raise InputError("That is not the corpus's name, so nothing was deleted.")
        delete_corpus(corpus)
    except InputError as error:
        return _page(request, corpus, CorpusForm(initial=forms.model_to_dict(corpus)), str(error))
    submit(project, "erase", {}, signed_in(request), title=f"Erase {corpus.name}")
    messages.success(request, f"“{corpus.name}” was deleted.")
    return redirect("corpora:list", project.slug)


def _page(request: HttpRequest, corpus: Corpus, form: CorpusForm, error: str = "") -> HttpResponse:
    context = {"corpus": corpus, "form": form, "error": error}
    context |= {"users": users_of(corpus), "losses": losses_of(corpus)}
    return render(request, "corpora/settings.html", context)
