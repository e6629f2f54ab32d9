"""The labelled utterances of the natural and the biased dialogues, and where they come from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from agents.dialogue import INTENTS, MAIN_INTENTS, Dialogue, Turn
from agents.errors import InputError
from agents.progress import Progress
from agents.understanding.manifest import ACTS
from agents.understanding.replay import names_of
from collection.models import Source
from negolab.models import Project
from training.curves.orders import Order
from training.ml.curves import Talk, Utterance, only
from training.ml.examples import MACHINES, Selection, fingerprint, selection_for
from training.ml.svm import MAX_LABELS, Settings, examples_of
from training.origins import Origin

# From this many words, a simulated sentence that the test set has too may have been borrowed.
_BORROWED = 5


@dataclass(frozen=True, slots=True)
class _Workers(Selection):
    """A simulated worker stands in for a person, and the agent that answers it does not."""

    simulated: bool = False
    barred: frozenset[str] = frozenset()

    def hears(self, turn: Turn) -> bool:
        if self.simulated and not _by_simulated_worker(turn):
            return False
        return Selection.hears(self, turn) and not (self.barred and _plain(turn) in self.barred)


@dataclass(frozen=True, slots=True)
class Material:
    origin: Origin
    dialogues: Sequence[Dialogue]
    selection: _Workers

    def turns(self) -> list[Turn]:
        return [turn for d in self.dialogues for turn in d.turns if self.selection.counts(turn)]

    def names(self) -> list[str]:
        scheme = self.selection.scheme
        return [name for turn in self.turns() for name in names_of(turn, scheme) or ()]

    def talks(self, labels: Sequence[str], settings: Settings, progress: Progress) -> list[Talk]:
        talks: list[Talk] = []
        for done, dialogue in enumerate(self.dialogues):
            progress(done / len(self.dialogues), f"Reading “{self.origin}”")
            turns = filter(self.selection.counts, dialogue.turns)
            pairs = zip(examples_of([dialogue], self.selection, settings), turns, strict=True)
            talks.append([Utterance(only(e, labels), "rephrases" in t.meta) for e, t in pairs])
        return talks

    def facts(self, labels: Sequence[str]) -> dict[str, Any]:
        turns, names, scheme = self.turns(), self.names(), self.selection.scheme
        sources = [turn.meta.get("label_sources", {}).get(scheme) for turn in turns]
        return {
            "name": str(self.origin),
            "dialogues": len(self.dialogues),
            "utterances": len(turns),
            "rephrases": sum("rephrases" in turn.meta for turn in turns),
            "simulated": self.selection.machine_texts,
            "machine_labels": sum(source in MACHINES for source in sources),
            "labels": {label: names.count(label) for label in labels},
            "sha256": fingerprint(self.dialogues, scheme),
        }


def natural_material(project: Project, order: Order) -> Material:
    natural = _material(order.natural, order.natural.dialogues_in(project), order)
    if len(natural.dialogues) < order.folds:
        raise InputError(
            f"“{order.natural}” has {len(natural.dialogues)} labelled dialogues, too few for "
            f"{order.folds} folds. Label more, or ask for fewer folds."
        )
    return natural


def biased_material(
    project: Project, origin: Origin, order: Order, natural: Material
) -> tuple[Material, list[str]]:
    """Without whatever would give the test set away, and with a note on each such thing."""
    tested = set(map(_texts, natural.dialogues))
    given = origin.dialogues_in(project)
    kept, notes = [dialogue for dialogue in given if _texts(dialogue) not in tested], []
    if given and not kept:
        raise InputError(f"Every dialogue of “{origin}” is in “{natural.origin}” too.")
    if shared := len(given) - len(kept):
        notes.append(f"Left out of “{origin}”, as natural ones too: {shared:,} of its dialogues.")
    biased = _material(origin, kept, order)
    if biased.selection.machine_texts and not natural.selection.machine_texts:
        long = {text for text in map(_plain, natural.turns()) if len(text.split()) >= _BORROWED}
        if copied := sum(_plain(turn) in long for turn in biased.turns()):
            selection = replace(biased.selection, barred=frozenset(long))
            biased = Material(origin, selection.among(kept), selection)
            notes.append(
                f"Left out of “{origin}”, as copies of test sentences: {copied:,} of its "
                "utterances. If it borrowed its wording from the natural corpus, near copies "
                "remain and flatter its curve."
            )
    return biased, notes


def labels_of(natural: Material) -> list[str]:
    """As in the paper, the job game is scored on its four main intents."""
    names = set(natural.names())
    if natural.selection.scheme == ACTS and names <= set(INTENTS):
        labels = [name for name in MAIN_INTENTS if name in names]
    else:
        labels = sorted(names)
    if not 2 <= len(labels) <= MAX_LABELS:
        raise InputError(
            f"Learning curves need from 2 to {MAX_LABELS} labels to score, and "
            f"“{natural.origin}” has {len(labels):,}."
        )
    return labels


def _material(origin: Origin, dialogues: Sequence[Dialogue], order: Order) -> Material:
    try:
        found = selection_for(dialogues, order.scheme, order.speaker)
    except InputError as error:
        raise InputError(f"“{origin}”: {error}") from error
    turns = (turn for dialogue in dialogues for turn in dialogue.turns if found.counts(turn))
    simulated = found.machine_texts and any(map(_by_simulated_worker, turns))
    selection = _Workers(
        found.scheme, found.machine_texts, found.machine_labels, found.speaker, simulated
    )
    return Material(origin, sorted(selection.among(dialogues), key=lambda d: d.id), selection)


def _by_simulated_worker(turn: Turn) -> bool:
    return turn.meta.get("source") == Source.SIMULATION and "move" not in turn.meta


def _plain(turn: Turn) -> str:
    return " ".join(re.findall(r"\w+", turn.text.lower()))


def _texts(dialogue: Dialogue) -> tuple[str, ...]:
    return tuple(turn.text for turn in dialogue.turns if turn.text.strip())
