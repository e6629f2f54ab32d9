"""A snapshot, a model and two analyses of the demo's data."""

from typing import Any

from collection.demo import STUDIES, SYNTHESIZED, synthesized
from collection.learning.learners import ROUND
from collection.models import Corpus, Dialogue
from collection.store.filters import Filter
from negolab.jobs.attempts import claim, folder_lock
from negolab.jobs.queue import draft
from negolab.jobs.work import perform
from negolab.models import Job, Project
from training.curves import orders as curves
from training.doubts import finding as doubts
from training.exports.selection import Selection
from training.origins import Origin
from training.snapshots.freezing import freeze
from training.snapshots.recipe import Recipe
from training.trained.kinds import job_name
from training.trained.orders import Order

_STUDY = "job-biased"
SNAPSHOT = "simulated-balanced"
_RECIPE = Recipe(Selection(Filter(simulated=True)), validation=0, test=34, balance="over")
_MODEL = Order("svm", "simulated-reader", snapshot=SNAPSHOT)
_CURVES = curves.Order(Origin(SYNTHESIZED.corpus), scheme="strategy", folds=4, sizes=(5, 15, 25))


def seed(project: Project) -> None:
    """Only on the demo's own data, and only what has not been ordered before."""
    orders: list[tuple[str, dict[str, Any], str]] = []
    if played := _piloted(project):
        if not project.snapshots.filter(name=SNAPSHOT).exists():
            freeze(played, SNAPSHOT, _RECIPE)
        orders.append((job_name(_MODEL.kind), _MODEL.to_json(), _MODEL.title))
    if planned := synthesized(project):
        scheme = planned.schemes.get(key="strategy")
        orders.append((curves.KIND, _CURVES.to_json(), _CURVES.title))
        orders.append((doubts.KIND, doubts.params_of(scheme), doubts.title_of(scheme)))
    jobs = [*project.jobs.filter(kind=ROUND, state=Job.State.QUEUED)] if played else []
    for kind, params, title in orders:
        if not project.jobs.filter(kind=kind).exists():
            jobs.append(draft(project, kind, params, None, title))
            jobs[-1].save()
    # A worker would start a process for each, which takes longer than the work.
    for job in jobs:
        with folder_lock(job) as lock:
            if lock is not None and claim(job):
                perform(job)


def _piloted(project: Project) -> Corpus | None:
    """The biased study's corpus, while it holds the demo's pilot alone."""
    corpus = project.corpora.filter(name=_STUDY).first()
    rows = Dialogue.objects.filter(corpus__project=project, corpus__name=_STUDY)
    return corpus if rows.count() == STUDIES[_STUDY] and not rows.usable().exists() else None
