"""The kinds of model that can be trained."""

from dataclasses import dataclass

from negolab.jobs.kinds import Queue


@dataclass(frozen=True, slots=True)
class ModelKind:
    """`module` has `train(order, data, folder, manifest, run) -> Manifest`, and loads in the job.

    `options` are the optional fields of an order that this kind can use.
    """

    title: str
    module: str
    queue: Queue
    options: frozenset[str]


KINDS = {
    "svm": ModelKind("SVM", "training.trained.svm", "long", frozenset({"cost", "balance"})),
}


def job_name(kind: str) -> str:
    return f"train_{kind}"
