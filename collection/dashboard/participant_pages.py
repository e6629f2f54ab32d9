"""The study's Participants tab: the list, one person's page, and exclusion."""

from collections.abc import Iterator

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from agents.errors import InputError
from collection.dashboard import exclusion
from collection.dashboard.cohorts import Cohort
from collection.dashboard.flags import flags_of
from collection.dashboard.views import chosen_cohort
from collection.dashboard.wages import seconds_taken
from collection.models import Participant, Response, Study, WayOut
from collection.studies.design import design_of
from collection.studies.tabs import render_tab, study_view
from collection.studies.withdrawal import withdraw

_PAGE = 100


@study_view
def participant_list(request: HttpRequest, study: Study) -> HttpResponse:
    cohort, context = chosen_cohort(request, study)
    flags = flags_of(cohort)
    groups = {
        "flagged": ("Flagged", Q(pseudonym__in=flags)),
        "excluded": ("Excluded", ~Q(excluded="")),
        "unfinished": ("Not finished", Q(way_out="")),
        **{way.value: (str(way.label), Q(way_out=way)) for way in WayOut},
    }
    asked = {
        name: request.GET.get(name, "").replace("\x00", "").strip()[:200]
        for name in ("show", "condition", "find")
    }
    people = cohort.participants.order_by("-pk")
    if asked["show"] in groups:
        people = people.filter(groups[asked["show"]][1])
    if asked["condition"]:
        people = people.filter(condition=asked["condition"])
    if find := asked["find"]:
        people = people.filter(
            Q(pseudonym__icontains=find) | Q(platform_id__worker_id__iexact=find)
        )
    page = Paginator(people, _PAGE).get_page(request.GET.get("page"))
    context |= {
        "page": page,
        "rows": [
            (p, seconds_taken(p), sorted({flag.kind for flag in flags.get(p.pseudonym, ())}))
            for p in page
        ],
        "asked": asked,
        "groups": [(name, label) for name, (label, _) in groups.items()],
        "anyone": cohort.participants.exists(),
        "answered": Response.objects.filter(participant__in=cohort.participants).exists(),
    }
    return render_tab(request, study, "dashboard/participants.html", context)


@study_view
def participant_page(request: HttpRequest, study: Study, pseudonym: str) -> HttpResponse:
    person, error = get_object_or_404(study.participants, pseudonym=pseudonym), None
    if "restore" in request.POST:
        exclusion.restore(person)
        messages.success(request, "Their data counts again.")
        return redirect(request.path)
    if "withdraw" in request.POST:
        withdraw(person)
        messages.success(request, "Their messages and answers are deleted.")
        return redirect(request.path)
    if request.method == "POST":
        try:
            exclusion.exclude(person, request.POST.get("reason", ""))
        except InputError as refusal:
            error = str(refusal)
        else:
            messages.success(request, "Their data is left out, and their place is free.")
            return redirect(request.path)
    context = {
        "person": person,
        "cohort": Cohort(study, person.cohort if person.simulated else ""),
        "seconds": seconds_taken(person),
        "flags": flags_of(Cohort(study, person.cohort)).get(pseudonym, []),
        "games": [
            (seat, seat.chat.dialogue.outcome.get("scores", {}).get(seat.speaker))
            for seat in person.seats.select_related("chat__dialogue").order_by("pk")
        ],
        "answers": list(_answers_of(person)),
        "error": error,
        "reason": request.POST.get("reason", ""),
        "most": exclusion.MAX_REASON,
    }
    return render_tab(request, study, "dashboard/participant.html", context, 400 if error else 200)


def _answers_of(participant: Participant) -> Iterator[tuple[Response, list[tuple[str, str]]]]:
    """Each of their questionnaires, with its questions and their answers."""
    questionnaires = {q.name: q for q in design_of(participant.version).questionnaires}
    for response in participant.responses.order_by("pk"):
        shown = []
        for item in questionnaires[response.questionnaire].items:
            answer = response.answers.get(item.name)
            scale = f" ({item.low} to {item.high})" if item.type == "scale" else ""
            shown.append((item.text, "Skipped" if answer is None else f"{answer}{scale}"))
        yield response, shown
