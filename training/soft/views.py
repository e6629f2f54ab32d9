"""The list of soft-labelling runs, the form that starts one, and each run's page."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from agents.dialogue import Turn
from agents.understanding.soft.prompts import Prompt, Variant
from collection.models import Source
from negolab.charts import bar_chart, interval_chart
from negolab.jobs.queue import submit
from negolab.models import Job, Project, Role
from negolab.projects.access import role_required, signed_in
from training.origins import origins_in
from training.soft.embedders import missing_for, offered
from training.soft.forms import CONTEXTS, INSTRUCTIONS, LABEL_TEXTS, SoftForm
from training.soft.orders import GPU_KIND, KIND, LABEL, Order

_KINDS = (KIND, GPU_KIND)
_HITS = {"hit_at_1": "HIT@1", "hit_at_3": "HIT@3"}


@require_safe
@role_required(Role.RESEARCHER)
def run_list(request: HttpRequest, project: Project) -> HttpResponse:
    jobs = project.jobs.filter(kind__in=_KINDS).defer("params").order_by("-pk")
    page = Paginator(jobs, 50).get_page(request.GET.get("page"))
    return render(request, "soft/list.html", {"page": page, "origins": origins_in(project)})


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.RESEARCHER)
def new_run(request: HttpRequest, project: Project) -> HttpResponse:
    """`origin` names the dialogues. `like` is a run to copy, which the rest of the query amends."""
    origins, like = origins_in(project), request.GET.get("like", "")
    jobs = project.jobs.filter(kind__in=_KINDS)
    earlier = jobs.filter(pk=like).first() if like.isdecimal() and len(like) < 18 else None
    origin = (
        Order(**earlier.params).origin if earlier else origins.get(request.GET.get("origin", ""))
    )
    if origin is None or origin not in origins.values():
        return redirect("soft:list", project.slug)
    initial = {k: v for k, v in earlier.params.items() if v is not None} if earlier else {}
    initial |= {"title": earlier and earlier.result.get("scheme")} | request.GET.dict()
    data = request.POST if request.method == "POST" else None
    form = SoftForm(project, origin, data, initial=initial)
    if form.is_valid():
        order = form.order()
        job = submit(project, order.kind, order.to_json(), signed_in(request), title=order.title)
        return redirect("soft:run", project.slug, job.pk)
    context = {"form": form, "origin": origin, "missing": missing_for(offered()[0])}
    return render(request, "soft/new.html", context, status=400 if form.errors else 200)


@require_safe
@role_required(Role.RESEARCHER)
def run_page(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, kind__in=_KINDS, pk=pk)
    again = f"{reverse('soft:new', args=[project.slug])}?like={job.pk}"
    context: dict[str, Any] = {"job": job, "again": again}
    if job.state == Job.State.DONE:
        result = job.result
        context |= {"result": result, "files": sorted(p.name for p in job.outputs.glob("*"))}
        context |= _in_corpus(project, job)
        if "variants" in result:
            context |= _comparison(result["variants"], again)
        elif "tags" in result:
            names, counts = zip(*((t["name"], t["support"]) for t in result["tags"]), strict=True)
            context["tags"] = bar_chart("Turns with each tag", names, {"Turns": counts})
        else:
            context |= _labelling(result)
    return render(request, "soft/run.html", context)


def _in_corpus(project: Project, job: Job) -> dict[str, Any]:
    """Links to what the run stored."""
    corpus = project.corpora.filter(pk=job.result["corpus_id"]).first()
    if corpus is None or job.params["snapshot"] is not None or "variants" in job.result:
        return {}
    links: dict[str, Any] = {
        "first": corpus.dialogues.usable(simulated=True).order_by("pk").first()
    }
    if (suggestions := job.result.get("suggestions")) and suggestions["turns"]:
        query = {"corpus": corpus.pk, "kind": "verify", "proposer": Source.MODEL}
        query |= {"schemes": f"corpus:{suggestions['scheme']}", "least_confident": "on"}
        if not corpus.dialogues.usable().exists():
            query["simulated"] = "on"
        links["queue"] = f"{reverse('queues:new', args=[project.slug])}?{urlencode(query)}"
    return links


def _labelling(result: dict[str, Any]) -> dict[str, Any]:
    prompt = Prompt.from_json(result["prompt"])
    context: dict[str, Any] = {
        "variant": _in_words(Variant(**result["variant"])),
        "texts": list(zip(prompt.names, prompt.texts, strict=True)),
        "input": prompt.inputs([Turn("", "THE PRECEDING TURN"), Turn("", "THE TURN")])[-1],
    }
    if hits := result["hits"]:
        parts = {"Soft labels": "value", "Majority": "majority", "Chance": "chance"}
        overall = {name: [hits[key][part] for key in _HITS] for name, part in parts.items()}
        ranks = {"Ranked first": "first", "In the top three": "top_3"}
        by_label = {name: [row[key] for row in hits["labels"]] for name, key in ranks.items()}
        names = [f"{row['name']} ({row['support']:,})" for row in hits["labels"]]
        context |= {
            "figures": [(title, hits[key]) for key, title in _HITS.items()],
            "overall": bar_chart("HIT@1 and HIT@3", list(_HITS.values()), overall),
            "by_label": bar_chart("Hits by label", names, by_label, percent=True),
        }
    return context


def _comparison(results: list[dict[str, Any]], again: str) -> dict[str, Any]:
    variants = [Variant(**result["variant"]) for result in results]
    best = {key: max(result[key]["value"] for result in results) for key in _HITS}
    charts = []
    for key, title in _HITS.items():
        rows = [
            (str(variant), result[key]["value"], result[key]["low"], result[key]["high"])
            for variant, result in zip(variants, results, strict=True)
        ]
        baselines = results[0][key]
        chart = interval_chart(f"{title} of each variant", rows, target=baselines["majority"])
        charts.append((title, baselines, chart))
    table = [
        {
            "words": _in_words(variant),
            "cells": [(result[key]["value"], result[key]["value"] == best[key]) for key in _HITS],
            "url": f"{again}&{urlencode({'task': LABEL, **result['variant']})}",
        }
        for variant, result in zip(variants, results, strict=True)
    ]
    return {"charts": charts, "table": table}


def _in_words(variant: Variant) -> tuple[str, str, str]:
    return (
        LABEL_TEXTS[variant.labels],
        INSTRUCTIONS[variant.instruction],
        CONTEXTS[variant.preceding],
    )
