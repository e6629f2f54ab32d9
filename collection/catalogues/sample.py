"""A game between the two rule-based agents, which shows how a catalogue's words read."""

import random

from agents.dialogue import Turn
from agents.games.travel.catalogue import Catalogue
from agents.games.travel.game import TravelGame
from agents.games.travel.scenario import draw_scenario
from agents.policies import agent_of
from agents.selfplay import Player, play
from agents.wording import realiser_of


def sample_game(catalogue: Catalogue, seed: int) -> list[Turn]:
    game = TravelGame(draw_scenario(random.Random(seed), catalogue))
    players = {side: Player(agent_of(game, side), realiser_of()) for side in game.speakers}
    return [turn for turn in play(game, players, seed).turns if turn.text]
