"""What came of a queue: edit rates, mean ratings, dropped dialogues, and the vote on pairs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from itertools import groupby
from statistics import fmean
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from annotation.comparisons import comparison_of, majority, side_names
from annotation.drops import DropRules, find_drops, kept_or_dropped, rules_of, set_rules
from annotation.edit_rates import edit_rates
from annotation.judgements import judgements
from annotation.models import Queue
from annotation.queues.slots import FIRST, SECOND, TIE
from annotation.queues.tabs import only_for, queue_view, render_tab
from collection.models import Corpus, Scheme
from collection.store.masking import Masker
from negolab.charts import bar_chart
from negolab.spreadsheets import csv_text

_MOST_ROWS = 40


def _download(queue: Queue, what: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{queue.name}-{what}.csv"'}
    return HttpResponse("\ufeff" + csv_text(rows), "text/csv; charset=utf-8", headers=headers)


@queue_view
@only_for(Queue.Kind.POST_EDIT)
def edits(request: HttpRequest, queue: Queue) -> HttpResponse:
    rates = edit_rates(queue)
    groups = {"writer": rates.by_writer, "intent": rates.by_intent, "editor": rates.by_editor}
    if "csv" in request.GET:
        rows = [
            (by, name, *asdict(t).values()) for by, g in groups.items() for name, t in g.items()
        ]
        return _download(queue, "edits", [("by", "name", *asdict(rates.overall)), *rows])
    parts = []
    for by, tallies in groups.items():
        top = sorted(tallies.items(), key=lambda row: -row[1].turns)[:_MOST_ROWS]
        series = {
            "turns edited": [tally.turn_rate for _, tally in top],
            "word edit rate": [tally.word_rate for _, tally in top],
        }
        chart = bar_chart(f"Edit rate by {by}", [name for name, _ in top], series, percent=True)
        parts.append({"by": by, "rows": top, "more": len(tallies) - len(top), "chart": chart})
    word_rate = f"{rates.overall.word_rate:.1%}"
    context = {"overall": rates.overall, "word_rate": word_rate, "parts": parts}
    return render_tab(request, queue, "queues/edits.html", context)


@queue_view
@only_for(Queue.Kind.RATE)
def ratings(request: HttpRequest, queue: Queue) -> HttpResponse:
    scales = []
    for scheme in queue.schemes:
        if values := [judgement.value for judgement in judgements(queue, scheme)]:
            counts = Counter(values)
            shares = [counts[float(name)] / len(values) for name in scheme.names]
            chart = bar_chart(scheme.title, scheme.names, {"ratings": shares}, percent=True)
            scales.append(
                {"scheme": scheme, "mean": fmean(values), "n": len(values), "chart": chart}
            )
    return render_tab(request, queue, "queues/ratings.html", {"scales": scales})


@queue_view
@only_for(Queue.Kind.COMPARE)
def result(request: HttpRequest, queue: Queue) -> HttpResponse:
    found, (first, second) = comparison_of(queue), side_names(queue)
    names = {FIRST: first, SECOND: second, TIE: "Tie"}
    if "csv" in request.GET:
        rows = [
            (one, other, *(votes[side] for side in names), majority(votes))
            for pk, one, other in queue.items.values_list("pk", "dialogue__key", "rival__key")
            if (votes := found.votes.get(pk))
        ]
        heading = ("first", "second", "votes_first", "votes_second", "votes_tie", "majority")
        return _download(queue, "pairs", [heading, *rows])
    shares = [(name, found.share(side)) for side, name in names.items()]
    series = {"pairs": [share.value for _, share in shares]}
    chart = bar_chart("The majority's choice", list(names.values()), series, percent=True)
    context = {"found": found, "shares": shares, "chart": chart, "first": first}
    return render_tab(request, queue, "queues/result.html", context)


class DropForm(forms.Form):
    fluency = forms.ChoiceField(label="Fluency scale", required=False)
    fluency_floor = forms.FloatField(label="Highest failing fluency")
    naturalness = forms.ChoiceField(label="Naturalness scale", required=False)
    naturalness_floor = forms.FloatField(label="Highest failing naturalness")
    both = forms.BooleanField(label="Only when one turn fails on both", required=False)
    flags = forms.ChoiceField(label="Flags for “claims to be human”", required=False)

    def __init__(self, data: QueryDict | None, *, corpus: Corpus, rules: DropRules) -> None:
        super().__init__(data, initial=asdict(rules))
        schemes = corpus.schemes.filter(unit=Scheme.Unit.TURN)
        for name in ("fluency", "naturalness", "flags"):
            kind = Scheme.Type.SET if name == "flags" else Scheme.Type.ORDINAL
            # The usual key is offered before its scheme exists, so that later ratings count.
            keys = dict.fromkeys([name, *schemes.filter(type=kind).values_list("key", flat=True)])
            field: Any = self.fields[name]
            field.choices = [*((key, key) for key in keys), ("", "Not used")]


@queue_view
@only_for(Queue.Kind.POST_EDIT, Queue.Kind.RATE)
def drops(request: HttpRequest, queue: Queue) -> HttpResponse:
    corpus = queue.corpus
    rules, applied = rules_of(corpus)
    form = DropForm(request.POST if request.method == "POST" else None, corpus=corpus, rules=rules)
    if form.is_valid():
        applied = {"apply": True, "lift": False}.get(request.POST.get("action", ""), applied)
        set_rules(corpus, DropRules(**form.cleaned_data), applied=applied)
        messages.success(
            request, "The rules are applied." if applied else "The rules are not applied."
        )
        return redirect(request.path)
    found = find_drops(corpus, rules)
    kept = corpus.dialogues.filter(kept_or_dropped())
    if "csv" in request.GET:
        keys = dict(kept.values_list("pk", "key"))
        mask = Masker.of(queue.project).text
        rows = [
            (keys[d.dialogue_id], d.turn + 1, mask(d.text), "; ".join(d.reasons)) for d in found
        ]
        return _download(queue, "drops", [("dialogue", "turn", "text", "reason"), *rows])
    dialogues = [(pk, list(turns)) for pk, turns in groupby(found, lambda drop: drop.dialogue_id)]
    page = Paginator(dialogues, 100).get_page(request.GET.get("page"))
    keys = dict(kept.filter(pk__in=[pk for pk, _ in page]).values_list("pk", "key"))
    context = {"form": form, "applied": applied, "page": page, "total": kept.count()}
    context["rows"] = [(pk, keys[pk], turns) for pk, turns in page]
    return render_tab(request, queue, "queues/drops.html", context, 400 if form.errors else 200)
