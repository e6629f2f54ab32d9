"""A study's own reasons to close: its label quotas and its budget."""

from collections import Counter

from django.db import transaction

from collection.dashboard.cohorts import Cohort
from collection.dashboard.intents import tally_intents
from collection.models import Listing, Study
from collection.recruiters.jobs import PAUSE
from collection.studies.budget import largest_table, most_pay, spent_on
from collection.studies.design import design_of
from negolab.jobs.queue import submit


def labels_of(study: Study) -> Counter[str]:
    return sum(tally_intents(Cohort(study)).by_condition.values(), Counter[str]())


def reason_to_stop(study: Study) -> str:
    """Empty while the launched version has none."""
    if (version := study.current) is None:
        return ""
    design = design_of(version)
    budget, quotas = design.stop.budget, design.stop.labels
    if budget is not None and spent_on(study) + largest_table(design) * most_pay(design) > budget:
        whom = "worker" if largest_table(design) == 1 else "pair"
        return f"The budget of {budget} {design.pay.currency} cannot pay another {whom}."
    if quotas and (counts := labels_of(study)) and all(counts[q.name] >= q.count for q in quotas):
        return "Every label has reached its quota."
    return ""


def close_if_due(study: Study) -> None:
    """Nobody may be watching, so Prolific is also told to stop sending people."""
    if not (reason := reason_to_stop(study)):
        return
    running = Study.objects.filter(pk=study.pk, state=Study.State.RUNNING)
    with transaction.atomic():
        closed = running.update(state=Study.State.CLOSED, closed_because=reason)
        if closed and Listing.objects.filter(study=study).exists():
            submit(study.project, PAUSE, {"study": study.pk})
