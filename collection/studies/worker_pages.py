"""A worker's own page. It shows their current stage, and takes only that stage's form.

Templates get chosen texts and never the design, so the condition cannot reach the browser.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from collection.live.page import chat_page
from collection.models import Participant, Stage
from collection.studies import entry, progress, waiting
from collection.studies.answer_forms import CheckForm, QuestionnaireForm
from collection.studies.design import design_of
from collection.studies.door import refuse
from collection.studies.farewells import farewell
from collection.studies.framing import View, for_workers
from collection.studies.helpdesk import MAX_CHARACTERS
from collection.studies.prose import rendered
from collection.studies.stages import next_questionnaire

Page = Callable[[HttpRequest, Participant], HttpResponse]


def by_token(view: Page) -> View:
    @wraps(view)
    def found(request: HttpRequest, token: str) -> HttpResponse:
        rows = Participant.objects.select_related("study", "version")
        participant = rows.filter(token=token).first()
        if participant is None:
            return refuse(
                request, "This address is not complete. Open the study's link again.", 404
            )
        return view(request, participant)

    return for_workers(found)


def may_repeat(participant: Participant) -> bool:
    """They would start again in the current version, which may pay although theirs did not."""
    if not (participant.real and design_of(participant.version).entry.repeat):
        return False
    return design_of(participant.study.current or participant.version).entry.repeat


def page_context(participant: Participant) -> dict[str, Any]:
    design = design_of(participant.version)
    instructions = ""
    if participant.consented_at:
        condition = design.condition(participant.condition)
        story = next((d.story for d in design.domains if d.name == condition.game), "")
        instructions = rendered("\n\n".join([story, design.instructions, condition.instructions]))
    return {
        "token": participant.token,
        "pseudonym": participant.pseudonym,
        "stage": participant.stage,
        "title": design.title,
        "instructions": instructions,
        "pay": design.pay,
        "games": design.games,
        "played": len(participant.scores),
        "has_played": Stage.GAME in participant.reached,
        "finished": bool(participant.way_out),
        "withdrawn": participant.withdrawn_at is not None,
        "previewing": participant.cohort == Participant.PREVIEW,
        "may_repeat": may_repeat(participant),
        "help_requests": participant.help_requests.order_by("pk"),
        "help_characters": MAX_CHARACTERS,
    }


def show(
    request: HttpRequest, participant: Participant, name: str, status: int = 200, **extra: Any
) -> HttpResponse:
    context = page_context(participant) | extra
    return render(request, f"studies/worker/{name}.html", context, status=status)


@by_token
def page(request: HttpRequest, participant: Participant) -> HttpResponse:
    if request.method == "POST":
        # The form of an earlier stage: from a second tab, the Back button or a double click.
        if request.POST.get("stage") != participant.stage:
            return redirect(participant)
    elif participant.consented_at is None:
        participant = entry.readmit(participant)
    return _PAGES[participant.stage](request, participant)


def _consent(request: HttpRequest, participant: Participant) -> HttpResponse:
    if request.method != "POST":
        text = rendered(design_of(participant.version).consent)
        return show(request, participant, "consent", text=text)
    if request.POST.get("consent") == "yes":
        entry.consent(participant)
    elif request.POST.get("consent") == "no":
        progress.decline(participant)
    return redirect(participant)


def _instructions(request: HttpRequest, participant: Participant) -> HttpResponse:
    form = CheckForm(design_of(participant.version).check, request.POST or None)
    attempt = participant.failed_checks + 1
    if not form.is_valid():
        return show(request, participant, "instructions", form=form, attempt=attempt)
    if request.POST.get("attempt") == str(attempt):
        progress.take_check(participant, form.answers(), attempt)
        waiting.admit(participant.study)
    return redirect(participant)


def _waiting(request: HttpRequest, participant: Participant) -> HttpResponse:
    limit = design_of(participant.version).limits.waiting_seconds
    waited = (timezone.now() - participant.stage_at).total_seconds()
    return show(request, participant, "waiting", limit=round(limit), waited=round(waited))


def _game(request: HttpRequest, participant: Participant) -> HttpResponse:
    return redirect("worker:chat", participant.token)


def _questionnaire(request: HttpRequest, participant: Participant) -> HttpResponse:
    due = next_questionnaire(participant)
    if due is None:
        return redirect(participant)
    questionnaire, game = due
    # Counted rather than named, because a questionnaire's name may give away what it measures.
    number = str(participant.responses.count() + 1)
    form = QuestionnaireForm(questionnaire, request.POST or None)
    if form.is_bound and request.POST.get("questionnaire") != number:
        return redirect(participant)
    if form.is_valid():
        progress.respond(participant, questionnaire.name, game, form.answers())
        return redirect(participant)
    texts = {"heading": questionnaire.title, "text": rendered(questionnaire.introduction)}
    return show(request, participant, "questionnaire", 200, form=form, number=number, **texts)


def _break(request: HttpRequest, participant: Participant) -> HttpResponse:
    if request.method != "POST":
        return show(request, participant, "break")
    progress.go_on(participant, Stage.BREAK)
    waiting.admit(participant.study)
    return redirect(participant)


def _debrief(request: HttpRequest, participant: Participant) -> HttpResponse:
    if request.method != "POST":
        text = rendered(design_of(participant.version).debrief)
        return show(request, participant, "debrief", text=text, farewell=farewell(participant))
    progress.go_on(participant, Stage.DEBRIEF)
    return redirect(participant)


def _done(request: HttpRequest, participant: Participant) -> HttpResponse:
    debriefed = Stage.DEBRIEF in participant.reached
    text = rendered(design_of(participant.version).debrief) if debriefed else ""
    told = farewell(participant)
    return show(request, participant, "done", text=text, farewell=told, way_out=participant.way_out)


_PAGES: dict[str, Page] = {
    Stage.CONSENT: _consent,
    Stage.INSTRUCTIONS: _instructions,
    Stage.WAITING: _waiting,
    Stage.GAME: _game,
    Stage.QUESTIONNAIRE: _questionnaire,
    Stage.BREAK: _break,
    Stage.DEBRIEF: _debrief,
    Stage.DONE: _done,
}


@by_token
def chat(request: HttpRequest, participant: Participant) -> HttpResponse:
    """Their latest game. It has an address of its own, so that a reload keeps the result."""
    seat = participant.seats.order_by("pk").last()
    if seat is None or participant.withdrawn_at:
        return redirect(participant)
    context = page_context(participant)
    heading = context["title"]
    if context["games"] > 1:
        heading = f"Game {participant.seats.count()} of {context['games']}"
    return chat_page(
        request,
        seat,
        next_url=participant.get_absolute_url(),
        heading=heading,
        actions_template="studies/worker/actions.html",
        context=context,
    )


@by_token
@require_POST
def heartbeat(request: HttpRequest, participant: Participant) -> HttpResponse:
    """Keeps a place in the queue, and says when to move on. `gone` gives up the turn at once."""
    waiting.heartbeat(participant, present="gone" not in request.POST)
    url = reverse("worker:page", args=[participant.token])
    return JsonResponse({"stage": participant.stage, "url": url})
