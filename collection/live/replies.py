"""The agent's move, its candidate wordings, and how the chosen reply is recorded."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from agents.dialogue import as_seen_by, turn_rng
from agents.policies import agent_of
from agents.policies.agent import Move
from agents.wording import realiser_of
from agents.wording.realiser import Wording
from collection.live.log import ChatLog, Maker
from collection.models import Label, Source

logger = logging.getLogger(__name__)


def agent_side(log: ChatLog) -> str:
    if log.agent is None:
        raise ValueError("Two people are talking, so there is no agent.")
    return log.agent


def next_move(log: ChatLog) -> Move:
    side, settings = agent_side(log), log.setup.agent.model_dump(exclude={"wording"})
    try:
        agent = agent_of(log.game, side, **settings)
        rng = turn_rng(log.seed, len(log.turns), "move")
        return agent.move(log.game.view(side), as_seen_by(side, log.turns), rng)
    except Exception:
        # A fault in an agent must not cost a worker their message or their chat.
        logger.exception("The agent failed in chat %d", log.chat.pk)
        return Move(kind="clarify", notes={"fault": True})


def wordings_of(log: ChatLog, move: Move, draw: int = 0) -> list[Wording]:
    """Each `draw` gives another set, for a wizard who likes none of the last."""
    rng = turn_rng(log.seed, len(log.turns), f"wording {draw}")
    realiser = realiser_of(log.setup.agent.wording)
    return realiser.wordings(log.game, log.turns, agent_side(log), move, rng)


def record_reply(
    log: ChatLog,
    move: Move,
    text: str,
    *,
    writer: Maker | None = None,
    mover: Maker | None = None,
    meta: Mapping[str, Any] | None = None,
) -> None:
    """`writer` and `mover` name a wizard who typed the words or changed the move."""
    writer = writer or Maker(Source.RULE, realiser_of(log.setup.agent.wording).name)
    mover = mover or Maker(Source.RULE, log.setup.agent.name)
    said, *pressed = move.turns(agent_side(log), text)
    number = log.append(replace(said, meta={**said.meta, **(meta or {})}), writer)
    log.label(number, move.acts, mover, Label.Task.GIVEN)
    for turn in pressed:
        log.append(turn, mover)
