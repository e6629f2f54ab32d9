"""The list of queues, and the pages on which a researcher makes, follows and changes one."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from agents.errors import InputError
from annotation.models import Action, Annotator, Queue
from annotation.queues import checks, leases, lifecycle
from annotation.queues.exchange import standing_of
from annotation.queues.forms import QueueForm, SettingsForm
from annotation.queues.lifecycle import free_name
from annotation.queues.progress import annotators_of, record_of, totals_of
from annotation.queues.selection import Selection
from annotation.queues.tabs import MARKABLE, queue_view, render_tab
from collection.corpora.filter_form import FilterForm
from negolab.models import Project, Role
from negolab.projects.access import granted, role_required, signed_in

Kind = Queue.Kind
KINDS = {
    Kind.LABEL: "Acts, one label, several labels or spans, given blind.",
    Kind.POST_EDIT: "Correct the text in place, and flag claims to be human.",
    Kind.RATE: "Scales for each turn or for the whole dialogue.",
    Kind.VERIFY: "Confirm or correct what a wizard, a rule or a model proposed.",
    Kind.COMPARE: "Blind pairs: a Turing test, or one system against another.",
    Kind.ADJUDICATE: "Rule on the turns where annotators disagree.",
}


@role_required(Role.ANNOTATOR)
def queue_list(request: HttpRequest, project: Project) -> HttpResponse:
    queues = project.queues.filter(corpus__hidden=False).order_by("-pk")
    places = Annotator.objects.filter(queue__in=queues, user=request.user.pk).order_by("-queue")
    places = places.exclude(queue__state=Queue.State.CLOSED).select_related("queue")
    context: dict[str, Any] = {"mine": [(place.queue, standing_of(place)) for place in places]}
    if (access := granted(request)) and Role.RESEARCHER in access.roles:
        rows = [(queue, totals_of(queue)) for queue in queues.select_related("corpus")]
        context |= {"researcher": True, "queues": rows}
    return render(request, "queues/list.html", context)


@role_required(Role.RESEARCHER)
def new_queue(request: HttpRequest, project: Project) -> HttpResponse:
    """Asks for `kind` and `corpus` first. Other parts of the query fill in the form."""
    corpora = {str(corpus.pk): corpus for corpus in project.corpora.order_by("name")}
    query = request.GET
    corpus, kind = corpora.get(query.get("corpus", "")), query.get("kind", "")
    if corpus is None or kind not in KINDS:
        kinds = [(one, one.label, words) for one, words in KINDS.items()]
        context = {"corpora": corpora.values(), "kinds": kinds, "corpus": corpus}
        return render(request, "queues/choose.html", context)
    rival = corpora.get(query.get("rival", ""), corpus)
    initial = {
        **query.dict(),
        "name": free_name(corpus, kind),
        "schemes": query.getlist("schemes"),
        "speakers": query.getlist("speakers"),
        "filter": FilterForm.values_of(FilterForm(query, corpus=corpus).filter()),
    }
    data = request.POST if request.method == "POST" else None
    form = QueueForm(data, corpus=corpus, kind=kind, rival=rival, initial=initial)
    if form.is_valid():
        try:
            queue, notes = form.save()
        except InputError as error:
            form.add_error(None, str(error))
        else:
            for note in notes:
                messages.warning(request, note)
            return redirect(queue)
    page = {"form": form, "corpus": corpus, "kind": Kind(kind), "words": KINDS[Kind(kind)]}
    return render(request, "queues/new.html", page, status=400 if form.errors else 200)


@queue_view
def home(request: HttpRequest, queue: Queue) -> HttpResponse:
    return redirect(queue)


@queue_view
def progress(request: HttpRequest, queue: Queue) -> HttpResponse:
    records = [record_of(annotator) for annotator in annotators_of(queue)]
    selection = Selection.from_json(queue.selection)
    context = {
        "totals": totals_of(queue),
        "records": records,
        "selection": selection,
        "markable": queue.kind in MARKABLE,
        "short": sum(record.assigned for record in records) < queue.overlap,
    }
    return render_tab(request, queue, "queues/progress.html", context)


@queue_view
def person(request: HttpRequest, queue: Queue, user: int) -> HttpResponse:
    annotator = next((one for one in annotators_of(queue) if one.user_id == user), None)
    if annotator is None:
        raise Http404
    if request.method == "POST" and annotator.pk:
        match request.POST.get("action"):
            case "admit":
                checks.admit(annotator)
            case "repeat":
                checks.repeat_practice(annotator)
            case "release":
                count = leases.release(annotator, started_too=True)
                messages.success(request, f"Dialogues given back: {count}.")
        return redirect(request.path)
    theirs = leases.leases_of(annotator).select_related("item__dialogue").order_by("-number")
    page = Paginator(theirs, 100).get_page(request.GET.get("page"))
    context = {"record": record_of(annotator), "page": page, "now": timezone.now()}
    return render_tab(request, queue, "queues/person.html", context)


@queue_view
def comments(request: HttpRequest, queue: Queue) -> HttpResponse:
    found = Action.objects.filter(lease__queue=queue, kind=Action.Kind.COMMENT, current=True)
    found = found.select_related("turn", "lease__user", "lease__item__dialogue").order_by("-pk")
    page = Paginator(found, 100).get_page(request.GET.get("page"))
    return render_tab(request, queue, "queues/comments.html", {"page": page})


@queue_view
def settings(request: HttpRequest, queue: Queue) -> HttpResponse:
    initial = {name: getattr(queue, name) for name in ("overlap", "guidelines", "lease_minutes")}
    initial["annotators"] = list(queue.annotators.values_list("user", flat=True))
    data = request.POST if request.method == "POST" else None
    form = SettingsForm(data, corpus=queue.corpus, kind=queue.kind, initial=initial)
    if form.is_valid():
        lifecycle.revise(queue, **form.cleaned_data)
        messages.success(request, "Saved. Annotators see new guidelines when they reload.")
        return redirect(queue)
    context = {"form": form, "untouched": lifecycle.is_untouched(queue)}
    return render_tab(request, queue, "queues/settings.html", context, 400 if form.errors else 200)


@queue_view
@require_POST
def switch(request: HttpRequest, queue: Queue) -> HttpResponse:
    action = request.POST.get("action", "")
    if action in Queue.State.values:
        lifecycle.set_state(queue, Queue.State(action))
    elif action == "join":
        lifecycle.join(queue, signed_in(request))
        return redirect("queues:work", queue.project.slug, queue.name)
    elif action == "top-up":
        added = lifecycle.top_up(queue)
        messages.success(request, f"Added: {added}." if added else "There is nothing new to add.")
    elif action == "delete":
        try:
            lifecycle.delete(queue)
        except InputError as error:
            messages.error(request, str(error))
        else:
            return redirect("queues:list", queue.project.slug)
    return redirect(queue)
