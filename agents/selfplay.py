"""Two agents and their realisers in one seeded loop."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from agents.dialogue import Dialogue, Turn, as_seen_by, press, turn_rng
from agents.games.game import Game
from agents.policies.agent import Agent, Move
from agents.policies.rephrase import rephrase_link
from agents.wording.realiser import Realiser
from agents.wording.social.memory import noted


@dataclass(frozen=True, slots=True)
class Player:
    agent: Agent
    realiser: Realiser


def play(game: Game, players: Mapping[str, Player], seed: int, *, max_turns: int = 120) -> Dialogue:
    """One whole game, opened by the first of `players`. Each side knows the other's acts.

    A move that is nothing but an event is a silent button press.
    """
    turns: list[Turn] = []
    speaker, waiting = players
    while (outcome := game.outcome(turns)) is None and len(turns) < max_turns:
        player, index = players[speaker], len(turns)
        move = player.agent.move(
            game.view(speaker), as_seen_by(speaker, turns), turn_rng(seed, index, "move")
        )
        if move != Move(event=move.event, entry=move.entry) or move.event is None:
            rng = turn_rng(seed, index, "wording")
            wording = player.realiser.wordings(game, turns, speaker, move, rng)[0]
            said = move.turns(speaker, wording.text)[0]
            meta = {**said.meta, **noted(wording), **rephrase_link(turns)}
            turns.append(replace(said, meta=meta))
        if move.event:
            game.check_event(speaker, move.event, turns, move.entry)
            turns.append(press(speaker, move.event, move.entry))
        speaker, waiting = waiting, speaker
    return Dialogue(
        id=f"selfplay-{seed}",
        turns=tuple(turns),
        game=game.name,
        scenario=game.scenario,
        outcome=outcome or game.no_deal(turns, "out of turns"),
        meta={"seed": seed, "simulated": True},
    )
