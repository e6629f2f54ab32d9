"""The plans of a synthesized dialogue, as its post-editor sees them and is held to them."""

from typing import Any

from pydantic import BaseModel, Field

from agents.games.travel.game import TravelGame
from agents.synthesis.grounding import broken_terms
from agents.synthesis.record import plan_in, plan_in_words, writing_in
from annotation.queues.answers import MAX_TEXT
from annotation.queues.slots import TEXT, slot_of
from annotation.schemes.values import game_in
from collection.models import Dialogue


class Draft(BaseModel):
    lease: str = Field(pattern=r"^[\w-]{1,32}$")
    turn: int = Field(ge=0, lt=2**31)
    text: str = Field(max_length=MAX_TEXT)


def planned_turns(dialogue: Dialogue) -> dict[str, dict[str, Any]]:
    """By slot, each plan in words, and how the text as first written departs from it."""
    if not isinstance(game := game_in(dialogue), TravelGame):
        return {}
    planned = {}
    for number, meta in dialogue.turns.values_list("number", "meta"):
        if plan := plan_in(meta):
            writing = writing_in(meta)
            planned[slot_of(TEXT, number)] = {
                "words": plan_in_words(plan, game.setting.currency),
                "faults": writing.faults if writing else [],
            }
    return planned


def broken_by(draft: Draft, dialogue: Dialogue) -> list[str]:
    """The planned prices and items that the text breaks. Its wording is the editor's affair."""
    turn, game = dialogue.turns.filter(number=draft.turn).first(), game_in(dialogue)
    if not isinstance(game, TravelGame) or not turn or not (plan := plan_in(turn.meta)):
        return []
    return [fault.message for fault in broken_terms(draft.text, plan, game)]
