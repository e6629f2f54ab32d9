"""Browsing: the corpora of a project, one corpus, and one dialogue."""

import json
from collections.abc import AsyncIterator, Iterator
from typing import Any
from urllib.parse import urlencode

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from collection.corpora.comparison import Side, compared
from collection.corpora.figures import label_distributions, shape_charts
from collection.corpora.filter_form import FilterForm
from collection.corpora.listing import page_of
from collection.corpora.transcript import terms_in_words, transcript_of
from collection.formats.dialogue_file import dialogue_lines
from collection.models import Corpus, Dialogue, Turn
from collection.store.batches import batches
from collection.store.dialogues import load_dialogues
from collection.store.filters import Filter
from collection.store.masking import Masker
from collection.store.overview import (
    Overview,
    census_of,
    mean_length,
    overview_of,
    ready_overview,
    rough_overview,
)
from negolab.models import Project, Role
from negolab.projects.access import role_required


@role_required(Role.RESEARCHER)
def corpus_list(request: HttpRequest, project: Project) -> HttpResponse:
    rows = []
    for corpus in project.corpora.order_by("name").prefetch_related("schemes"):
        census = census_of(corpus)
        if census.small or census.simulated:
            spoken = Turn.objects.filter(dialogue__in=corpus.dialogues.usable()).exclude(text="")
            turns = spoken.count()
        else:
            turns = rough_overview(corpus, census).turns
        rows.append({"corpus": corpus, "census": census, "turns": turns})
    return render(request, "corpora/list.html", {"rows": rows})


@role_required(Role.RESEARCHER)
def corpus_page(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=pk)
    census = census_of(corpus)
    form = FilterForm(request.GET, corpus=corpus, census=census)
    unused = request.GET.get("show") == "unused"
    wanted = Filter() if unused else form.filter()
    position = {name: _number(request.GET.get(name, "")) for name in ("after", "before")}
    context = {
        "corpus": corpus,
        "census": census,
        "form": form,
        "wanted": wanted,
        "unused": unused,
        "query": urlencode(FilterForm.values_of(wanted)),
        "page": page_of(corpus, wanted, unused=unused, **position),
    }
    if not unused and (overview := ready_overview(corpus, wanted, census)):
        context |= _figures(corpus, wanted, overview)
    return render(request, "corpora/corpus.html", context)


@role_required(Role.RESEARCHER)
def corpus_figures(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    """The counts of a large corpus, which its page asks for rather than waits for."""
    corpus = get_object_or_404(project.corpora, pk=pk)
    wanted = FilterForm(request.GET, corpus=corpus).filter()
    context = _figures(corpus, wanted, overview_of(corpus, wanted))
    return render(request, "corpora/counted.html", context)


@role_required(Role.RESEARCHER)
def download(request: HttpRequest, project: Project, pk: int) -> StreamingHttpResponse:
    corpus = get_object_or_404(project.corpora, pk=pk)
    dialogues = FilterForm(request.GET, corpus=corpus).filter().dialogues(corpus)
    masked = Masker.of(project).dialogues(load_dialogues(dialogues))
    pieces = map("".join, batches(dialogue_lines(masked), 200))
    # Under ASGI, Django would gather a plain iterator in memory before sending any of it.
    content = _one_by_one(pieces) if isinstance(request, ASGIRequest) else pieces
    response = StreamingHttpResponse(content, content_type="application/jsonl; charset=utf-8")
    name = f"{slugify(corpus.name) or 'corpus'}.jsonl"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@role_required(Role.RESEARCHER)
def dialogue_page(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    dialogue, wanted = _dialogue_within_filter(request, project, pk)
    corpus = dialogue.corpus
    test = wanted.turn_test(corpus)
    marked = dialogue.turns.filter(test).values_list("number", flat=True) if test else []
    context = {
        "corpus": corpus,
        "dialogue": dialogue,
        "transcript": transcript_of(dialogue, frozenset(marked)),
        "wanted": wanted,
        "query": urlencode(FilterForm.values_of(wanted)),
        "terms": [(k, terms_in_words(v)) for k, v in (dialogue.outcome.get("terms") or {}).items()],
        "scores": terms_in_words(dialogue.outcome.get("scores") or {}),
        "workers": terms_in_words(dialogue.workers),
        "scenario": _readable(dialogue.scenario),
        "meta": _readable(dialogue.meta),
    }
    return render(request, "corpora/dialogue.html", context)


@role_required(Role.RESEARCHER)
def neighbour(request: HttpRequest, project: Project, pk: int, back: bool) -> HttpResponse:
    """Found on demand, so that opening a dialogue never waits for a search."""
    dialogue, wanted = _dialogue_within_filter(request, project, pk)
    found = wanted.nearest(dialogue.corpus, pk, 1, back=back)
    if not found:
        messages.info(request, f"This is the {'first' if back else 'last'} one.")
    address = reverse("corpora:dialogue", args=[project.slug, found[0] if found else pk])
    return redirect(f"{address}?{urlencode(FilterForm.values_of(wanted))}".rstrip("?"))


@role_required(Role.RESEARCHER)
def compare(request: HttpRequest, project: Project) -> HttpResponse:
    """Two corpora side by side, or two parts of one."""
    corpora = {corpus.pk: corpus for corpus in project.corpora.order_by("name")}
    if not corpora:
        return redirect("corpora:list", project.slug)
    sides: list[Side] = []
    for prefix in ("a", "b"):
        others = (pk for pk in corpora if not sides or pk != sides[0].corpus.pk)
        default = corpora[next(others, next(iter(corpora)))]
        corpus = corpora.get(_number(request.GET.get(prefix, "")), default)
        # A filter that was set for another corpus would only find nothing in this one.
        same = request.GET.get(f"{prefix}-for", str(corpus.pk)) == str(corpus.pk)
        census = census_of(corpus)
        form = FilterForm(request.GET if same else {}, corpus=corpus, census=census, prefix=prefix)
        count = overview_of if "count" in request.GET else ready_overview
        sides.append(Side(prefix, corpus, form, count(corpus, form.filter(), census)))
    context = {"corpora": corpora.values(), "sides": sides, "comparison": compared(sides)}
    return render(request, "corpora/compare.html", context)


def _dialogue_within_filter(
    request: HttpRequest, project: Project, pk: int
) -> tuple[Dialogue, Filter]:
    visible = Dialogue.objects.filter(corpus__project=project, corpus__hidden=False)
    dialogue = get_object_or_404(visible.select_related("corpus"), pk=pk)
    wanted = FilterForm(request.GET, corpus=dialogue.corpus).filter() if request.GET else Filter()
    return dialogue, wanted


def _figures(corpus: Corpus, wanted: Filter, overview: Overview) -> dict[str, Any]:
    turns_filtered = bool(wanted.turn_test(corpus))
    return {
        "overview": overview,
        "turns_filtered": turns_filtered,
        "mean_words": mean_length(overview.words_per_turn),
        "mean_turns": mean_length(overview.turns_per_dialogue),
        "distributions": label_distributions(list(corpus.schemes.order_by("pk")), overview),
        "charts": shape_charts({"Count": overview}, turns_filtered=turns_filtered),
    }


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else 0


def _readable(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) if value else ""


async def _one_by_one(pieces: Iterator[str]) -> AsyncIterator[str]:
    while piece := await sync_to_async(lambda: next(pieces, ""))():
        yield piece
