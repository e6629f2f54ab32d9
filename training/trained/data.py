"""The dialogues that an order trains and tests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from agents.dialogue import Dialogue
from collection.store.corpora import corpus_named
from collection.store.dialogues import load_dialogues
from negolab.models import Project
from training.ml.examples import Selection, fingerprint, selection_for, split
from training.trained.orders import Order, scheme_of


@dataclass(frozen=True, slots=True)
class Data:
    """`train` is everything but the test split. `weights` are by dialogue ID."""

    train: Sequence[Dialogue]
    test: Sequence[Dialogue]
    selection: Selection
    sha256: str
    weights: Mapping[str, float] = field(default_factory=dict)


def data_for(project: Project, order: Order) -> Data:
    corpus = corpus_named(project, order.corpus or "")
    scheme = scheme_of(corpus, order.scheme).key
    rows = corpus.dialogues.usable()
    if not rows.exists():
        rows = corpus.dialogues.usable(simulated=True)
    dialogues = list(load_dialogues(rows))
    selection = selection_for(dialogues, scheme, order.speaker)
    labelled = selection.among(dialogues)
    return Data(*split(labelled, order.seed), selection, fingerprint(labelled, scheme))
