"""The study's Dashboard tab, and the page that watches one chat."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRefresh

from collection.dashboard import intents
from collection.dashboard.activity import activity
from collection.dashboard.automation import automation
from collection.dashboard.cohorts import Cohort, pilots_of
from collection.dashboard.deals import deals
from collection.dashboard.flags import KINDS, flags_of, mark_of
from collection.dashboard.funnel import funnel
from collection.dashboard.inferences import model_work
from collection.dashboard.learning import progress, steering
from collection.dashboard.polling import rationed
from collection.dashboard.wages import wages
from collection.dashboard.wizards import wizard_work
from collection.learning.learners import learner_of, order_rounds
from collection.live.chats import end_chat
from collection.live.log import ChatLog
from collection.live.risk import risk_of
from collection.models import Chat, Study
from collection.studies.lifecycle import lock_study
from collection.studies.tabs import render_tab, study_url, study_view
from negolab.charts import bar_chart


def chosen_cohort(request: HttpRequest, study: Study) -> tuple[Cohort, dict[str, Any]]:
    """Real workers unless `?pilot=` names a pilot or says `latest`; and the switch's context."""
    pilots, wanted = pilots_of(study), request.GET.get("pilot", "")
    pilot = next((pilot for pilot in pilots if wanted in (pilot.name, "latest")), None)
    if wanted not in ("", "latest") and pilot is None:
        raise Http404("This study has no such pilot.")
    cohort = Cohort(study, pilot.name if pilot else "")
    return cohort, {"cohort": cohort, "pilots": pilots, "pilot": pilot}


def _results(cohort: Cohort) -> dict[str, Any]:
    tally, flags = intents.tally_intents(cohort), flags_of(cohort)
    kinds = Counter(kind for own in flags.values() for kind in {flag.kind for flag in own})
    return {
        "funnel": funnel(cohort),
        "balance": intents.balance(tally, list(cohort.conditions)),
        "solicited": intents.yield_of(
            "Solicited intent obtained", tally.solicited, intents.PAPER_SOLICITED
        ),
        "rephrased": intents.yield_of(
            "Intent kept in the rephrase", tally.rephrased, intents.PAPER_REPHRASED
        ),
        "progress": progress(cohort, tally),
        "automation": automation(cohort),
        "steering": steering(cohort),
        "deals": deals(cohort),
        "wages": wages(cohort),
        "wizards": wizard_work(cohort),
        "models": model_work(cohort),
        "flagged": len(flags),
        "flags": bar_chart("People with each flag", KINDS, {"People": [kinds[k] for k in KINDS]}),
    }


_PARTS: dict[str, Callable[[Cohort], dict[str, Any]]] = {"activity": activity, "results": _results}


def _part(name: str, cohort: Cohort, *, fresh: bool) -> SafeString:
    study = cohort.study

    def render() -> SafeString:
        context: dict[str, Any] = {"cohort": cohort, "study": study, "project": study.project}
        if cohort.participants.exists():
            context |= _PARTS[name](cohort)
        else:
            context["pilots"] = pilots_of(study)
        return render_to_string(f"dashboard/{name}.html", context)

    return rationed(f"dashboard:{study.secret}:{cohort.name}:{name}", render, fresh=fresh)


@study_view
def home(request: HttpRequest, study: Study) -> HttpResponse:
    cohort, context = chosen_cohort(request, study)
    parts = {name: _part(name, cohort, fresh=True) for name in _PARTS}
    return render_tab(request, study, "dashboard/home.html", context | parts)


@study_view
def part(request: HttpRequest, study: Study, name: str) -> HttpResponse:
    cohort, _ = chosen_cohort(request, study)
    if request.GET.get("shown", cohort.name) != cohort.name:
        # A newer pilot has begun, and its figures must not appear under the old heading.
        return HttpResponseClientRefresh()
    return HttpResponse(_part(name, cohort, fresh=False))


@study_view
@require_POST
def learn_now(request: HttpRequest, study: Study) -> HttpResponse:
    cohort, _ = chosen_cohort(request, study)
    ended = cohort.chats.exclude(ended_at=None)
    played = set(ended.values_list("dialogue__condition", flat=True).distinct())
    with transaction.atomic():
        lock_study(study.pk)
        conditions = (c for name, c in cohort.conditions.items() if name in played)
        order_rounds([learner_of(study, cohort.name, condition) for condition in conditions])
    if played:
        messages.success(request, "A round of training is queued. Its result will appear below.")
    else:
        messages.info(request, "There is nothing to learn from until a game has ended.")
    return redirect(cohort.url("dashboard:home"))


@study_view
def chat_page(request: HttpRequest, study: Study, pk: int) -> HttpResponse:
    """Read-only: the people in the chat cannot tell that it is watched."""
    log = ChatLog.load(get_object_or_404(study.chats, pk=pk).pk)
    risk = risk_of(log.chat, log.turns, log.agent)
    risks = {point["number"]: point for point in risk["turns"]} if risk else {}
    turns = [
        {
            "turn": turn,
            "row": row,
            "by_worker": turn.speaker in log.seats,
            "second": turn.speaker == log.game.speakers[1],
            "mark": mark_of(turn.text, turn.meta.get("signals")),
            "risk": risks.get(row.number),
            "at": (row.created_at - log.chat.started_at).total_seconds(),
        }
        for turn, row in zip(log.turns, log.rows, strict=True)
    ]
    context = {
        "project": study.project,
        "study": study,
        "log": log,
        "turns": turns,
        "risk": risk,
        "sides": [(side, log.seats.get(side)) for side in log.game.speakers],
        "panel": log.game.panel(log.game.speakers[0], log.turns),
        "cohort": Cohort(study, _pilot_of(log)),
    }
    if request.headers.get("HX-Request"):
        status = HTMX_STOP_POLLING if log.ended else 200
        return HttpResponse(render_to_string("dashboard/talk.html", context), status=status)
    return render_tab(request, study, "dashboard/chat.html", context)


def _pilot_of(log: ChatLog) -> str:
    people = (seat.participant for seat in log.seats.values())
    return next((person.cohort for person in people if person.simulated), "")


@study_view
@require_POST
def stop_chat(request: HttpRequest, study: Study, pk: int) -> HttpResponse:
    if get_object_or_404(study.chats, pk=pk).ended_at:
        messages.info(request, "This chat had already ended.")
    else:
        end_chat(pk, Chat.Ending.STOPPED)
        messages.success(request, "The chat is stopped.")
    return redirect(study_url(study, "dashboard:chat", pk))
