"""Division dialogues as examples, one from each side, in splits that share no scenario."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.games.division import ITEMS, SPEAKERS, DivisionGame, DivisionScenario, rest
from agents.neural.tokens import LARGEST, READ, SELECTION, WRITE, Tokens, Vocabulary, goal_of
from training.ml.gru.scenarios import goals_of


@dataclass(frozen=True, slots=True)
class Example:
    """`outcome` is what each side took. It is empty for no deal, and None if nothing is known."""

    goal: Tokens
    tokens: Tokens
    outcome: list[int] | None


@dataclass(frozen=True, slots=True)
class Splits:
    train: Sequence[Dialogue]
    validation: Sequence[Dialogue]
    test: Sequence[Dialogue]


def game_in(dialogue: Dialogue) -> DivisionGame:
    return DivisionGame(DivisionScenario.model_validate(dialogue.scenario))


def is_learnable(dialogue: Dialogue) -> bool:
    if dialogue.game != "division" or not dialogue.scenario:
        return False
    values = dialogue.scenario.get("values", {})
    numbers = [n for part in (dialogue.scenario["counts"], *values.values()) for n in part.values()]
    return len(values) == 2 and max(numbers) <= LARGEST


def split_by_scenario(dialogues: Iterable[Dialogue], seed: int) -> Splits:
    """About 80%, 10% and 10%. A scenario's split depends on nothing else in the corpus."""
    parts: tuple[list[Dialogue], ...] = ([], [], [])
    for dialogue in sorted(dialogues, key=lambda dialogue: dialogue.id):
        scenario = sorted(goals_of(game_in(dialogue)))
        digest = hashlib.sha256(json.dumps([seed, scenario]).encode()).digest()
        parts[max(0, int.from_bytes(digest) % 10 - 7)].append(dialogue)
    if not all(parts):
        raise InputError(
            f"The {sum(map(len, parts)):,} division dialogues with both sides' values have too few "
            "scenarios to fill a training, a validation and a test split. Add more dialogues."
        )
    return Splits(*parts)


def fingerprint(dialogues: Iterable[Dialogue]) -> str:
    """The SHA-256 of what a negotiator can see of these dialogues."""
    digest = hashlib.sha256()
    for dialogue in sorted(dialogues, key=lambda dialogue: dialogue.id):
        turns = [(turn.speaker, turn.text, turn.event) for turn in dialogue.turns]
        seen = [dialogue.id, dialogue.scenario, turns, dialogue.outcome.to_json()]
        digest.update(json.dumps(seen, sort_keys=True).encode())
    return digest.hexdigest()


def examples_of(dialogues: Iterable[Dialogue], vocabulary: Vocabulary) -> list[Example]:
    examples = []
    for dialogue in dialogues:
        game, turns = game_in(dialogue), dialogue.turns
        spoken = max((n for n, turn in enumerate(turns) if turn.text), default=0)
        closer = next((turn.speaker for turn in turns[spoken:] if turn.event), None)
        for side in SPEAKERS:
            tokens = vocabulary.encode(side, turns)
            if closer:
                tokens += [WRITE if closer == side else READ, SELECTION]
            if len(tokens) > 1:
                examples.append(Example(goal_of(game.view(side)), tokens, _outcome(dialogue, side)))
    return examples


def _outcome(dialogue: Dialogue, side: str) -> list[int] | None:
    outcome = dialogue.outcome
    if outcome.status == "deal" and outcome.terms and dialogue.scenario:
        taken = [outcome.terms, rest(dialogue.scenario["counts"], outcome.terms)]
        taken = taken if side == SPEAKERS[0] else taken[::-1]
        slots = [share.get(item, 0) for share in taken for item in ITEMS]
        return slots if min(slots) >= 0 else None
    # After mismatched entries or a disconnect, nobody knows what the words had settled.
    return [] if outcome.status == "no_deal" and outcome.reason != "mismatched" else None
