"""The Recruit tab: the steps, links and files for the study's platform."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from agents.errors import InputError
from collection.models import Listing, Study
from collection.recruiters.mturk import hit_file
from collection.recruiters.operator import prolific_app_url, token_problem
from collection.recruiters.platforms import RECRUITERS
from collection.recruiters.prolific.codes import exit_codes
from collection.studies.design import Design, design_of
from collection.studies.lifecycle import draft_of
from collection.studies.tabs import render_tab, study_url, study_view
from negolab.addresses import absolute_url


def door_url(request: HttpRequest, study: Study) -> str:
    return absolute_url(reverse("worker:door", args=[study.slug]), request)


def attachment(name: str, text: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type=f"{content_type}; charset=utf-8", headers=headers)


def _design(study: Study) -> Design:
    """What workers meet, or would at the first launch."""
    version = study.current
    return design_of(version) if version else draft_of(study)


@study_view
def recruit(request: HttpRequest, study: Study) -> HttpResponse:
    design, door = _design(study), door_url(request, study)
    setup = design.recruiter
    context: dict[str, Any] = {
        "design": design,
        "setup": setup,
        "platform": RECRUITERS[setup.platform].title,
        "steps": f"recruiters/{setup.platform}_steps.html",
        "door": door,
        "link": RECRUITERS[setup.platform].link(setup, door),
        "local": door.startswith(("http://127.", "http://localhost", "http://[::1]")),
        "insecure": not door.startswith("https://"),
        "pending": draft_of(study).recruiter != setup,
    }
    if setup.platform == "prolific":
        context |= {
            "listing": Listing.objects.filter(study=study).first(),
            "token_problem": token_problem(study.project),
            "codes": exit_codes(study, design),
            "prolific_url": prolific_app_url(),
        }
    return render_tab(request, study, "recruiters/recruit.html", context)


@study_view
def hit(request: HttpRequest, study: Study) -> HttpResponse:
    design = _design(study)
    try:
        if study.current is None or design.recruiter.platform != "mturk":
            raise InputError("First launch a version of this study that recruits on MTurk.")
        text = hit_file(design, study.slug, door_url(request, study))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(study_url(study, "recruiters:recruit"))
    return attachment(f"{study.slug}-hit.json", text, "application/json")


@study_view
@require_POST
def prolific(request: HttpRequest, study: Study) -> HttpResponse:
    from collection.recruiters.prolific import listings

    action, door = request.POST.get("action", ""), door_url(request, study)
    try:
        if action == "draft":
            listings.save_draft(study, door)
        elif action == "connect":
            listings.connect(study, door, request.POST.get("id", "").strip())
        elif action == "forget":
            listings.forget_draft(study)
        elif action in listings.TRANSITIONS:
            listings.transition(study, door, action)
    except InputError as error:
        messages.error(request, str(error))
    else:
        if listing := Listing.objects.filter(study=study).first():
            messages.success(request, f"On Prolific, the study is {listing.status.lower()}.")
    return redirect(study_url(study, "recruiters:recruit"))
