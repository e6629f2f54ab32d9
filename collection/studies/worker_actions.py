"""What a worker can do at any stage: ask, report, leave, withdraw, or start again."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from agents.errors import InputError
from collection.models import Participant, WayOut
from collection.studies import helpdesk, withdrawal
from collection.studies.departures import depart
from collection.studies.door import welcome
from collection.studies.entry import enrol
from collection.studies.worker_pages import by_token, may_repeat, show


@by_token
def help_page(request: HttpRequest, participant: Participant) -> HttpResponse:
    """Their messages and the answers. The other pages' script reads its list from here."""
    if request.method != "POST":
        return show(request, participant, "help")
    text = request.POST.get("text", "")
    try:
        helpdesk.ask(participant, text)
    except InputError as error:
        return show(request, participant, "help", 400, error=error, question=text)
    return redirect("worker:help", participant.token)


@by_token
@require_POST
def report(request: HttpRequest, participant: Participant) -> HttpResponse:
    text = request.POST.get("text", "")
    try:
        helpdesk.report(participant, text)
    except InputError as error:
        return show(request, participant, "help", 400, error=error, complaint=text)
    return redirect(participant)


@by_token
@require_POST
def leave(request: HttpRequest, participant: Participant) -> HttpResponse:
    depart(participant, WayOut.LEFT)
    return redirect(participant)


@by_token
@require_POST
def withdraw(request: HttpRequest, participant: Participant) -> HttpResponse:
    if "sure" not in request.POST:
        error = "To withdraw, tick the box that confirms it."
        return show(request, participant, "help", 400, error=error)
    withdrawal.withdraw(participant)
    return redirect(participant)


@by_token
@require_POST
def again(request: HttpRequest, participant: Participant) -> HttpResponse:
    """Become a new worker, in a study that allows it."""
    if not may_repeat(participant):
        return redirect(participant)
    with transaction.atomic():
        depart(participant, WayOut.LEFT)
        return welcome(request, enrol(participant.study))
