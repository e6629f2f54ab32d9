"""The project's snapshots: the list, the form that makes one, and each one's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collection.corpora.filter_form import FilterForm
from collection.studies.prose import rendered
from negolab.jobs.queue import submit
from negolab.models import Job, Project, Role
from negolab.projects.access import role_required, signed_in
from training.exports.card import card_text, withdrawal_notice
from training.exports.forms import FormatForm
from training.exports.views import start_export
from training.snapshots.figures import balance_charts, split_charts
from training.snapshots.forms import SnapshotForm
from training.snapshots.shelf import delete_snapshot, sizes_of
from training.trained.schemes import learnable_in


@require_safe
@role_required(Role.RESEARCHER)
def snapshot_list(request: HttpRequest, project: Project) -> HttpResponse:
    active = (Job.State.QUEUED, Job.State.RUNNING)
    context = {
        "snapshots": project.snapshots.select_related("corpus").order_by("-created_at"),
        "jobs": project.jobs.filter(kind="snapshot", state__in=active).order_by("pk"),
        "corpora": project.corpora.order_by("name"),
    }
    return render(request, "snapshots/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def new(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=pk)
    posted = request.POST if request.method == "POST" else None
    filters = FilterForm(posted or request.GET, corpus=corpus)
    form = SnapshotForm(posted, corpus=corpus)
    if form.is_valid() and filters.is_valid():
        name, recipe = form.cleaned_data["name"], form.recipe(filters.filter())
        params = {"corpus_id": corpus.pk, "name": name, "recipe": recipe.to_json()}
        title = f"Make the snapshot “{name}” of {corpus.name}"
        return redirect(submit(project, "snapshot", params, signed_in(request), title=title))
    context = {"corpus": corpus, "form": form, "filters": filters}
    return render(request, "snapshots/new.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def snapshot_page(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    snapshot = get_object_or_404(project.snapshots, pk=pk)
    form = FormatForm(request.POST if request.method == "POST" else None)
    form.facts = snapshot.facts
    form.offer_turn_schemes(snapshot.facts["schemes"])
    if form.is_valid():
        source = {"corpus_id": snapshot.corpus_id, "snapshot_id": snapshot.pk}
        return start_export(request, project, snapshot.name, source, form)
    card = card_text(snapshot.facts, snapshot.counts).partition("\n")[2]
    hashes = [snapshot.sha256, snapshot.facts.get("first_sha256", snapshot.sha256)]
    context = {
        "snapshot": snapshot,
        "form": form,
        "sizes": sizes_of(snapshot),
        "turns": sum(snapshot.counts.get("turns", {}).values()),
        "withdrawal": withdrawal_notice(snapshot.facts),
        "balance_charts": balance_charts(snapshot),
        "split_charts": split_charts(snapshot),
        "card": rendered(card.replace("\n##", "\n###")),
        "learnable": learnable_in(snapshot),
        "models": project.trained_models.filter(
            manifest__trained_on__snapshot=snapshot.name, manifest__snapshot__in=hashes
        ),
    }
    return render(request, "snapshots/snapshot.html", context)


@require_POST
@role_required(Role.RESEARCHER)
def delete(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    snapshot = get_object_or_404(project.snapshots, pk=pk)
    delete_snapshot(snapshot)
    messages.success(request, f"Deleted the snapshot “{snapshot.name}”.")
    return redirect("snapshots:list", project.slug)
