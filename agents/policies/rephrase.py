"""Rephrase requests, from "Collecting Better Training Data using Biased Agent Policies in
Negotiation Dialogues", section 3.2."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from agents.balance import intent_counts
from agents.dialogue import MAIN_INTENTS, QUIT, Turn
from agents.games.board import REPHRASE
from agents.policies.agent import Agent, Move


def rephrase_link(turns: Sequence[Turn]) -> dict[str, int]:
    """The meta for the partner's next message: which turn it rewords, if it was asked to."""
    if len(turns) > 1 and turns[-1].meta.get("move") == REPHRASE:
        return {"rephrases": len(turns) - 2}
    return {}


@dataclass(frozen=True, slots=True)
class Rephrasing:
    """Asks to hear a rare intent again in other words, at most `limit` times in a dialogue."""

    base: Agent
    limit: int = 4

    def move(self, view: Any, turns: Sequence[Turn], rng: random.Random) -> Move:
        move = self.base.move(view, turns, rng)
        # Neither an unreadable turn nor talk after the agent has signed is worth hearing twice.
        idle = move.kind == "clarify" or (move.kind == "wrap_up" and move.event is None)
        if not idle and (intent := self._wanted(view.speaker, turns)):
            return Move(kind="rephrase", notes={"solicited": intent, "probability": 1.0})
        return move

    def _wanted(self, speaker: str, turns: Sequence[Turn]) -> str | None:
        if not turns or turns[-1].speaker == speaker:
            return None
        *earlier, last = turns
        requests = [turn for turn in earlier if turn.meta.get("move") == REPHRASE]
        if len(requests) >= self.limit or "rephrases" in last.meta or QUIT in last.intents:
            return None
        counts = intent_counts(earlier, last.speaker, rephrases=False)
        # MAIN_INTENTS starts with Offer, which so wins at the start and on ties.
        barred = {max(MAIN_INTENTS, key=counts.__getitem__)}
        before = next((turn for turn in reversed(earlier) if turn.speaker != speaker), None)
        if requests and before and "rephrases" in before.meta:
            barred.add(requests[-1].meta.get("solicited", ""))
        rare = [i for i in last.intents if i in MAIN_INTENTS and i not in barred]
        return min(rare, key=counts.__getitem__, default=None)
