"""A snapshot, a model and two analyses of the demo's data."""

from typing import Any

from collection.demo import SYNTHESIZED
from collection.learning.learners import ROUND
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

SNAPSHOT = "simulated-balanced"
_RECIPE = Recipe(Selection(Filter(simulated=True)), validation=0, test=34, balance="over")
_MODEL = Order("svm", "simulated-reader", snapshot=SNAPSHOT)
_CURVES = curves.Order(Origin(SYNTHESIZED.corpus), scheme="strategy", folds=4, sizes=(5, 15, 25))


def seed(project: Project) -> None:
    """Only in a project that has never run a job, so that nobody's own work is added to."""
    played, planned = (
        project.corpora.filter(name=name).first() for name in ("job-biased", SYNTHESIZED.corpus)
    )
    if not played or not planned or project.jobs.exclude(kind=ROUND).exists():
        return
    if played.snapshots.exists() or played.dialogues.usable().exists():
        return
    freeze(played, SNAPSHOT, _RECIPE)
    scheme = planned.schemes.get(key="strategy")
    orders: list[tuple[str, dict[str, Any], str]] = [
        (job_name(_MODEL.kind), _MODEL.to_json(), _MODEL.title),
        (curves.KIND, _CURVES.to_json(), _CURVES.title),
        (doubts.KIND, doubts.params_of(scheme), doubts.title_of(scheme)),
    ]
    for kind, params, title in orders:
        draft(project, kind, params, None, title).save()
    # A worker would start a process for each, which takes longer than the work.
    for job in project.jobs.filter(state=Job.State.QUEUED).order_by("pk"):
        with folder_lock(job) as lock:
            if lock is not None and claim(job):
                perform(job)
