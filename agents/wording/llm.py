"""A language model's wordings of a live move: it is asked to reword the template's sentence.

The prompt holds no word of the partner's, so nothing that they write can instruct the model.
"""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from agents.dialogue import Turn
from agents.games.game import Game
from agents.grounding.rewording import rewording_faults
from agents.llm.model import Message
from agents.policies.agent import Move
from agents.wording.phrasebook import phrasebook
from agents.wording.realiser import Wording

# The wording's name in a study, and the group of the wordings that it adds.
LLM, GROUP = "llm", "language model"
ATTEMPTS = 4


def is_reworded(move: Move) -> bool:
    """Other moves tell the partner what to do next, or are a trained negotiator's own words."""
    return move.kind == "negotiate" and not move.notes.get("words")


def request_for(template: str, rng: random.Random) -> dict[str, Any]:
    book = phrasebook("llm.yaml")
    prompt = [Message("system", " ".join(book["task"]))]
    for given, reworded in zip(book["given"], book["reworded"], strict=True):
        prompt += [Message("user", f"Reword: {given}"), Message("assistant", reworded)]
    prompt.append(Message("user", f"Reword: {template}"))
    seeds = [rng.getrandbits(31) for _ in range(ATTEMPTS)]
    return {"prompt": [message._asdict() for message in prompt], "seeds": seeds}


def judged(
    answer: Mapping[str, Any],
    template: str,
    game: Game,
    turns: Sequence[Turn],
    speaker: str,
    move: Move,
) -> tuple[list[Wording], list[dict[str, Any]]]:
    """The grounded wordings, and for the record each text with the checks that it failed."""
    shots, attempts = phrasebook("llm.yaml")["reworded"], []
    for text in answer["texts"]:
        faults = rewording_faults(text, template, game, turns, speaker, move, shots)
        attempts.append({"text": text, "checks": sorted({fault.check for fault in faults})})
    texts = dict.fromkeys(attempt["text"] for attempt in attempts if not attempt["checks"])
    return [Wording(text, GROUP, answer["model"]) for text in texts], attempts
