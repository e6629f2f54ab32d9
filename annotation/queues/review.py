"""The two queues through which "TRIP Negotiator" sends a synthesized corpus, made at one click."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from agents.errors import InputError
from annotation.models import Queue
from annotation.queues.lifecycle import create_queue, free_name, top_up
from annotation.schemes.catalogue import adopt, preset
from collection.models import Corpus
from negolab.models import Project, Role, User
from negolab.projects.access import role_required, signed_in

RATERS = 3
SCALES = (
    *("turn-fluency", "turn-naturalness", "dialogue-naturalness"),
    *("dialogue-engagingness", "dialogue-fairness", "dialogue-faithfulness"),
)
_GUIDELINES = {
    Queue.Kind.POST_EDIT: (
        "A machine wrote these dialogues to a plan. Make each turn read naturally, and keep it "
        "true to the plan under it and to the scenario beside it.\n\n"
        "A turn that failed the automatic checks says why. You are warned if your edit breaks a "
        "planned price or item. The check goes by rules, so trust your own reading over it."
    ),
    Queue.Kind.RATE: (
        "Rate each turn, and then the dialogue as a whole. The scenario beside it has the "
        "traveler's likes and both sides' limits, for faithfulness and fairness."
    ),
}


def make_review_queues(corpus: Corpus, researcher: User) -> list[Queue]:
    """For the project's annotators and this researcher. A queue that is there gets what is new."""
    members = User.objects.filter(
        memberships__project=corpus.project_id, memberships__role=Role.ANNOTATOR
    )
    annotators = list(members.distinct())
    queues = []
    for kind, guidelines in _GUIDELINES.items():
        if queue := corpus.queues.filter(kind=kind).exclude(state=Queue.State.CLOSED).first():
            top_up(queue)
        else:
            scales = SCALES if kind == Queue.Kind.RATE else ()
            queue = create_queue(
                corpus,
                free_name(corpus, kind),
                kind,
                schemes=[adopt(corpus, preset(name)) for name in scales],
                annotators=[*annotators, researcher],
                overlap=min(RATERS, len(annotators)) or 1,
                guidelines=guidelines,
            )
        queues.append(queue)
    return queues


@role_required(Role.RESEARCHER)
@require_POST
def review_queues(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=pk)
    try:
        editing, rating = make_review_queues(corpus, signed_in(request))
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"The dialogues are in the queues “{editing}” and “{rating}”.")
    return redirect("synthesis:results", project.slug, corpus.pk)
