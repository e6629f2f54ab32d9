"""Synthesizing, previewing and measuring, as jobs."""

from typing import Any

from django.urls import reverse

from collection.synthesis.making import synthesize
from collection.synthesis.measures import measure
from collection.synthesis.orders import Order
from collection.synthesis.previews import preview
from negolab.jobs import Run, job_kind

SYNTHESIZE, PREVIEW, MEASURE = "synthesize", "synthesis-preview", "variety"


@job_kind(SYNTHESIZE, title="Synthesize a corpus", queue="long")
def synthesize_corpus(run: Run) -> dict[str, Any]:
    report = synthesize(run.project, Order.from_json(run.params), run.progress)
    return report | {"url": _results(run, report["corpus_id"])}


@job_kind(PREVIEW, title="Preview synthesized dialogues")
def preview_order(run: Run) -> dict[str, Any]:
    run.progress(0, "The language model is writing")
    page = reverse("synthesis:new", args=[run.project.slug])
    shown = preview(
        run.project,
        Order.from_json(run.params),
        lambda share, doing: run.progress(share, f"The language model is writing, {doing}"),
    )
    return shown | {"url": f"{page}?preview={run.job.pk}"}


@job_kind(MEASURE, title="Measure a corpus's variety")
def measure_corpus(run: Run) -> dict[str, Any]:
    # It may have been deleted while the job waited.
    if not (corpus := run.project.corpora.filter(pk=run.params["corpus"]).first()):
        return {}
    measure(corpus, run.progress)
    return {"url": _results(run, corpus.pk)}


def _results(run: Run, corpus_id: int) -> str:
    return reverse("synthesis:results", args=[run.project.slug, corpus_id])
