"""The pages on which a researcher reads, makes and edits schemes."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from agents.errors import InputError
from annotation.schemes.catalogue import presets
from annotation.schemes.editing import options_text, read_options, save_scheme
from collection.models import Scheme
from collection.store.schemes import SchemeSpec
from negolab.models import Project, Role
from negolab.projects.access import role_required

TYPES = [
    (Scheme.Type.SINGLE, "Exactly one label"),
    (Scheme.Type.SET, "Any number of labels"),
    (Scheme.Type.ORDINAL, "A point on a scale"),
    (Scheme.Type.SPANS, "Labelled spans of the text"),
    (Scheme.Type.ACTS, "Acts: an intent, with the game's issue and value"),
]


class SchemeForm(forms.Form):
    title = forms.CharField(max_length=200)
    key = forms.SlugField(max_length=90, help_text="Its name in exports and commands.")
    type = forms.ChoiceField(label="An answer is", choices=TYPES)
    unit = forms.ChoiceField(label="It is given to each", choices=Scheme.Unit.choices)
    description = forms.CharField(
        required=False, max_length=1000, help_text="The question, as annotators see it."
    )
    options = forms.CharField(
        label="Labels",
        max_length=200_000,
        strip=False,
        widget=forms.Textarea({"rows": 12}),
        help_text="One to a line: name | definition | example. Rows pasted from a spreadsheet "
        "work too. On a scale, each name is a number. The first nine get a key each.",
    )


@role_required(Role.RESEARCHER)
def scheme_list(request: HttpRequest, project: Project) -> HttpResponse:
    schemes = project.schemes.select_related("corpus").order_by("corpus__name", "title")
    context = {
        "own": schemes.filter(corpus=None),
        "in_corpora": schemes.filter(corpus__hidden=False),
        "presets": presets(),
    }
    return render(request, "schemes/list.html", context)


@role_required(Role.RESEARCHER)
def scheme_page(request: HttpRequest, project: Project, pk: int | None = None) -> HttpResponse:
    visible = project.schemes.filter(Q(corpus=None) | Q(corpus__hidden=False))
    scheme = Scheme(project=project) if pk is None else get_object_or_404(visible, pk=pk)
    if request.POST.get("action") == "delete" and scheme.pk and not scheme.corpus_id:
        scheme.delete()
        return redirect("queues:schemes", project.slug)
    spec = SchemeSpec.of(scheme) if pk else presets().get(request.GET.get("preset", ""))
    initial: dict[str, Any] = asdict(spec) | {"options": options_text(spec.options)} if spec else {}
    form = SchemeForm(request.POST if request.method == "POST" else None, initial=initial)
    if scheme.corpus_id:
        # Its labels were given under these.
        for name in ("key", "type", "unit"):
            del form.fields[name]
    if form.is_valid():
        text = form.cleaned_data.pop("options")
        for name, value in form.cleaned_data.items():
            setattr(scheme, name, value)
        try:
            save_scheme(scheme, read_options(text, scheme.type))
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Saved “{scheme.title}”.")
            return redirect("queues:schemes", project.slug)
    context = {"form": form, "scheme": scheme}
    return render(request, "schemes/scheme.html", context, status=400 if form.errors else 200)
