"""The kinds of model that can be trained."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agents.forecast import FORECASTER
from agents.policies.travel.transcript import NEGOTIATOR
from agents.understanding.manifest import ENCODER
from negolab.jobs.kinds import Queue

ENCODER_OPTIONS = (
    "context",
    "pairs",
    "batch",
    "learning_rate",
    "tokens",
    "frozen_layers",
    "blend",
    "processes",
)

NEGOTIATOR_OPTIONS = (
    "lora",
    "steps",
    "weights",
    "ablations",
    "sweep",
    "encoder",
    "nli",
    "nli_file",
    "scorer",
)


@dataclass(frozen=True, slots=True)
class ModelKind:
    """`module` has `train(order, data, folder, manifest, run) -> Manifest`, and loads in the job.

    `options` are the optional fields of an order that this kind can use. A kind that `negotiates`
    learns from whole dialogues, and the others from labelled turns.
    """

    title: str
    module: str
    queue: Queue
    options: frozenset[str]
    negotiates: bool = False

    def queue_for(self, params: Mapping[str, Any]) -> Queue:
        neural = "epochs" in self.options
        return "gpu" if neural and params.get("preset", "cpu") != "cpu" else self.queue


KINDS = {
    "svm": ModelKind("SVM", "training.trained.svm", "long", frozenset({"cost", "balance"})),
    ENCODER: ModelKind(
        "encoder",
        "training.trained.roberta",
        "long",
        frozenset({"base", "balance", "epochs", *ENCODER_OPTIONS}),
    ),
    "fasttext": ModelKind("fastText classifier", "training.trained.fasttext", "long", frozenset()),
    "gru": ModelKind(
        "GRU negotiator",
        "training.trained.gru",
        "long",
        frozenset({"epochs", "scenarios", "rollout_games"}),
        negotiates=True,
    ),
    "gru-rl": ModelKind(
        "self-play GRU negotiator",
        "training.trained.gru",
        "long",
        frozenset({"base", "epochs", "games", "scenarios", "rollout_games"}),
        negotiates=True,
    ),
    NEGOTIATOR: ModelKind(
        "travel negotiator",
        "training.trained.negotiator",
        "long",
        frozenset({"base", "epochs", "context", "learning_rate", *NEGOTIATOR_OPTIONS}),
        negotiates=True,
    ),
    FORECASTER: ModelKind("forecaster", "training.trained.forecaster", "long", frozenset()),
}


def job_name(kind: str) -> str:
    return f"train_{kind}"
