"""The domain pages. A view without a `pk` is about the built-in JobCandidate."""

import copy
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from agents.errors import InputError
from agents.games import job_candidate
from agents.games.domain import Domain
from agents.games.domainfile import domain_yaml
from agents.games.issues import IssueGame
from agents.games.pareto import outcome_count
from agents.wording.phrases import options, phrase
from collection.domains.draft import MAX_CELLS, draft_of, new_draft, points_by_row, posted_draft
from collection.domains.editor import Editor
from collection.domains.forms import UploadForm
from collection.domains.library import deals_in, save_domain, upload_domains
from collection.domains.rehearsal import sample_game, try_sentence
from collection.domains.space import outcome_space
from collection.models import SavedDomain
from negolab.models import Project, Role
from negolab.projects.access import role_required

SENTENCE_LENGTH = 500
TOO_LARGE = "This domain is too large for the form. Download it as YAML, edit that, and upload it."

researchers = role_required(Role.RESEARCHER)


def _saved(project: Project, pk: int) -> SavedDomain:
    return get_object_or_404(project.domains, pk=pk)


def _domain(project: Project, pk: int | None) -> Domain:
    return job_candidate() if pk is None else _saved(project, pk).domain


@researchers
@require_safe
def domain_list(request: HttpRequest, project: Project) -> HttpResponse:
    domains = [(saved, saved.domain) for saved in project.domains.order_by("name")]
    rows = [(saved, d, outcome_count(d.issues)) for saved, d in [*domains, (None, job_candidate())]]
    return render(request, "domains/list.html", {"rows": rows})


@researchers
@require_safe
def domain_page(request: HttpRequest, project: Project, pk: int | None = None) -> HttpResponse:
    domain = _domain(project, pk)
    known = {card.name for card in domain.scorecards}
    played = domain.using(name for name in request.GET.getlist("scorecard") if name in known)
    game = IssueGame("issues", played)
    sentence = request.GET.get("sentence", "").strip()[:SENTENCE_LENGTH]
    context: dict[str, Any] = {"pk": pk, "domain": domain, "played": played, "sentence": sentence}
    context["trial"] = try_sentence(game, sentence)
    if (seed := request.GET.get("game", "")[:9]).isdecimal():
        context |= {"sample": sample_game(game, int(seed)), "next_game": int(seed) + 1}
    part = request.headers.get("HX-Target")
    if part in ("trial", "sample"):
        return render(request, f"domains/{part}.html", context)
    context["space"] = outcome_space(played, deals_in(project, played, built_in=pk is None))
    context["issues"] = [
        {
            "issue": issue,
            "options": options(issue) if issue.range else "",
            "rows": [
                (name, "" if issue.range else phrase(issue, name), points)
                for name, points in points_by_row(played, issue).items()
            ],
        }
        for issue in played.issues
    ]
    return render(request, "domains/domain.html", context)


@researchers
@require_safe
def download(request: HttpRequest, project: Project, pk: int | None = None) -> HttpResponse:
    domain = _domain(project, pk)
    disposition = content_disposition_header(True, f"{slugify(domain.name) or 'domain'}.yaml")
    return HttpResponse(
        domain_yaml(domain),
        content_type="application/yaml; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


@researchers
def new(request: HttpRequest, project: Project) -> HttpResponse:
    return _edit(request, project, None)


@researchers
def edit(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    saved = _saved(project, pk)
    return _edit(request, project, saved.domain, saved)


@researchers
def duplicate(request: HttpRequest, project: Project, pk: int | None = None) -> HttpResponse:
    domain = _domain(project, pk)
    return _edit(request, project, domain.model_copy(update={"name": f"{domain.name} (copy)"}))


def _edit(
    request: HttpRequest, project: Project, start: Domain | None, over: SavedDomain | None = None
) -> HttpResponse:
    status, notice = 200, ""
    if request.method != "POST":
        draft = draft_of(start) if start else new_draft()
        if draft.size > MAX_CELLS:
            messages.warning(request, TOO_LARGE)
            return redirect("domains:list", project.slug)
        editor = Editor(draft)
    elif action := request.POST.get("action"):
        draft = posted_draft(request.POST)
        changed = copy.deepcopy(draft)
        focus = changed.change(action)
        if changed.size > MAX_CELLS:
            changed, notice = (
                draft,
                "The form is full. Save the domain, and go on in its YAML file.",
            )
        editor = Editor(changed, focus=focus)
    else:
        editor, status = Editor(posted_draft(request.POST), checked=True), 422
        if domain := editor.domain():
            try:
                saved = save_domain(project, domain, over)
            except InputError as error:
                editor.form.add_error("name", str(error))
            else:
                messages.success(request, f"“{saved.name}” is saved.")
                return redirect("domains:domain", project.slug, saved.pk)
    context = {"editor": editor, "saved": over, "notice": notice}
    return render(request, "domains/edit.html", context, status=status)


@researchers
def upload(request: HttpRequest, project: Project) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    refusal: list[str] = []
    if form.is_valid():
        name, replace = form.cleaned_data["name"], form.cleaned_data["replace"]
        try:
            results = upload_domains(
                project, request.FILES.getlist("uploads"), name=name, replace=replace
            )
        except InputError as error:
            refusal = str(error).splitlines()
        else:
            for found, saved in results:
                if saved:
                    messages.success(request, " ".join([f"“{saved.name}” is saved.", *found.notes]))
                else:
                    messages.warning(request, f"“{found.name}” was left out. {found.refusal}")
            if len(results) == 1 and saved:
                return redirect("domains:domain", project.slug, saved.pk)
            return redirect("domains:list", project.slug)
    context = {"form": form, "refusal": refusal}
    return render(request, "domains/upload.html", context, status=422 if form.is_bound else 200)


@researchers
@require_POST
def delete(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    saved = _saved(project, pk)
    saved.delete()
    messages.success(request, f"“{saved.name}” is deleted. Launched studies keep their own copy.")
    return redirect("domains:list", project.slug)
