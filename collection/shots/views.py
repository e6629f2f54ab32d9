"""The shot bank's pages."""

import random

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from agents.errors import InputError
from agents.llm.shots import bank_text, built_in_bank
from agents.synthesis.prompts import sample_prompt
from collection.models import Corpus, Revision
from collection.shots.bank import MAX_BYTES, add_post_edits, bank_of, load_file, save_steps
from collection.shots.forms import FileForm, StepForm
from negolab.models import Project, Role
from negolab.projects.access import role_required

researchers = role_required(Role.RESEARCHER)


@researchers
@require_http_methods(["GET", "HEAD", "POST"])
def bank_page(request: HttpRequest, project: Project) -> HttpResponse:
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        file, step = form.cleaned_data["file"], form.cleaned_data["step"]
        try:
            count = len(load_file(project, file.read(MAX_BYTES + 1), file.name, step))
        except InputError as error:
            for line in str(error).splitlines():
                form.add_error("file", line)
        else:
            messages.success(request, f"Loaded {count} step{pluralize(count)}.")
            return redirect("shots:bank", project.slug)
    changed = set(project.prompts.values_list("step", flat=True))
    rows = [(step, prompt, step in changed) for step, prompt in bank_of(project).items()]
    sides = {side: [r for r in rows if r[1].speaker == side] for side in ("traveler", "agent")}
    context = {"sides": sides, "form": form, "corpora": _edited(project)}
    return render(request, "shots/bank.html", context, status=422 if form.is_bound else 200)


@researchers
@require_http_methods(["GET", "HEAD", "POST"])
def step_page(request: HttpRequest, project: Project, step: str) -> HttpResponse:
    if step not in built_in_bank():
        raise Http404
    if "restore" in request.POST:
        save_steps(project, {step: built_in_bank()[step]})
        messages.success(request, "The built-in prompt is back.")
        return redirect("shots:step", project.slug, step)
    prompt = bank_of(project)[step]
    form = StepForm(prompt, request.POST if request.method == "POST" else None)
    if form.is_valid():
        save_steps(project, {step: form.prompt})
        messages.success(request, "Saved. Synthesis that starts from now on uses it.")
        return redirect("shots:step", project.slug, step)
    context = {
        "form": form,
        "prompt": prompt,
        "changed": prompt != built_in_bank()[step],
        "sample": sample_prompt(prompt, random.Random(0)),
    }
    return render(request, "shots/step.html", context, status=422 if form.is_bound else 200)


@researchers
@require_POST
def add_edits(request: HttpRequest, project: Project) -> HttpResponse:
    corpus = next((c for c in _edited(project) if str(c.pk) == request.POST.get("corpus")), None)
    if corpus is None:
        messages.error(request, "Choose a synthesized corpus that has post-edits.")
    else:
        added, edited = add_post_edits(project, corpus)
        told = f"Added {added:,} of {edited:,} post-edited utterance{pluralize(edited)}."
        why = " The rest are in the bank already, fail grounding, or do not fit the slots."
        messages.success(request, told + why * (added < edited))
    return redirect("shots:bank", project.slug)


@researchers
@require_safe
def download(request: HttpRequest, project: Project) -> HttpResponse:
    return HttpResponse(
        bank_text(bank_of(project)),
        content_type="application/yaml; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, "shots.yaml")},
    )


def _edited(project: Project) -> list[Corpus]:
    edits = Revision.objects.filter(
        turn__dialogue__corpus=OuterRef("pk"), turn__meta__has_key="plan"
    )
    return list(project.corpora.filter(Exists(edits)).order_by("name"))
