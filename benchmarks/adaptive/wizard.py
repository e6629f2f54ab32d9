"""Real dialogues replayed in order, with their labels standing in for the wizard."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.automation.gate import Gate
from agents.automation.rounds import is_due
from agents.dialogue import Dialogue, Turn, intents_of, turn_rng
from agents.games import game_of
from agents.understanding import understander_of
from agents.understanding.manifest import ACTS
from agents.understanding.svm import Svm
from agents.understanding.understander import Understander
from training.ml.automation import reading
from training.ml.automation.reading import Case
from training.ml.examples import Selection

PEOPLE = Selection(ACTS)
PRECISION, AUDIT, EVERY = 0.95, 0.1, 50


@dataclass(frozen=True, slots=True)
class Seen:
    dialogue: str
    skipped: bool
    right: bool
    all_acts_right: bool


def replay(dialogues: Sequence[Dialogue], seed: int) -> list[Seen]:
    """A turn that skips the wizard gives no label, and later turns see its automatic reading."""
    game, seen, cases, learnt_from = game_of("job"), [], list[Case](), 0
    reader: Understander = understander_of()
    gate: Gate | None = None
    for place, dialogue in enumerate(dialogues):
        turns: list[Turn] = []
        for number, turn in enumerate(dialogue.turns):
            if PEOPLE.counts(turn):
                read = reader.read(game, turns, turn.speaker, turn.text)
                sure = gate is not None and gate.passes(gate.trust(game, turns, turn, read))
                skipped = sure and turn_rng(seed * 1000 + place, number, "audit").random() >= AUDIT
                right = set(intents_of(read.acts)) == set(turn.intents)
                seen.append(
                    Seen(dialogue.id, skipped, right, set(read.acts) == {*(turn.acts or ())})
                )
                if skipped:
                    turn = replace(turn, acts=read.acts)
                else:
                    cases.append(Case(dialogue.id, game, turns[:], turn, 1 / AUDIT if sure else 1))
            turns.append(turn)
        if is_due(len(cases), learnt_from, EVERY):
            learnt_from = len(cases)
            if (test := reading.contest(cases, reader)) and test.won:
                reader = Svm("svm", ACTS, test.weights)
            if found := reading.gate_of(cases, PRECISION):
                gate = found[0]
    return seen


def summary(title: str, seen: Sequence[Seen]) -> tuple[float, float]:
    skipped = [turn for turn in seen if turn.skipped]
    share, count = len(skipped) / len(seen), max(len(skipped), 1)
    right = sum(turn.right for turn in skipped) / count
    whole = sum(turn.all_acts_right for turn in skipped) / count
    print(f"| {title} | {len(seen)} | {share:.1%} | {right:.1%} | {whole:.1%} |", flush=True)
    return share, right
