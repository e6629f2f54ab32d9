"""The pages on which a study is created and edited."""

import hashlib
import json
from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from agents.errors import InputError
from collection.models import Study
from collection.studies.design import Design
from collection.studies.form_controls import hide_unused, mark, sections
from collection.studies.form_data import posted_data, rearrange
from collection.studies.form_menus import fit_to_games, menus
from collection.studies.lifecycle import create_study, draft_of, save_draft
from collection.studies.mistakes import DesignError, Mistake, parse_design
from collection.studies.names import negotiator_names
from collection.studies.review import self_contained
from collection.studies.staff_pages import study_file
from collection.studies.studyfile import (
    MAX_BYTES,
    decoded,
    design_text,
    preset,
    preset_names,
    read_design,
)
from collection.studies.tabs import render_tab, study_url, study_view
from negolab.models import Project, Role
from negolab.projects.access import role_required

_NEUTRAL = "your-domain"


class NewStudyForm(forms.Form):
    name = forms.CharField(
        max_length=50,
        help_text="Small letters, digits and hyphens. It ends the workers' link, so it should not "
        "give away what you are testing.",
    )
    preset = forms.CharField(required=False)
    file = forms.FileField(
        label="Or upload a study file",
        required=False,
        widget=forms.FileInput({"accept": ".yaml,.yml"}),
        help_text="A YAML file, as the Design tab exports. It is used instead of a preset.",
    )
    text = forms.CharField(
        label="Your study file",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 24, "class": "yaml", "spellcheck": "false"}),
        help_text="Correct it here, or upload it again.",
    )


@role_required(Role.RESEARCHER)
def new_study(request: HttpRequest, project: Project) -> HttpResponse:
    data = request.POST.copy()
    form, problems = NewStudyForm(data or None, request.FILES or None), []
    game = request.GET.get("game", "")
    if request.method == "POST":
        try:
            source = "The study file"
            if isinstance(upload := request.FILES.get("file"), UploadedFile):
                source = str(upload.name)
                # Put in the form, so that a mistake does not cost the upload.
                data["text"] = decoded(upload.read(MAX_BYTES + 1), source)
            if form.is_valid():
                text = form.cleaned_data["text"]
                chosen = (
                    read_design(text, source)
                    if text
                    else _preset_for(project, form.cleaned_data["preset"], game)
                )
                study = create_study(project, form.cleaned_data["name"], chosen, source)
                return redirect(study_url(study, "studies:design"))
        except InputError as error:
            problems = str(error).splitlines()
    context = {
        "form": form,
        "problems": problems,
        "presets": {name: preset(name) for name in preset_names()},
        "chosen": data.get("preset", _NEUTRAL if game else preset_names()[0]),
        "game": game,
    }
    return render(request, "studies/new.html", context, status=400 if form.is_bound else 200)


@study_view
def edit(request: HttpRequest, study: Study) -> HttpResponse:
    """One form for the whole draft. Adding or removing an entry redraws it and saves nothing."""
    posted, order = request.method == "POST", request.POST.get("do", "save")
    data = posted_data(request.POST, draft_of(study)) if posted else draft_of(study).to_json()
    basis, shown = request.POST.get("basis", _fingerprint(study)), ""
    mistakes: Sequence[Mistake] = ()
    if posted and order == "save":
        try:
            _save(request, study, parse_design(data))
        except DesignError as error:
            mistakes, basis = error.mistakes, _basis_after(error, study, basis)
        else:
            return redirect(request.path)
    elif order.startswith("refresh "):
        fit_to_games(study, data)
        shown = order.removeprefix("refresh ")
    elif posted:
        shown = rearrange(data, order)
    form = sections(data, menus(study, data), [shown or order.partition(" ")[2].rpartition(".")[0]])
    marked = mark(form, mistakes)
    hide_unused(form, data)
    context = {
        "sections": form,
        "mistakes": marked,
        "unsaved": posted,
        "basis": basis,
        "embedded": [
            held["name"] for key in ("domains", "catalogues") for held in study.draft.get(key, ())
        ],
    }
    return render_tab(request, study, "studies/design.html", context, 400 if mistakes else 200)


class _Overtaken(DesignError):
    """The draft changed after the page was opened."""


def _save(request: HttpRequest, study: Study, design: Design) -> None:
    if request.POST.get("basis", _fingerprint(study)) != _fingerprint(study):
        message = "The draft was saved elsewhere after you opened it. Save again to replace that."
        raise _Overtaken([Mistake((), message)])
    save_draft(study, design)
    messages.success(request, "The draft is saved. Workers meet it after you launch it.")


def _basis_after(error: InputError, study: Study, basis: str) -> str:
    return _fingerprint(study) if isinstance(error, _Overtaken) else basis


def _fingerprint(study: Study) -> str:
    return hashlib.sha256(json.dumps(study.draft, sort_keys=True).encode()).hexdigest()[:16]


@study_view
def edit_file(request: HttpRequest, study: Study) -> HttpResponse:
    text, problems = request.POST.get("text", design_text(draft_of(study))), []
    basis = request.POST.get("basis", _fingerprint(study))
    if request.method == "POST":
        try:
            _save(request, study, read_design(text))
        except InputError as error:
            problems, basis = str(error).splitlines(), _basis_after(error, study, basis)
        else:
            return redirect(request.path)
    context = {"text": text, "problems": problems, "basis": basis}
    return render_tab(request, study, "studies/file.html", context, 400 if problems else 200)


@study_view
def export(request: HttpRequest, study: Study) -> HttpResponse:
    return study_file(self_contained(draft_of(study), study.project), study.slug)


def _preset_for(project: Project, name: str, domain: str) -> Design:
    """`domain` replaces the job game. The newest negotiator stands in for one that is lacking."""
    data = preset(name).to_json()
    for condition in data["conditions"]:
        if domain and condition["game"] == "job":
            condition |= {"game": domain, "role": "", "scorecards": []}
        agent, game = condition["chat"]["agent"], condition["game"]
        known = negotiator_names(project, game)
        newest = project.trained_models.filter(name__in=known).order_by("pk").last()
        if agent["model"] and agent["model"] not in known:
            if newest is None:
                raise InputError(
                    f"The preset “{name}” needs a trained negotiator. Train one under Models first."
                )
            agent["model"] = newest.name
    return parse_design(data)
