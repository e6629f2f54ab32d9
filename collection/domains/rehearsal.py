"""Trying a domain out before any worker sees it."""

from dataclasses import dataclass

from agents.dialogue import Dialogue, Turn, turn_rng
from agents.games.issues import IssueGame
from agents.policies import agent_of
from agents.policies.simulated import SimulatedWorker
from agents.selfplay import Player, play
from agents.understanding import understander_of
from agents.understanding.understander import SURE, Reading
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser


@dataclass(frozen=True)
class Trial:
    """What the agent opens with, how the rules read a sentence in answer, and the agent's reply."""

    opening: str
    reading: Reading | None = None
    sure: bool = False
    reply: str = ""


def try_sentence(game: IssueGame, sentence: str) -> Trial:
    person, speaker = game.speakers
    turns: list[Turn] = []

    def speak() -> str:
        rng = turn_rng(0, len(turns), "trial")
        move = agent_of(game, speaker).move(game.view(speaker), turns, rng)
        text = realiser_of().wordings(game, turns, speaker, move, rng)[0].text
        turns.extend(move.turns(speaker, text))
        return text

    opening = speak()
    if not sentence:
        return Trial(opening)
    reading = understander_of().read(game, turns, person, sentence)
    sure = reading.confidence >= SURE
    turns.append(
        Turn(person, sentence, reading.acts, meta={"unsure": not sure, "unclear": reading.unclear})
    )
    return Trial(opening, reading, sure, speak())


def sample_game(game: IssueGame, seed: int) -> Dialogue:
    """The agent, in the second role, against a simulated worker."""
    person, speaker = game.speakers
    players = {
        speaker: Player(agent_of(game, speaker), realiser_of()),
        person: Player(SimulatedWorker(), SloppyRealiser()),
    }
    return play(game, players, seed)
