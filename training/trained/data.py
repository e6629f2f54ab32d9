"""The dialogues that an order trains and tests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.forecast import BREAKDOWN, FORECASTER
from agents.policies.travel.transcript import NEGOTIATOR
from agents.understanding.division.extras import FASTTEXT
from agents.understanding.manifest import ACTS, NEGOTIATION
from collection.models import Source
from collection.store.corpora import corpus_named
from collection.store.dialogues import load_dialogues
from negolab.models import Project
from training.exports.dataset import TEST, VALIDATION, Dataset
from training.ml.examples import Selection, fingerprint, selection_for, split
from training.ml.forecast import outcomes
from training.ml.gru import examples as division
from training.ml.speech_acts import with_speech_acts
from training.ml.trip import exchanges as travel
from training.models import Snapshot
from training.origins import Origin
from training.snapshots.shelf import snapshot_dataset, snapshot_named
from training.trained.kinds import KINDS
from training.trained.orders import Order, base_of
from training.trained.schemes import scheme_of, snapshot_scheme


@dataclass(frozen=True, slots=True)
class Data:
    """`train` is everything but the test split. `weights` are by dialogue ID.

    `validation` has the IDs of those in `train` that a snapshot set aside for validation.
    """

    train: Sequence[Dialogue]
    test: Sequence[Dialogue]
    selection: Selection
    sha256: str
    weights: Mapping[str, float] = field(default_factory=dict)
    validation: frozenset[str] = frozenset()
    left_out: int = 0

    @property
    def caveat(self) -> str:
        note = f"It leaves out {self.left_out:,} simulated dialogues, since there are real ones."
        return f"{self.selection.caveat} {note if self.left_out else ''}".strip()


def data_for(project: Project, order: Order) -> Data:
    if order.kind == FORECASTER:
        return _outcomes(project, order)
    if order.kind == NEGOTIATOR:
        return _travels(project, order)
    if order.snapshot is not None:
        return _from_snapshot(snapshot_named(project, order.snapshot), order)
    corpus = corpus_named(project, order.corpus or "")
    rows = corpus.dialogues.usable()
    if not rows.exists():
        rows = corpus.dialogues.usable(simulated=True)
    dialogues = list(load_dialogues(rows))
    if KINDS[order.kind].negotiates:
        return _negotiations(project, order, dialogues)
    if order.kind == FASTTEXT:
        dialogues, scheme = with_speech_acts(dialogues, order.speaker), ACTS
    else:
        scheme = scheme_of(corpus, order.scheme).key
    selection = selection_for(dialogues, scheme, order.speaker)
    labelled = selection.among(dialogues)
    return Data(*split(labelled, order.seed), selection, fingerprint(labelled, scheme))


def validation_split(data: Data, seed: int) -> tuple[Sequence[Dialogue], Sequence[Dialogue]]:
    if len(data.train) < 2:
        raise InputError(
            "This model needs at least three labelled dialogues: "
            "one to learn from, one to validate on and one to test on."
        )
    learn = [dialogue for dialogue in data.train if dialogue.id not in data.validation]
    if learn and data.validation:
        return learn, [dialogue for dialogue in data.train if dialogue.id in data.validation]
    return split(data.train, seed)


def _travels(project: Project, order: Order) -> Data:
    if order.snapshot is not None:
        data = _from_snapshot(snapshot_named(project, order.snapshot), order)
    else:
        dialogues = list(filter(travel.is_learnable, Origin(order.corpus).dialogues_in(project)))
        selection = selection_for(dialogues, travel.STRATEGY, None)
        data = Data(*_by_scenario(dialogues, order.seed), selection, travel.fingerprint(dialogues))
    return replace(data, selection=replace(data.selection, scheme=NEGOTIATION))


def _by_scenario(dialogues: Sequence[Dialogue], seed: int) -> tuple[list[Dialogue], list[Dialogue]]:
    """Two writers may have put the same plan into words, and the test must not hold its twin."""
    train, test = split(dialogues, seed)
    twins = [d for d in train if d.scenario and any(d.scenario == t.scenario for t in test)]
    if len(train) - len(twins) < 2:
        return train, test
    moved = {d.id for d in twins}
    return [d for d in train if d.id not in moved], [*test, *twins]


def _negotiations(project: Project, order: Order, dialogues: Sequence[Dialogue]) -> Data:
    # Self-play keeps its base's splits, or it would learn from what the base was tested on.
    seed = base_of(project, order).manifest["seed"] if order.base else order.seed
    learnable = list(filter(division.is_learnable, dialogues))
    splits = division.split_by_scenario(learnable, seed)
    train = [*splits.train, *splits.validation]
    return Data(train, splits.test, Selection(NEGOTIATION), division.fingerprint(learnable))


def _outcomes(project: Project, order: Order) -> Data:
    """A snapshot's balancing is not used: it would shift every risk."""
    if order.snapshot is None:
        dialogues = outcomes.decided(Origin(order.corpus).dialogues_in(project))
        parts = outcomes.held_out(dialogues, order.seed) if dialogues else ([], [])
        return Data(*parts, Selection(BREAKDOWN), outcomes.fingerprint(dialogues))
    snapshot = snapshot_named(project, order.snapshot)
    dataset = snapshot_dataset(snapshot)
    dialogues = outcomes.decided(dataset.dialogues())
    test = [dialogue for dialogue in dialogues if dataset.split_of(dialogue) == TEST]
    train = [dialogue for dialogue in dialogues if dataset.split_of(dialogue) != TEST]
    return Data(train, test, Selection(BREAKDOWN), snapshot.sha256)


def _from_snapshot(snapshot: Snapshot, order: Order) -> Data:
    dataset = snapshot_dataset(snapshot)
    dialogues = list(dataset.dialogues())
    if order.kind == FASTTEXT:
        dialogues, scheme = with_speech_acts(dialogues, order.speaker), ACTS
    elif order.kind == NEGOTIATOR:
        dialogues, scheme = list(filter(travel.is_learnable, dialogues)), travel.STRATEGY
    else:
        scheme = snapshot_scheme(snapshot, order.scheme)
    selection = selection_for(dialogues, scheme, order.speaker)
    labelled = dialogues if order.kind == NEGOTIATOR else selection.among(dialogues)
    test = [dialogue for dialogue in labelled if dataset.split_of(dialogue) == TEST]
    train = [_weighed(dataset, d) for d in labelled if dataset.split_of(d) != TEST]
    if not train or not test:
        raise InputError(
            f"The {'test' if train else 'training'} split of “{snapshot.name}” has no turn "
            f"labelled under “{selection.scheme}”. Make a snapshot of the labelled dialogues, "
            f"with a test split (--label {selection.scheme})."
        )
    weights = {d.id: dataset.copies(d) * dataset.weight(d) for d in train}
    validation = frozenset(d.id for d in train if dataset.split_of(d) == VALIDATION)
    simulated = [d for d in dialogues if d.meta.get("source") == Source.SIMULATION]
    left_out = len({d.id for d in simulated} - {d.id for d in labelled})
    return Data(train, test, selection, snapshot.sha256, weights, validation, left_out)


def _weighed(dataset: Dataset, dialogue: Dialogue) -> Dialogue:
    """A learner knows only weights, and three copies weigh 3."""
    turns = (
        replace(turn, meta={**turn.meta, "weight": dataset.copies(turn) * dataset.weight(turn)})
        for turn in dialogue.turns
    )
    return replace(dialogue, turns=tuple(turns))
