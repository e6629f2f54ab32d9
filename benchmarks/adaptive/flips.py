"""How many planted mistakes the ranking of doubtful labels finds."""

import random
from collections.abc import Sequence
from dataclasses import replace

from agents.dialogue import MAIN_INTENTS, Dialogue
from agents.understanding.manifest import ACTS
from training.ml.doubts import doubts_of
from training.ml.examples import Selection

PEOPLE = Selection(ACTS)
FLIPPED, TOP = 0.05, 0.1


def found(dialogues: Sequence[Dialogue], seed: int) -> float:
    """The share of the flips in the ranking's top. A flip is to an intent that a turn lacks."""
    rng, turns = random.Random(seed), {d.id: list(d.turns) for d in dialogues}
    intents = [
        (name, number, intent)
        for name, own in turns.items()
        for number, turn in enumerate(own)
        if PEOPLE.counts(turn)
        for intent in turn.intents
    ]
    flips = rng.sample(intents, round(FLIPPED * len(intents)))
    for name, number, intent in flips:
        turn = turns[name][number]
        other = rng.choice([i for i in MAIN_INTENTS if i not in turn.intents])
        acts = (replace(a, intent=other) if a.intent == intent else a for a in turn.acts or ())
        turns[name][number] = replace(turn, acts=tuple(acts))
    ranking = doubts_of([replace(d, turns=tuple(turns[d.id])) for d in dialogues], PEOPLE, seed)
    top = {(doubt.dialogue, doubt.turn) for doubt in ranking[: round(TOP * len(ranking))]}
    return sum((name, number) in top for name, number, _ in flips) / len(flips)
