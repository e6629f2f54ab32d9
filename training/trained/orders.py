"""A request to train a model, checked before any work is queued."""

from dataclasses import asdict, dataclass
from typing import Any

from agents.errors import InputError
from agents.forecast import FORECASTER
from agents.games.domain import unknown_name
from agents.neural import missing_extra
from agents.neural.pretrained import check_base, missing_pipeline, missing_transformers
from agents.policies.travel.transcript import NEGOTIATOR
from agents.understanding.division.extras import FASTTEXT, SPACY, missing_fasttext
from agents.understanding.manifest import ENCODER
from agents.wording.llm import GROUP
from collection.models import Corpus, Scheme
from collection.store.corpora import corpus_named
from negolab.models import Project, TrainedModel
from training.forecast.extras import missing_extra as missing_scikit
from training.forecast.orders import MOST_SEED
from training.ml.trip.weights import read_weights
from training.origins import Origin
from training.snapshots.shelf import snapshot_named
from training.trained.kinds import KINDS
from training.trained.schemes import scheme_of, snapshot_scheme

PRESETS = ("cpu", "a100")
# A study names its understander, and this name means the built-in rules.
RULES = "rules"
MOST = {"epochs": 200, "games": 10_000_000, "rollout_games": 20_000, "steps": 10_000_000}
RANGES = {
    "context": (0, 20),
    "batch": (1, 1024),
    "learning_rate": (1e-7, 0.1),
    "tokens": (8, 8192),
    "frozen_layers": (0, 100),
    "blend": (0, 0.9),
    "processes": (1, 64),
    "lora": (0, 512),
}


@dataclass(frozen=True, slots=True)
class Order:
    kind: str
    name: str
    corpus: str | None = None
    snapshot: str | None = None
    scheme: str | None = None
    speaker: str | None = None
    seed: int = 0
    preset: str = "cpu"
    base: str | None = None
    cost: float | None = None
    balance: float | None = None
    epochs: int | None = None
    games: int | None = None
    rollout_games: int | None = None
    scenarios: str | None = None
    context: int | None = None
    pairs: bool | None = None
    batch: int | None = None
    learning_rate: float | None = None
    tokens: int | None = None
    frozen_layers: int | None = None
    blend: float | None = None
    processes: int | None = None
    lora: int | None = None
    steps: int | None = None
    weights: str | None = None
    ablations: bool | None = None
    sweep: bool | None = None
    encoder: str | None = None
    nli: str | None = None
    nli_file: str | None = None
    scorer: str | None = None

    @property
    def title(self) -> str:
        return f"Train {KINDS[self.kind].title} “{self.name}” on {self.corpus or self.snapshot}"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def check_order(project: Project, order: Order) -> None:
    if order.kind not in KINDS:
        raise InputError(unknown_name("kind of model", order.kind, KINDS))
    for option in sorted({option for kind in KINDS.values() for option in kind.options}):
        if getattr(order, option) is not None and option not in KINDS[order.kind].options:
            raise InputError(f"A model of the kind “{order.kind}” takes no “{option}”.")
    if order.cost is not None and not 0.001 <= order.cost <= 100:
        raise InputError("The cost must be from 0.001 to 100.")
    if order.balance is not None and not 0 <= order.balance <= 1:
        raise InputError("The balance must be from 0 to 1.")
    for option, most in MOST.items():
        if (number := getattr(order, option)) is not None and not 1 <= number <= most:
            raise InputError(f"The number of {option.replace('_', ' ')} must be 1 to {most:,}.")
    for option, (least, greatest) in RANGES.items():
        if (size := getattr(order, option)) is not None and not least <= size <= greatest:
            raise InputError(
                f"“{option.replace('_', ' ')}” must be from {least:g} to {greatest:g}."
            )
    check_name(project, order.name)
    if order.kind == FORECASTER:
        _check_forecaster(project, order)
        return
    if order.kind == NEGOTIATOR:
        _check_pipeline(project, order)
        return
    if order.kind == ENCODER:
        _check_encoder(order)
    if order.kind == FASTTEXT:
        _check_fasttext(project, order)
        return
    if order.snapshot is not None:
        if KINDS[order.kind].negotiates:
            raise InputError("A GRU negotiator makes its own splits, so train it on the corpus.")
        snapshot_scheme(snapshot_named(project, order.snapshot), order.scheme)
        return
    corpus = corpus_named(project, order.corpus or "")
    if KINDS[order.kind].negotiates:
        _check_negotiator(project, corpus, order)
    else:
        scheme_of(corpus, order.scheme)


def _check_encoder(order: Order) -> None:
    if missing := missing_transformers():
        raise InputError(missing)
    if order.pairs and order.context is not None:
        raise InputError("A pair is a turn and the message before it, so it takes no context.")
    if order.base is not None:
        check_base(order.base)


def _check_pipeline(project: Project, order: Order) -> None:
    if missing := missing_pipeline():
        raise InputError(missing)
    if order.scheme or order.speaker:
        raise InputError(
            "A travel negotiator learns the agent's words, and takes no scheme or speaker."
        )
    if order.context == 0:
        raise InputError("A negotiator needs a context of 1 or more: the message that it answers.")
    if order.nli and order.nli_file:
        raise InputError("Give an NLI model or a file to learn NLI from, not both.")
    if not 0 <= order.seed <= MOST_SEED:
        raise InputError(f"The seed must be 0 to {MOST_SEED:,}.")
    read_weights(order.weights)
    for name in filter(None, (order.base, order.encoder, order.nli, order.scorer)):
        check_base(name)
    corpus = Origin(order.corpus, order.snapshot).corpus_in(project)
    if not corpus.dialogues.filter(game="travel").exists():
        raise InputError(f"“{corpus.name}” has no dialogue of the travel game to learn from.")


def _check_fasttext(project: Project, order: Order) -> None:
    """It needs no labels, since the rules can give them."""
    if missing := missing_fasttext():
        raise InputError(missing)
    if order.scheme not in (None, Scheme.ACTS):
        raise InputError(f"fastText learns speech acts, and not “{order.scheme}”. Train an SVM.")
    if order.snapshot is not None:
        snapshot_named(project, order.snapshot)
    elif not corpus_named(project, order.corpus or "").dialogues.filter(game="division").exists():
        raise InputError(f"“{order.corpus}” has no dialogue of the division game to learn from.")


def _check_forecaster(project: Project, order: Order) -> None:
    if missing := missing_scikit():
        raise InputError(missing)
    if order.scheme or order.speaker:
        raise InputError("A forecaster learns from outcomes, and takes no scheme or speaker.")
    if not 0 <= order.seed <= MOST_SEED:
        raise InputError(f"The seed must be 0 to {MOST_SEED:,}.")
    Origin(order.corpus, order.snapshot).corpus_in(project)


def _check_negotiator(project: Project, corpus: Corpus, order: Order) -> None:
    if missing := missing_extra():
        raise InputError(missing)
    if order.scheme or order.speaker:
        raise InputError("A negotiator learns both sides' words, and takes no scheme or speaker.")
    if not corpus.dialogues.filter(game="division").exists():
        raise InputError(f"“{corpus.name}” has no dialogue of the division game to learn from.")
    if order.base:
        base_of(project, order)
        if order.epochs:
            raise InputError("A base has had its supervised learning, so it takes no epochs.")


def base_of(project: Project, order: Order) -> TrainedModel:
    """The supervised model that self-play starts from."""
    models = {model.name: model for model in project.trained_models.filter(kind="gru")}
    if order.base not in models:
        raise InputError(unknown_name("supervised GRU negotiator", str(order.base), models))
    return models[order.base]


def check_name(project: Project, name: str) -> None:
    if not 0 < len(name) <= 100 or name != name.strip() or not name.isprintable():
        raise InputError("A model's name is 1 to 100 characters on one line, with no outer spaces.")
    if name.lower() in (RULES, SPACY):
        raise InputError(f"“{name.lower()}” is the name of the built-in rules. Choose another.")
    if name.lower() == GROUP:
        raise InputError(f"“{GROUP}” names the operator's language model. Choose another.")
    if TrainedModel.objects.filter(project=project, name=name).exists():
        raise InputError(f"There is already a model named “{name}”. Choose a new name.")
