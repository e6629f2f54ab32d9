"""A study's public link, which sends each visitor on to a page of their own."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from agents.errors import InputError
from collection.models import Participant, Study
from collection.recruiters.arrival import arrive
from collection.recruiters.recruiter import Doorstep, Visit
from collection.studies.entry import enrol_simulated
from collection.studies.framing import for_workers
from negolab.addresses import absolute_url
from negolab.rates import Rate, address_of

_COOKIE = "negolab-study-"
_COOKIE_SECONDS = 365 * 24 * 3600
_ENTRY_MINUTES = 10


class _Crowded(Exception):
    pass


def _count_entry(request: HttpRequest) -> None:
    if not Rate("entry", settings.ENTRIES_AN_ADDRESS, _ENTRY_MINUTES).spend(address_of(request)):
        raise _Crowded


@for_workers
def door(request: HttpRequest, slug: str) -> HttpResponse:
    study = Study.objects.filter(slug=slug).first()
    if study is None:
        return refuse(request, "There is no study at this address. Check your link.", 404)
    if request.method == "HEAD":
        return HttpResponse()
    try:
        if "pilot" in request.GET:
            return redirect(enrol_simulated(study, request.GET["pilot"]))
        tokens = [value for name, value in request.COOKIES.items() if name.startswith(_COOKIE)]
        visit = Visit(
            absolute_url(request.path, request), {k: str(v) for k, v in request.GET.items()}
        )
        arrived = arrive(study, visit, tokens, partial(_count_entry, request))
    except _Crowded:
        wait = f"Try your link again in {_ENTRY_MINUTES} minutes."
        return refuse(request, f"Too many people have come from your network. {wait}", 429)
    except InputError as error:
        return refuse(request, str(error), 403)
    if isinstance(arrived, Doorstep):
        return render(request, arrived.template, arrived.context)
    return welcome(request, arrived)


def welcome(request: HttpRequest, participant: Participant) -> HttpResponse:
    """Go to their page. The cookie only lets the plain link find it again."""
    response = redirect(participant)
    slug = participant.study.slug
    response.set_cookie(
        f"{_COOKIE}{participant.study_id}",
        participant.token,
        max_age=_COOKIE_SECONDS,
        path=reverse("worker:door", args=[slug]).removesuffix(f"{slug}/"),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def refuse(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    return render(request, "studies/worker/refused.html", {"reason": reason}, status=status)
