"""The product's settings for the part `constant`, in which the agent reads and decides nothing."""

from typing import Any

from agents.policies import AGENTS
from agents.policies.agent import Move
from agents.understanding.rules import Rules
from agents.understanding.understander import Reading
from negolab.settings import *  # noqa: F403


class Constant:
    def move(self, *unused: Any) -> Move:
        return Move(notes={"words": "Let me think about that."})

    def read(self, *unused: Any) -> Reading:
        return Reading((), 1.0)


AGENTS["constant"] = lambda concession: Constant()
Rules.read = Constant.read  # type: ignore[assignment,method-assign]
