"""UNDERSTAND: the automatic reading of a message, and how any reading is recorded."""

import logging
from collections.abc import Iterable
from functools import partial
from typing import Any

from agents.dialogue import ACCEPT, Act, Turn
from agents.games.travel.acts import PRICE
from agents.neural.serving import SERVED
from agents.understanding import understander_of
from agents.understanding.division.extras import SPACY
from agents.understanding.division.questions import question
from agents.understanding.findings import DOUBTFUL
from agents.understanding.understander import SURE
from collection.live.inferences import infer
from collection.live.log import ChatLog, Maker
from collection.models import Inference, Label, Source
from negolab.models import TrainedModel

logger = logging.getLogger(__name__)

RULES = "rules"


def automatic_reading(log: ChatLog, number: int) -> dict[str, Any] | None:
    """JSON of the study's understander's reading. If a model fails, the rules stand in.

    None while the model process has yet to answer.
    """
    name, model = log.setup.understander, _model(log)
    if name != SPACY and (model is None or model.kind not in SERVED):
        return reading_at_once(log, number)
    turn = log.turns[number]
    request = partial(question, log.game, _as_seen(log, number), turn.speaker, turn.text)
    asked = infer(log, Inference.Task.READ, number, name, request, log.setup.agent.model_seconds)
    if asked is None:
        return None
    if asked.answer is None:
        return reading_at_once(log, number)
    return _guarded(turn, {**asked.answer, "source": Source.MODEL, "author": name})


def reading_at_once(log: ChatLog, number: int) -> dict[str, Any]:
    """The best reading that can be had without the model process."""
    name, model = log.setup.understander, _model(log)
    if name == RULES:
        return _by_rules(log, number)
    if model is not None and model.kind not in SERVED:
        try:
            return _read(log, number, model)
        except Exception:
            logger.exception("The model %r could not read a turn of chat %d", name, log.chat.pk)
    return _by_rules(log, number) | {"fallback_from": name}


def _model(log: ChatLog) -> TrainedModel | None:
    if (name := log.setup.understander) in (RULES, SPACY):
        return None
    return TrainedModel.objects.filter(project=log.chat.project_id, name=name).first()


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
    reading = understander.read(log.game, _as_seen(log, number), turn.speaker, turn.text)
    source, author = (Source.MODEL, model.name) if model else (Source.RULE, understander.name)
    return _guarded(turn, reading.to_json() | {"source": source, "author": author})


def _as_seen(log: ChatLog, number: int) -> list[Turn]:
    """The turns before a message, less the partner's that it crossed on the way."""
    turn, before = log.turns[number], log.turns[:number]
    if (seen := turn.meta.get("seen")) is None:
        return before
    return [*before[:seen], *(own for own in before[seen:] if own.speaker == turn.speaker)]


def accepts_unseen(turn: Turn, acts: Iterable[Act]) -> bool:
    """A bare yes that crossed an offer would accept terms that its writer has not seen."""
    # In the travel game the rules fill in the price, which may since buy something else.
    bare = (act.intent == ACCEPT and (act.value is None or act.issue == PRICE) for act in acts)
    return "seen" in turn.meta and any(bare)


def _guarded(turn: Turn, reading: dict[str, Any]) -> dict[str, Any]:
    if accepts_unseen(turn, map(Act.from_json, reading["acts"])):
        return reading | {"confidence": min(reading["confidence"], DOUBTFUL)}
    return reading


def record_automatic(
    log: ChatLog,
    number: int,
    reading: dict[str, Any],
    instead_of_wizard: str | None = None,
    **notes: Any,
) -> None:
    """`instead_of_wizard` says why, in a study that would have had a wizard read the turn."""
    meta = {
        "unsure": reading["confidence"] < SURE,
        "unclear": reading["unclear"],
        "preferences": reading.get("preferences"),
        "fallback_from": reading.get("fallback_from"),
        "fault": reading.get("fault"),
        "instead_of_wizard": instead_of_wizard,
        **notes,
    }
    log.label(
        number,
        tuple(map(Act.from_json, reading["acts"])),
        Maker(reading["source"], reading["author"]),
        Label.Task.LIVE,
        confidence=reading["confidence"],
        meta={key: value for key, value in meta.items() if value},
    )
