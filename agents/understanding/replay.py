"""Reading a recorded dialogue from its first turn to its last, as a live chat would."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol, runtime_checkable

from agents.dialogue import Dialogue, Turn
from agents.games import game_of
from agents.games.game import Game
from agents.understanding.manifest import ACTS
from agents.understanding.rules import Rules
from agents.understanding.understander import Understander


@runtime_checkable
class Labeller(Protocol):
    """A trained model of any turn-level scheme."""

    @property
    def scheme(self) -> str: ...

    def label(
        self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str
    ) -> tuple[list[str], float]:
        """The names that apply to `text`, and a confidence."""


@runtime_checkable
class Batcher(Protocol):
    """A model that reads many turns faster together than one by one."""

    def prepared(
        self, dialogues: Sequence[Dialogue], wanted: Callable[[Turn], bool]
    ) -> Understander:
        """The same model, with the work on these turns done ahead."""


def game_in(dialogue: Dialogue) -> Game | None:
    return game_of(dialogue.game, dialogue.scenario) if dialogue.game else None


def scheme_of(model: Understander) -> str:
    return model.scheme if isinstance(model, Labeller) else ACTS


def names_of(turn: Turn, scheme: str) -> tuple[str, ...] | None:
    """A turn's label names under a scheme, or None if it has no such label."""
    if scheme == ACTS:
        return None if turn.acts is None else turn.intents
    value = turn.labels.get(scheme)
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        return None
    return tuple(dict.fromkeys(names))


def replayed(dialogue: Dialogue, model: Understander, wanted: Callable[[Turn], bool]) -> Dialogue:
    """The dialogue with the model's answer on each wanted turn. Later turns see those answers.

    `meta["confidence"]` holds the model's confidence, by scheme.
    """
    game, scheme = game_in(dialogue), scheme_of(model)
    if isinstance(model, Batcher):
        model = model.prepared([dialogue], wanted)
    turns: list[Turn] = []
    for turn in dialogue.turns:
        if wanted(turn):
            if isinstance(model, Labeller) and scheme != ACTS:
                names, confidence = model.label(game, turns, turn.speaker, turn.text)
                turn = replace(turn, labels={**turn.labels, scheme: names})
            else:
                reading = model.read(game, turns, turn.speaker, turn.text)
                notes = {"unclear": reading.unclear, "preferences": reading.preferences}
                meta = {**turn.meta, **{key: note for key, note in notes.items() if note}}
                turn, confidence = replace(turn, acts=reading.acts, meta=meta), reading.confidence
            turn = _credited(turn, scheme, model, confidence)
        turns.append(turn)
    return replace(dialogue, turns=tuple(turns))


def understood(dialogue: Dialogue, model: Understander) -> Dialogue:
    """Fill in what each turn lacks: its acts, the model's own labels, and `meta["table"]`."""
    scheme = scheme_of(model)
    pressed = (
        replace(t, acts=()) if t.acts is None and not t.text.strip() else t for t in dialogue.turns
    )
    dialogue = replace(dialogue, turns=tuple(pressed))
    dialogue = replayed(dialogue, model if scheme == ACTS else Rules(), lambda t: t.acts is None)
    if scheme != ACTS:
        dialogue = replayed(
            dialogue, model, lambda t: scheme not in t.labels and t.text.strip() != ""
        )
    game, turns = game_in(dialogue), dialogue.turns
    if game is None:
        return dialogue
    tabled = (
        replace(turn, meta={**turn.meta, "table": game.table(turns[:count])})
        for count, turn in enumerate(turns, start=1)
    )
    return replace(dialogue, turns=tuple(tabled))


def _credited(turn: Turn, scheme: str, model: Understander, confidence: float) -> Turn:
    """Say who made the label, so that it never passes as a person's when it is imported."""
    notes = {
        "label_sources": "model" if isinstance(model, Labeller) else "rule",
        "label_authors": model.name,
        "confidence": round(confidence, 3),
    }
    meta = dict(turn.meta)
    for key, note in notes.items():
        earlier = meta.get(key)
        meta[key] = (earlier if isinstance(earlier, dict) else {}) | {scheme: note}
    return replace(turn, meta=meta)
