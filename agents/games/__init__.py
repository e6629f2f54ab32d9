"""The games, by the name that a dialogue records."""

import json
import random
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import yaml

from agents.errors import InputError
from agents.games.division import DivisionGame, DivisionScenario, draw_scenario
from agents.games.domain import Domain, unknown_name
from agents.games.game import Game
from agents.games.issues import IssueGame
from agents.games.travel import scenario as travel
from agents.games.travel.game import TravelGame


@cache
def job_candidate() -> Domain:
    """The JobCandidate domain, with all six of its scorecards."""
    text = files(__name__).joinpath("job_candidate.yaml").read_text(encoding="utf-8")
    return Domain.model_validate(yaml.safe_load(text))


def _job(scenario: Mapping[str, Any]) -> Game:
    domain = Domain.model_validate(scenario) if "issues" in scenario else job_candidate()
    return IssueGame("job", domain.using())


def _issues(scenario: Mapping[str, Any]) -> Game:
    return IssueGame("issues", Domain.model_validate(scenario).using())


def _division(scenario: Mapping[str, Any]) -> Game:
    return DivisionGame(DivisionScenario.model_validate(scenario))


def _travel(scenario: Mapping[str, Any]) -> Game:
    return TravelGame(travel.TravelScenario.model_validate(scenario))


GAMES: dict[str, Callable[[Mapping[str, Any]], Game]] = {
    "job": _job,
    "issues": _issues,
    "division": _division,
    "travel": _travel,
}
# The games in which each play has a scenario of its own.
DRAWS: dict[str, Callable[[random.Random], Mapping[str, Any]]] = {
    "division": draw_scenario,
    "travel": lambda rng: TravelGame(travel.draw_scenario(rng)).scenario,
}


def new_game(name: str, seed: int = 0) -> Game:
    """The game of this name, on a scenario drawn from the seed if it has no fixed one."""
    return game_of(name, DRAWS[name](random.Random(seed)) if name in DRAWS else None)


def game_of(name: str, scenario: Mapping[str, Any] | None = None) -> Game:
    """The game of this name on this scenario. Equal arguments give the same object."""
    if name not in GAMES:
        raise InputError(unknown_name("game", name, GAMES))
    return _built(name, json.dumps(scenario or {}))


@lru_cache(maxsize=128)
def _built(name: str, scenario: str) -> Game:
    try:
        return GAMES[name](json.loads(scenario))
    except ValueError as error:
        raise InputError(f"The scenario does not suit the game “{name}”: {error}") from error
