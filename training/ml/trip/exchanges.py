"""The agent's turns of travel dialogues, each with all that a model or a reward may know of it."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from agents.dialogue import Dialogue, Turn
from agents.games import game_of
from agents.games.board import applied_acts
from agents.games.travel.acts import AGENT, TRAVELER
from agents.games.travel.game import TravelGame
from agents.policies.travel.transcript import (
    CUE,
    Persona,
    Transcript,
    one_line,
    personas_of,
    transcript_of,
)
from agents.synthesis.grounding import travel_game
from agents.understanding.replay import names_of
from training.ml.svm import weight_of

STRATEGY, PHASE = "strategy", "phase"

# Pieces of one text. A piece's weight is above 0 if a model is to learn to write it.
Passage = list[tuple[str, float]]


@dataclass(frozen=True, slots=True)
class Exchange:
    """The agent's reply to the traveler. Without a scenario, as in DEAL, there is no `game`."""

    dialogue: str
    before: tuple[Turn, ...]
    reply: Turn
    persona: Persona
    game: TravelGame | None = None
    weight: float = 1.0

    @property
    def reference(self) -> str:
        return one_line(self.reply.text)

    def last(self, speaker: str) -> Turn:
        said = (turn for turn in reversed(self.before) if turn.speaker == speaker and turn.text)
        return next(said, Turn(speaker))

    def gold(self, scheme: str) -> str | None:
        return next(iter(names_of(self.reply, scheme) or ()), None)

    def prompt(self, context: int, *, persona: bool) -> str:
        view = self.game.view(AGENT) if self.game else None
        return transcript_of(view, self.before, persona=persona).prompt(context)

    def for_generator(self, reply: str, phase: str) -> tuple[str, str]:
        """What the intent–phase generator reads, and what it writes."""
        heard = self.last(TRAVELER)
        given = f"Traveler: {one_line(heard.text)}\nIntent: {', '.join(heard.intents)}\n{CUE}"
        return given, f" {one_line(reply)}\nPhase: {phase}\n"


def game_in(dialogue: Dialogue) -> TravelGame | None:
    has_prices = "floor" in (dialogue.scenario or {})
    return travel_game(game_of("travel", dialogue.scenario)) if has_prices else None


def is_learnable(dialogue: Dialogue) -> bool:
    return dialogue.game == "travel" and any(_answers(dialogue.turns))


def _answers(turns: Sequence[Turn]) -> Iterator[int]:
    heard = False
    for number, turn in enumerate(turns):
        if one_line(turn.text):
            if heard and turn.speaker == AGENT:
                yield number
            heard = turn.speaker == TRAVELER


def exchanges_of(
    dialogues: Iterable[Dialogue], weights: Mapping[str, float] | None = None
) -> list[Exchange]:
    """A turn that balancing has left out is not among them."""
    found = []
    for dialogue in dialogues:
        turns, game, personas = dialogue.turns, game_in(dialogue), personas_of(dialogue.turns)
        found += [
            Exchange(dialogue.id, turns[:n], turns[n], personas[n], game, weight)
            for n in _answers(turns)
            if (weight := weight_of(dialogue, turns[n], weights))
        ]
    return found


def passages_of(
    dialogues: Iterable[Dialogue],
    context: int,
    *,
    persona: bool,
    weights: Mapping[str, float] | None = None,
) -> list[Passage]:
    """Dialogues in stretches as long as a prompt with its reply, so each word is read once."""
    passages = []
    for dialogue in dialogues:
        game, turns = game_in(dialogue), dialogue.turns
        transcript = transcript_of(game.view(AGENT) if game else None, turns, persona=persona)
        learnt = {number: weight_of(dialogue, turns[number], weights) for number in _answers(turns)}
        passages += _stretches(transcript, context, learnt)
    return passages


def _stretches(transcript: Transcript, context: int, learnt: dict[int, float]) -> list[Passage]:
    passages, start, lines = [], 0, transcript.lines
    while left := [n for n in range(start + 1, len(lines)) if learnt.get(lines[n].number)]:
        start = max(start, left[0] - context)
        end = max(n for n in left if n <= start + context)
        passage: Passage = [(transcript.head, 0)]
        for line in lines[start : end + 1]:
            passage += [(line.lead, 0), (line.words, learnt.get(line.number, 0))]
        passages.append(passage)
        start = end + 1
    return passages


def fingerprint(dialogues: Iterable[Dialogue], weights: Mapping[str, float] | None = None) -> str:
    """The SHA-256 of all that any stage can see of these dialogues."""
    digest = hashlib.sha256()
    for dialogue in sorted(dialogues, key=lambda dialogue: dialogue.id):
        turns = [
            (t.speaker, t.text, t.event, t.acts, t.labels, weight_of(dialogue, t, weights), applied)
            for t, applied in zip(dialogue.turns, applied_acts(dialogue.turns), strict=True)
        ]
        seen = [dialogue.id, dialogue.scenario, turns]
        digest.update(json.dumps(seen, sort_keys=True, default=repr).encode())
    return digest.hexdigest()
