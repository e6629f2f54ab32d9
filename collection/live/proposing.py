"""A language model as the travel agent. It proposes replies, and the game lets one through."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from agents.dialogue import as_seen_by, turn_rng
from agents.games.travel.acts import AGENT
from agents.games.travel.game import TravelGame
from agents.policies.agent import Move
from agents.policies.travel.prompted import prompted_request
from agents.policies.travel.proposals import checked, rules_move_next
from agents.policies.travel.transcript import PLAIN, transcript_of
from agents.wording.llm import GROUP
from collection.live.inferences import UNGROUNDED, fail_inference, infer
from collection.live.log import ChatLog
from collection.models import Inference
from negolab.models import TrainedModel

ATTEMPTS = 6


def proposed_move(log: ChatLog, game: TravelGame, by_rule: Callable[[], Move]) -> Move | None:
    """The first proposal that passes, or else the rules' move. None until the model answers."""
    agent, turns = log.setup.agent, as_seen_by(AGENT, log.turns)
    if rules_move_next(game, turns):
        return by_rule()
    task, seconds = Inference.Task.MOVE, agent.model_seconds
    asked = infer(log, task, len(turns), agent.model, lambda: _request(log, game), seconds)
    if asked is None:
        return None
    notes: dict[str, Any] = {"fallback_from": agent.model, "fallback_reason": asked.status}
    if asked.answer is not None:
        results = [checked(game, turns, text) for text in asked.answer["texts"]]
        record = [
            {"text": move.notes["words"], "checks": sorted({fault.check for fault in faults})}
            for move, faults in results
        ]
        if move := next((move for move, faults in results if not faults), None):
            return replace(move, notes={**move.notes, "model": agent.model, "proposals": record})
        fail_inference(asked, "No reply passed the game's check.")
        notes |= {"fallback_reason": UNGROUNDED, "proposals": record}
    move = by_rule()
    return replace(move, notes={**move.notes, **notes})


def _request(log: ChatLog, game: TravelGame) -> dict[str, Any]:
    agent, view, turns = log.setup.agent, game.view(AGENT), as_seen_by(AGENT, log.turns)
    rng = turn_rng(log.seed, len(turns), "move")
    # What is finished by then still has time to come back.
    timing = {"deadline": time.time() + 0.9 * agent.model_seconds}
    if agent.model == GROUP:
        return prompted_request(view, turns, rng, ATTEMPTS) | timing
    models = TrainedModel.objects.filter(project=log.chat.project_id, name=agent.model)
    context = models.values_list("manifest__settings__context", flat=True).first() or 1
    return timing | {
        "stage": agent.stage,
        "prompt": transcript_of(view, turns, persona=agent.stage != PLAIN).prompt(context),
        "seeds": [rng.getrandbits(31) for _ in range(ATTEMPTS)],
    }
