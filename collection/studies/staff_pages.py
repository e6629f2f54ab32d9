"""The researcher's pages for a study as a whole: the list, its state, launching and messages."""

import difflib

from django.contrib import messages
from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from agents.errors import InputError
from collection.learning.stopping import reason_to_stop
from collection.models import HelpRequest, Study, StudyVersion, WayOut
from collection.studies import helpdesk, lifecycle
from collection.studies.advice import advice, base_cost, on_understanders
from collection.studies.design import Design, design_of
from collection.studies.entry import enrol_preview
from collection.studies.pay import completion_code, repricing
from collection.studies.review import self_contained
from collection.studies.studyfile import design_text
from collection.studies.tabs import TABS, render_tab, study_url, study_view
from negolab.models import Project, Role
from negolab.projects.access import role_required, signed_in

_SWITCHES = {"pause": lifecycle.pause, "resume": lifecycle.resume, "close": lifecycle.close}
_MESSAGES_SHOWN = 200


@role_required(Role.RESEARCHER)
def study_list(request: HttpRequest, project: Project) -> HttpResponse:
    real = Q(participants__cohort="")
    studies = project.studies.order_by("-created_at").annotate(
        completed=Count("participants", real & Q(participants__way_out=WayOut.COMPLETED)),
        under_way=Count(
            "participants", real & Q(participants__way_out="", participants__holds_place=True)
        ),
    )
    waiting = helpdesk.unanswered_in(project)
    rows = [(study, waiting[study.pk]) for study in studies]
    return render(request, "studies/list.html", {"studies": rows})


@study_view
def home(request: HttpRequest, study: Study) -> HttpResponse:
    if study.state == Study.State.DRAFT:
        return redirect(study_url(study, "studies:design"))
    return redirect(study_url(study, min(TABS, key=lambda tab: tab.position).url_name))


@study_view
@require_POST
def switch(request: HttpRequest, study: Study) -> HttpResponse:
    action = request.POST.get("action", "")
    if action == "resume" and (reason := reason_to_stop(study)):
        lifecycle.reopen_paused(study)
        advice = "Raise that limit in the design, launch, and then resume. Until then it is paused."
        messages.warning(request, f"{reason} {advice}")
    elif change := _SWITCHES.get(action):
        change(study)
    back = request.POST.get("next", "")
    local = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if local else study_url(study, "studies:home"))


@study_view
def launch(request: HttpRequest, study: Study) -> HttpResponse:
    if request.method == "POST":
        try:
            version = lifecycle.launch(study, signed_in(request))
        except InputError as error:
            messages.error(request, str(error))
        else:
            messages.success(request, f"Version {version.number} is launched.")
        return redirect(request.path)
    design, current = self_contained(lifecycle.draft_of(study), study.project), study.current
    launched = design_of(current) if current else design
    versions = study.versions.filter(number__gt=0).select_related("launched_by")
    real_chats = Count("chats", Q(chats__seats__participant__cohort=""), distinct=True)
    context = {
        "design": design,
        "current": current,
        "advice": [
            *repricing(launched, design),
            *advice(design),
            *on_understanders(design, study.project),
        ],
        "cost": base_cost(design),
        "changes": _changes(launched, design),
        "versions": versions.annotate(dialogues=real_chats).order_by("-number"),
        "codes": [(way.label, completion_code(study, launched, way)) for way in WayOut],
    }
    return render_tab(request, study, "studies/launch.html", context)


@study_view
@require_POST
def delete(request: HttpRequest, study: Study) -> HttpResponse:
    try:
        lifecycle.delete_draft(study)
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"The draft “{study.slug}” is deleted.")
    return redirect("studies:list", study.project.slug)


@study_view
def version_page(request: HttpRequest, study: Study, number: int) -> HttpResponse:
    versions = study.versions.filter(number__gt=0)
    version: StudyVersion = get_object_or_404(versions, number=number)
    design, before = design_of(version), versions.filter(number=number - 1).first()
    if "download" in request.GET:
        return study_file(design, f"{study.slug}-v{number}")
    changes = _changes(design_of(before), design) if before else []
    context = {"version": version, "text": design_text(design), "changes": changes}
    return render_tab(request, study, "studies/version.html", context)


def study_file(design: Design, name: str) -> HttpResponse:
    return HttpResponse(
        design_text(design),
        content_type="application/yaml; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.yaml"'},
    )


def _changes(before: Design, after: Design) -> list[str]:
    old, new = design_text(before).splitlines(), design_text(after).splitlines()
    lines = list(difflib.unified_diff(old, new, lineterm="", n=2))[2:]
    return ["…" if line.startswith("@@") else line for line in lines]


@study_view
@require_POST
def preview(request: HttpRequest, study: Study) -> HttpResponse:
    try:
        return redirect(enrol_preview(study, request.POST.get("condition", "")))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(study_url(study, "studies:design"))


@study_view
def unanswered(request: HttpRequest, study: Study) -> HttpResponse:
    return JsonResponse({"count": helpdesk.unanswered_in(study.project)[study.pk]})


@study_view
def inbox(request: HttpRequest, study: Study) -> HttpResponse:
    requests = HelpRequest.objects.filter(participant__study=study)
    if request.method == "POST":
        number = request.POST.get("request", "")
        asked = get_object_or_404(requests, pk=int(number) if number.isdecimal() else 0)
        try:
            helpdesk.answer(asked, request.POST.get("answer", ""), signed_in(request))
        except InputError as error:
            messages.error(request, str(error))
        return redirect(request.path)
    ordered = requests.select_related("participant", "answered_by", "dialogue").order_by(
        F("answered_at").desc(nulls_first=True), "pk"
    )
    context = {"requests": ordered[:_MESSAGES_SHOWN], "characters": helpdesk.MAX_CHARACTERS}
    return render_tab(request, study, "studies/messages.html", context)
