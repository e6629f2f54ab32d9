"""The page that starts persona extraction, and lists what each run found."""

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from agents import persona
from agents.errors import InputError
from collection.models import Dialogue
from negolab.jobs.queue import submit
from negolab.models import Job, Project, Role
from negolab.projects.access import role_required, signed_in
from training.personas.extracting import KIND, check_corpus, missing, title_of

_RUNS_SHOWN = 20


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def personas(request: HttpRequest, project: Project) -> HttpResponse:
    travel = Dialogue.objects.filter(corpus=OuterRef("pk"), game="travel")
    corpora = list(project.corpora.filter(Exists(travel)).order_by("name"))
    if request.method == "POST":
        corpus = next((c for c in corpora if str(c.pk) == request.POST.get("corpus")), None)
        try:
            if corpus is None:
                raise InputError("Choose a corpus with travel dialogues.")
            check_corpus(corpus)
            params = {"corpus_id": corpus.pk}
            active = (Job.State.QUEUED, Job.State.RUNNING)
            if not project.jobs.filter(kind=KIND, params=params, state__in=active).exists():
                submit(project, KIND, params, signed_in(request), title=title_of(corpus))
        except InputError as error:
            messages.error(request, str(error))
        return redirect("personas", project.slug)
    context = {
        "corpora": corpora,
        "missing": missing(),
        "absa": bool(persona.absa_model()),
        "jobs": list(project.jobs.filter(kind=KIND).order_by("-pk")[:_RUNS_SHOWN]),
        "queues": set(project.queues.values_list("name", flat=True)),
    }
    return render(request, "personas/page.html", context)
