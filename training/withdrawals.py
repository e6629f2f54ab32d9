"""Carries a worker's withdrawal to the copies of their words that this app keeps."""

import logging
import shutil

from agents.errors import InputError
from collection.learning.learners import order_rounds
from collection.models import Corpus, Learner, Round
from training.snapshots.shelf import honour_withdrawals
from training.soft.embedders import erase_embeddings
from training.trained.negotiator_files import erase_stages

logger = logging.getLogger(__name__)


def erase_copies(corpus: Corpus) -> None:
    erase_embeddings(corpus)
    erase_stages(corpus)
    # A gate knows words. Until the next round has made another, the wizard reads every turn.
    gated = Round.objects.filter(learner__study__corpus=corpus, gate__isnull=False)
    learners = list(Learner.objects.filter(rounds__in=gated).distinct())
    gated.update(gate=None)
    order_rounds(learners)
    for job in corpus.project.jobs.filter(kind="export", params__corpus_id=corpus.pk):
        shutil.rmtree(job.outputs, ignore_errors=True)
    for job in corpus.project.jobs.filter(
        kind__startswith="soft-labels", result__corpus_id=corpus.pk
    ):
        for table in job.outputs.glob("*-labels.csv"):
            table.unlink(missing_ok=True)
    for snapshot in corpus.snapshots.all():
        # A damaged snapshot can no longer be exported, and must not fail the worker's request.
        try:
            honour_withdrawals(snapshot)
        except (InputError, OSError) as error:
            logger.error("A withdrawal did not reach the snapshot %s: %s", snapshot.name, error)
