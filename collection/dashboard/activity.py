"""What is happening in a study at this moment."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from collection.dashboard.cohorts import Cohort
from collection.live.risk import risks_of
from collection.models import Chat, HelpRequest, Stage, Step, Turn, WayOut
from collection.wizard.duty import on_duty, wizard_capacity

MOST_CHATS = 50


def activity(cohort: Cohort) -> dict[str, Any]:
    people = cohort.participants.aggregate(
        arrived=Count("pk"),
        under_way=Count("pk", filter=Q(way_out="", holds_place=True)),
        waiting=Count("pk", filter=Q(stage=Stage.WAITING)),
        completed=Count("pk", filter=Q(way_out=WayOut.COMPLETED, excluded="")),
    )
    unanswered = HelpRequest.objects.filter(participant__in=cohort.participants, answered_at=None)
    quotas = [condition.quota for condition in cohort.conditions.values()]
    playing = cohort.chats.filter(ended_at=None)
    project = cohort.study.project_id
    chats = _listed(playing.order_by("pk")[:MOST_CHATS])
    risks = risks_of([chat["pk"] for chat in chats])
    return people | {
        "quota": None if None in quotas else sum(quota or 0 for quota in quotas),
        "requests": dict(unanswered.values_list("kind").annotate(Count("pk"))),
        "playing": playing.count(),
        "chats": [_with_times(chat) | {"risk": risks.get(chat["pk"])} for chat in chats],
        "has_risks": bool(risks),
        "needs_wizard": any(c.chat.wizard.needed for c in cohort.conditions.values()),
        "on_duty": on_duty(project).count(),
        "room": wizard_capacity(project),
        "steps": Step.objects.filter(chat__in=playing, status=Step.Status.WAITING).count(),
    }


def _listed(chats: QuerySet[Chat]) -> list[dict[str, Any]]:
    last = Turn.objects.filter(dialogue=OuterRef("pk")).order_by("-number")[:1]
    rows = chats.annotate(
        number=Subquery(last.values("number")),
        said=Subquery(last.values("text")),
        said_at=Subquery(last.values("created_at")),
        with_wizard=Exists(Step.objects.filter(chat=OuterRef("pk"), status=Step.Status.WAITING)),
    )
    own = ("pk", "started_at", "dialogue__condition", "dialogue__workers")
    return [dict(row) for row in rows.values(*own, "number", "said", "said_at", "with_wizard")]


def _with_times(chat: dict[str, Any]) -> dict[str, Any]:
    now = timezone.now()
    return chat | {
        "turns": 0 if chat["number"] is None else chat["number"] + 1,
        "running": (now - chat["started_at"]).total_seconds(),
        "quiet": (now - (chat["said_at"] or chat["started_at"])).total_seconds(),
    }
