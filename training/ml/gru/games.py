"""Many games at once between two GRU negotiators."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from agents.games.division import SPEAKERS, DivisionGame, rest
from agents.neural.decoding import Talks, choose
from agents.neural.network import Network
from agents.neural.tokens import END, READ, SELECTION, WRITE, Tokens

MOST_TURNS = 20


@dataclass(frozen=True, slots=True)
class Player:
    network: Network
    rollouts: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    """`tokens` is the dialogue as `a` saw it. Without a deal, `terms` is None."""

    game: DivisionGame
    tokens: Tokens
    terms: dict[str, int] | None

    @property
    def scores(self) -> tuple[int, int]:
        scores = self.game.scores(self.terms) if self.terms else dict.fromkeys(SPEAKERS, 0)
        return scores["a"], scores["b"]


@torch.no_grad()
def play(
    a: Player, b: Player, games: Sequence[DivisionGame], opener: int, rng: torch.Generator
) -> list[Result]:
    """`opener` is 0 for `a` and 1 for `b`. A game that outlasts MOST_TURNS is no deal."""
    players = (a, b)
    views = [[game.view(side) for game in games] for side in SPEAKERS]
    talks = [Talks.of(players[n].network.eval(), views[n], [[END]] * len(games)) for n in (0, 1)]
    seen = [list(side.tokens) for side in talks]
    places = list(range(len(games)))
    for turn in range(opener, opener + MOST_TURNS):
        writer, reader = turn % 2, 1 - turn % 2
        messages, talks[writer] = (
            talks[writer].plan(rng)
            if players[writer].rollouts
            else talks[writer].sample(WRITE, rng)
        )
        talks[reader] = talks[reader].hear(READ, messages)
        for row, place in enumerate(places):
            seen[0][place], seen[1][place] = talks[0].tokens[row], talks[1].tokens[row]
        going = [row for row, message in enumerate(messages) if message != [SELECTION]]
        if not going:
            break
        talks, places = [side.rows(going) for side in talks], [places[row] for row in going]
    choices = [choose(players[n].network, views[n], seen[n]) for n in (0, 1)]
    results = []
    for game, tokens, first, second in zip(games, seen[0], *choices, strict=True):
        agreed = (
            tokens[-1] == SELECTION and first.take and rest(game.counts, first.take) == second.take
        )
        results.append(Result(game, tokens, first.take if agreed else None))
    return results


def generator(network: Network, seed: int) -> torch.Generator:
    return torch.Generator(network.device).manual_seed(seed)
