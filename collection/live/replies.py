"""The agent's move, its candidate wordings, and how the chosen reply is recorded."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from agents.dialogue import as_seen_by, turn_rng
from agents.games.division import DivisionGame
from agents.games.travel.game import TravelGame
from agents.neural.moves import move_from, request_for
from agents.policies import agent_of
from agents.policies.adaptive.bandit import Beliefs
from agents.policies.agent import Move
from agents.wording import realiser_of
from agents.wording.llm import GROUP
from agents.wording.realiser import Wording
from agents.wording.social.memory import noted
from agents.wording.social.realiser import SOCIAL
from collection.live.inferences import infer
from collection.live.log import ChatLog, Maker
from collection.live.proposing import proposed_move
from collection.live.social import is_social, label_strategy, social_realiser
from collection.models import Inference, Label, Source

logger = logging.getLogger(__name__)

_AFTER_A_FAULT = Move(kind="clarify", notes={"fault": True})


def agent_side(log: ChatLog) -> str:
    if log.agent is None:
        raise ValueError("Two people are talking, so there is no agent.")
    return log.agent


def next_move(log: ChatLog) -> Move | None:
    """None while a trained negotiator has yet to answer."""
    agent, game = log.setup.agent, log.game
    if agent.model and isinstance(game, TravelGame):
        return proposed_move(log, game, partial(_rule_move, log))
    if not agent.model or not isinstance(game, DivisionGame):
        return _rule_move(log)
    side, number = agent_side(log), len(log.turns)
    seen, rng = as_seen_by(side, log.turns), turn_rng(log.seed, number, "move")
    request = partial(request_for, game.view(side), seen, rng, rollouts=agent.rollouts)
    asked = infer(log, Inference.Task.MOVE, number, agent.model, request, agent.model_seconds)
    if asked is None:
        return None
    if asked.answer is not None:
        return move_from(asked.answer, agent.model, game, side, seen)
    move = _rule_move(log)
    why = {"fallback_from": agent.model, "fallback_reason": asked.status}
    return replace(move, notes={**move.notes, **why})


def _rule_move(log: ChatLog) -> Move:
    others = {"wording", "model", "stage", "rollouts", "model_seconds", "adaptive"}
    side, settings = agent_side(log), log.setup.agent.model_dump(exclude=others)
    try:
        if (adaptive := log.setup.agent.adaptive).enabled:
            beliefs = Beliefs(**log.chat.dialogue.meta["beliefs"])
            settings |= {"beliefs": beliefs, "max_detours": adaptive.max_detours}
        agent = agent_of(log.game, side, **settings)
        rng = turn_rng(log.seed, len(log.turns), "move")
        return agent.move(log.game.view(side), as_seen_by(side, log.turns), rng)
    except Exception:
        # A fault in an agent must not cost a worker their message or their chat.
        logger.exception("The agent failed in chat %d", log.chat.pk)
        return _AFTER_A_FAULT


def wordings_of(
    log: ChatLog, move: Move, draw: int = 0, seen: Collection[str] = ()
) -> list[Wording]:
    """Each `draw` gives another set, for a wizard who likes none of the templates `seen`."""
    rng = turn_rng(log.seed, len(log.turns), f"wording {draw}")
    realiser = (
        social_realiser(log, seen) if is_social(log) else realiser_of(log.setup.agent.wording)
    )
    return realiser.wordings(log.game, log.turns, agent_side(log), move, rng)


def worded(log: ChatLog, move: Move) -> tuple[Move, list[Wording]]:
    """The move and its wordings. A move that cannot be put into words gives way to a question."""
    try:
        return move, wordings_of(log, move)
    except Exception:
        logger.exception("A move could not be worded in chat %d", log.chat.pk)
        return _AFTER_A_FAULT, [Wording("Sorry, could you put that another way?")]


def record_reply(
    log: ChatLog,
    move: Move,
    wording: Wording,
    *,
    chooser: Maker | None = None,
    writer: Maker | None = None,
    mover: Maker | None = None,
    meta: Mapping[str, Any] | None = None,
) -> None:
    """`chooser`, `writer` and `mover` name a wizard who picked, typed, or changed the move."""
    text, words = wording.text, move.notes.get("words")
    if model := move.notes.get("model"):
        quoted = words and words.casefold() in text.casefold()
        mover = mover or Maker(Source.MODEL, model)
        writer = writer or (Maker(Source.MODEL, model) if quoted else None)
    if wording.group == GROUP:
        writer = writer or Maker(Source.MODEL, wording.kind)
    writer = writer or Maker(Source.RULE, realiser_of(log.setup.agent.wording).name)
    mover = mover or Maker(Source.RULE, log.setup.agent.name)
    said, *pressed = move.turns(agent_side(log), text)
    number = log.append(replace(said, meta={**said.meta, **noted(wording), **(meta or {})}), writer)
    log.label(number, move.acts, mover, Label.Task.GIVEN)
    if is_social(log) and wording.group:
        label_strategy(log, number, wording, chooser or Maker(Source.RULE, SOCIAL))
    for turn in pressed:
        log.append(turn, mover)
