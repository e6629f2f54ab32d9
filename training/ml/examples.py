"""Which turns a classifier learns from, and how dialogues are split."""

import hashlib
import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agents.dialogue import Dialogue, Turn
from agents.errors import InputError
from agents.understanding.replay import names_of

TEST_SHARE = 0.15
MACHINES = ("rule", "model", "simulation")


@dataclass(frozen=True, slots=True)
class Selection:
    """The labelled turns that count. Machines' texts and labels do so only when allowed."""

    scheme: str
    machine_texts: bool = False
    machine_labels: bool = False
    speaker: str | None = None

    def hears(self, turn: Turn) -> bool:
        """Whether this is a turn of the kind that the model is there to read."""
        if not turn.text.strip() or self.speaker not in (None, turn.speaker):
            return False
        return self.machine_texts or not (
            turn.meta.get("source") in MACHINES or "move" in turn.meta
        )

    def counts(self, turn: Turn) -> bool:
        if not self.hears(turn) or names_of(turn, self.scheme) is None:
            return False
        source = turn.meta.get("label_sources", {}).get(self.scheme)
        return self.machine_labels or source not in MACHINES

    def among(self, dialogues: Iterable[Dialogue]) -> list[Dialogue]:
        return [dialogue for dialogue in dialogues if any(map(self.counts, dialogue.turns))]

    @property
    def caveat(self) -> str:
        if self.machine_texts:
            return "No person's turn is labelled, so the model learnt from machine-written text."
        if self.machine_labels:
            return "People gave too few labels, so automatic ones train and test this model."
        return ""


def selection_for(dialogues: Sequence[Dialogue], scheme: str, speaker: str | None) -> Selection:
    """People's turns with people's labels, or failing that whatever the corpus has."""
    for texts, labels in ((False, False), (False, True), (True, True)):
        selection = Selection(scheme, texts, labels, speaker)
        if len(selection.among(dialogues)) >= 2:
            return selection
    whose = f" of “{speaker}”" if speaker else ""
    raise InputError(
        f"Training needs at least two dialogues with turns{whose} labelled under “{scheme}”: "
        "one to learn from and one to test on."
    )


def split(dialogues: Sequence[Dialogue], seed: int) -> tuple[list[Dialogue], list[Dialogue]]:
    """Whole dialogues to learn from and to test on, whatever order they came in."""
    shuffled = sorted(dialogues, key=lambda dialogue: dialogue.id)
    random.Random(seed).shuffle(shuffled)
    size = max(1, round(len(shuffled) * TEST_SHARE))
    return shuffled[size:], shuffled[:size]


def folds_of(ids: Iterable[str], folds: int, seed: int) -> dict[str, int]:
    """The fold of each dialogue."""
    shuffled = sorted(set(ids))
    random.Random(seed).shuffle(shuffled)
    return {name: place % folds for place, name in enumerate(shuffled)}


def fingerprint(dialogues: Iterable[Dialogue], scheme: str) -> str:
    """The SHA-256 of what a model of this scheme can see of these dialogues."""
    digest = hashlib.sha256()
    for dialogue in sorted(dialogues, key=lambda dialogue: dialogue.id):
        turns = [(turn.speaker, turn.text, names_of(turn, scheme)) for turn in dialogue.turns]
        digest.update(json.dumps([dialogue.id, dialogue.game, turns]).encode())
    return digest.hexdigest()
