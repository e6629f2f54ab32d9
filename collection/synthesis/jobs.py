"""Synthesis as a job."""

from typing import Any

from django.urls import reverse

from collection.synthesis.making import synthesize
from collection.synthesis.orders import Order
from negolab.jobs import Run, job_kind


@job_kind("synthesize", title="Synthesize a corpus", queue="long")
def synthesize_corpus(run: Run) -> dict[str, Any]:
    report = synthesize(run.project, Order.from_json(run.params), run.progress)
    return report | {"url": reverse("corpora:corpus", args=[run.project.slug, report["corpus_id"]])}
