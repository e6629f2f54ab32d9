"""The prompt with which a language model that was never trained on the game plays its agent.

It stands in for the ProCoT baselines of "TRIP Negotiator". Its replies are checked as any model's.
"""

import random
from collections.abc import Sequence
from typing import Any

from agents.dialogue import Turn
from agents.games.travel.acts import AGENT
from agents.games.travel.catalogue import money
from agents.games.travel.game import TravelView
from agents.games.travel.standing import standing_of
from agents.llm.model import Message
from agents.policies.travel.transcript import one_line
from agents.wording.phrasebook import phrasebook

CONTEXT = 12


def prompted_request(
    view: TravelView, turns: Sequence[Turn], rng: random.Random, attempts: int
) -> dict[str, Any]:
    """For `agents.llm.serving`."""
    package, currency = view.package, view.scenario.currency
    now = standing_of(package, turns)
    extras = (
        f"{x.name} ({money(x.price, currency)}, {'in' if x.name in now.amenities else 'not in'})"
        for x in package.amenities
    )
    brief = " ".join(phrasebook("llm.yaml")["travel_agent"]).format(
        package=f"{package.name}: {package.description}",
        parts="; ".join(f"{x.name}: {x.description}" for x in package.aspects + package.services),
        extras=", ".join(extras),
        ask=money(now.ask, currency),
        floor=money(view.limit(now.amenities), currency),
    )
    prompt = [Message("system", brief)]
    # Chat templates want the roles to alternate, from the user's.
    for turn in [turn for turn in turns if turn.text][-CONTEXT:]:
        message = Message("assistant" if turn.speaker == AGENT else "user", one_line(turn.text))
        if message.role == prompt[-1].role:
            prompt[-1] = message._replace(content=f"{prompt[-1].content} {message.content}")
        elif len(prompt) > 1 or message.role == "user":
            prompt.append(message)
    seeds = [rng.getrandbits(31) for _ in range(attempts)]
    return {"prompt": [message._asdict() for message in prompt], "seeds": seeds}
