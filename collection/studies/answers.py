"""The answers to a study's questionnaires, as a table with one row for each."""

from collections.abc import Iterator
from functools import cache

from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse

from collection.models import Response, Study, StudyVersion
from collection.store.masking import Masker
from collection.studies.design import design_of
from collection.studies.questions import Item
from collection.studies.tabs import render_tab, study_view
from negolab.spreadsheets import csv_text

COLUMNS = (
    *("participant", "simulated", "condition", "version", "way_out", "game", "dialogue"),
    *("questionnaire", "item", "dimension", "answer", "scored"),
)


def usable_responses(study: Study, *, simulated: bool = False) -> QuerySet[Response]:
    """Those of real workers, or else those of simulated ones. Excluded workers are left out."""
    responses = Response.objects.filter(participant__study=study, participant__excluded="")
    if simulated:
        return responses.filter(participant__simulated=True)
    return responses.filter(participant__cohort="")


def answer_rows(study: Study, *, simulated: bool = False) -> Iterator[tuple[object, ...]]:
    """Each answer is read against the version that its worker saw."""

    @cache
    def items(version_id: int) -> tuple[int, dict[str, tuple[Item, ...]]]:
        version = StudyVersion.objects.get(pk=version_id)
        return version.number, {q.name: q.items for q in design_of(version).questionnaires}

    masker = Masker.of(study.project)
    responses = usable_responses(study, simulated=simulated).order_by("participant", "pk")
    for response in responses.select_related("participant", "dialogue").iterator():
        worker, dialogue = response.participant, response.dialogue
        number, by_questionnaire = items(worker.version_id)
        who = (worker.pseudonym, worker.simulated, worker.condition, number, worker.way_out)
        where = (response.game or "", dialogue.key if dialogue else "", response.questionnaire)
        for item in by_questionnaire[response.questionnaire]:
            answer = response.answers.get(item.name, "")
            scored = item.scored(answer) if isinstance(answer, int) else ""
            answer = masker.text(answer) if item.type == "text" else answer
            yield (*who, *where, item.name, item.dimension, answer, scored)


@study_view
def answers_page(request: HttpRequest, study: Study) -> HttpResponse:
    if "download" in request.GET:
        simulated = request.GET["download"] == "simulated"
        name = f"{study.slug}-{'simulated-' if simulated else ''}answers.csv"
        return HttpResponse(
            # The mark makes a spreadsheet read the file as UTF-8.
            csv_text([COLUMNS, *answer_rows(study, simulated=simulated)]).encode("utf-8-sig"),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )
    groups = ("questionnaire", "participant__condition")
    counts = usable_responses(study).values_list(*groups).order_by(*groups)
    context = {
        "counts": counts.annotate(Count("participant", distinct=True), Count("pk")),
        "simulated": usable_responses(study, simulated=True).exists(),
    }
    return render_tab(request, study, "studies/answers.html", context)
