"""UNDERSTAND: the automatic reading of a message, and how any reading is recorded."""

import logging
from typing import Any

from agents.dialogue import Act
from agents.understanding import understander_of
from agents.understanding.understander import SURE
from collection.live.log import ChatLog, Maker
from collection.models import Label, Source
from negolab.models import TrainedModel

logger = logging.getLogger(__name__)

RULES = "rules"


def automatic_reading(log: ChatLog, number: int) -> dict[str, Any]:
    """JSON of the study's understander's reading. If a model fails, the rules stand in."""
    name = log.setup.understander
    if name == RULES:
        return _by_rules(log, number)
    try:
        return _read(log, number, TrainedModel.objects.get(project=log.chat.project_id, name=name))
    except Exception:
        logger.exception("The model %r could not read a turn of chat %d", name, log.chat.pk)
        return _by_rules(log, number) | {"fallback_from": name}


def _by_rules(log: ChatLog, number: int) -> dict[str, Any]:
    try:
        return _read(log, number, None)
    except Exception:
        # The browser would resend the message for ever, and all later ones would wait behind it.
        logger.exception("The rules could not read a turn of chat %d", log.chat.pk)
        nothing: dict[str, Any] = {"acts": [], "confidence": 0.0, "unclear": None, "fault": True}
        return nothing | {"source": Source.RULE, "author": RULES}


def _read(log: ChatLog, number: int, model: TrainedModel | None) -> dict[str, Any]:
    understander, turn = understander_of(model.folder if model else None), log.turns[number]
    reading = understander.read(log.game, log.turns[:number], turn.speaker, turn.text)
    return {
        "acts": [act.to_json() for act in reading.acts],
        "confidence": round(reading.confidence, 4),
        "unclear": reading.unclear,
        "source": Source.MODEL if model else Source.RULE,
        "author": model.name if model else understander.name,
    }


def record_automatic(
    log: ChatLog, number: int, reading: dict[str, Any], instead_of_wizard: str | None = None
) -> None:
    """`instead_of_wizard` says why, in a study that would have had a wizard read the turn."""
    meta = {
        "unsure": reading["confidence"] < SURE,
        "unclear": reading["unclear"],
        "fallback_from": reading.get("fallback_from"),
        "fault": reading.get("fault"),
        "instead_of_wizard": instead_of_wizard,
    }
    log.label(
        number,
        tuple(map(Act.from_json, reading["acts"])),
        Maker(reading["source"], reading["author"]),
        Label.Task.LIVE,
        confidence=reading["confidence"],
        meta={key: value for key, value in meta.items() if value},
    )
