"""Agents: what a side does next."""

from collections.abc import Callable

from agents.errors import InputError
from agents.games.division import DivisionGame
from agents.games.domain import unknown_name
from agents.games.game import Game
from agents.games.travel.acts import AGENT
from agents.games.travel.game import TravelGame
from agents.policies.adaptive.agent import Adaptive
from agents.policies.adaptive.bandit import Beliefs
from agents.policies.agent import Agent
from agents.policies.division.negotiator import DivisionNegotiator
from agents.policies.negotiator import Negotiator
from agents.policies.rephrase import Rephrasing
from agents.policies.solicit import Soliciting
from agents.policies.travel.buyer import Buyer
from agents.policies.travel.seller import Seller

# Each is built from its concession rate.
AGENTS: dict[str, Callable[[float], Agent]] = {"negotiator": Negotiator}
NO_BIAS = (
    "The bias strategies balance the intents of multi-issue games. "
    "Switch them off for the division game and the travel game."
)


def agent_of(
    game: Game,
    speaker: str,
    *,
    name: str = "negotiator",
    solicit: bool = False,
    rephrase: bool = False,
    max_rephrases: int = 4,
    concession: float = 1.0,
    beliefs: Beliefs | None = None,
    max_detours: int = 3,
) -> Agent:
    """The named agent for this side, inside the bias strategies that are switched on.

    With `beliefs` it is adaptive, which takes the place of the paper's two strategies.
    """
    if name not in AGENTS:
        raise InputError(unknown_name("agent", name, AGENTS))
    if speaker not in game.speakers:
        raise InputError(unknown_name("role", speaker, game.speakers))
    if not 0 <= concession < float("inf"):
        raise InputError(f"“concession” must be a number from 0 up, not {concession}.")
    if isinstance(game, DivisionGame | TravelGame):
        if solicit or rephrase or beliefs:
            raise InputError(NO_BIAS)
        if name == "negotiator" and isinstance(game, TravelGame):
            return Seller(concession) if speaker == AGENT else Buyer(concession)
        if name == "negotiator":
            return DivisionNegotiator(concession)
    agent = AGENTS[name](concession)
    partner = next(side for side in game.speakers if side != speaker)
    if beliefs:
        return Adaptive(agent, game.view(partner).scorecard, beliefs, max_rephrases, max_detours)
    if solicit:
        agent = Soliciting(agent, game.view(partner).scorecard)
    return Rephrasing(agent, max_rephrases) if rephrase else agent
