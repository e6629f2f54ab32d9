"""The language model's part in a reply. The templates stand in, and the turn records why."""

import time
from dataclasses import replace
from typing import Any

from agents.dialogue import turn_rng
from agents.policies.agent import Move
from agents.wording.llm import GROUP, LLM, is_reworded, judged, request_for
from agents.wording.realiser import Wording
from collection.live.inferences import UNGROUNDED, fail_inference, infer
from collection.live.log import ChatLog
from collection.live.replies import agent_side
from collection.models import Inference


def reworded(
    log: ChatLog, move: Move, templates: list[Wording]
) -> tuple[Move, list[Wording]] | None:
    """The model's grounded wordings before the templates', or None while it has yet to answer."""
    if log.setup.agent.wording != LLM or not is_reworded(move):
        return move, templates
    number, seconds, template = len(log.turns), log.setup.agent.model_seconds, templates[0].text
    request = request_for(template, turn_rng(log.seed, number, "reword"))
    timed = request | {"deadline": time.time() + seconds}
    asked = infer(log, Inference.Task.WORD, number, GROUP, timed.copy, seconds)
    if asked is None:
        return None
    own: list[Wording] = []
    record: dict[str, Any] = {"fallback_reason": asked.status}
    if asked.answer is not None:
        own, attempts = judged(asked.answer, template, log.game, log.turns, agent_side(log), move)
        record = request | {"model": asked.answer["model"], "attempts": attempts}
        if not own:
            record["fallback_reason"] = UNGROUNDED
            fail_inference(asked, "No wording passed grounding.")
    return replace(move, notes={**move.notes, "rewording": record}), [*own, *templates]
