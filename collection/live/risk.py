"""The risk that a chat ends without a deal, for wizards and researchers.

It is worked out only when one of them looks, so a chat that nobody watches costs nothing.
"""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from agents import dialogue as record
from agents.forecast import FORECASTER
from agents.forecast.model import forecaster_of
from agents.forecast.trail import Trail
from agents.games import game_of
from collection.models import Chat, Seat, Turn
from negolab.models import TrainedModel

logger = logging.getLogger(__name__)

# How many of the latest messages have their risk shown.
RECENT = 12
_LEVELS = ((0.5, "high", "error"), (0.25, "raised", "warning"), (0, "low", "success"))


def risk_of(chat: Chat, turns: Sequence[record.Turn], agent: str | None) -> dict[str, Any] | None:
    """JSON of the risk now and after each recent turn, or None if the study asks for none."""
    return _risk(chat, _model_of(chat), turns, agent, RECENT)


def risks_of(chat_ids: Collection[int]) -> dict[int, dict[str, Any] | None]:
    """The risk now, for each of these chats that has a forecaster."""
    asked = Chat.objects.filter(pk__in=chat_ids, setup__forecaster__regex=".")
    chats = list(asked.select_related("dialogue"))
    if not chats:
        return {}
    turns = defaultdict(list)
    rows = Turn.objects.filter(dialogue__in=[chat.pk for chat in chats]).order_by("number")
    for pk, speaker, text, event in rows.values_list("dialogue", "speaker", "text", "event"):
        turns[pk].append(record.Turn(speaker, text, event=event or None))
    seated = set(Seat.objects.filter(chat__in=chats).values_list("chat", "speaker"))
    one_each = {chat.setup["forecaster"]: chat for chat in chats}
    models = {name: _model_of(chat) for name, chat in one_each.items()}
    risks = {}
    for chat in chats:
        sides = game_of(chat.dialogue.game, chat.dialogue.scenario).speakers
        agent = next((side for side in sides if (chat.pk, side) not in seated), None)
        risks[chat.pk] = _risk(chat, models[chat.setup["forecaster"]], turns[chat.pk], agent, 1)
    return risks


def _model_of(chat: Chat) -> TrainedModel | None:
    if not (name := chat.setup.get("forecaster")):
        return None
    models = TrainedModel.objects.filter(project=chat.project_id, kind=FORECASTER, name=name)
    return models.defer("manifest").first()


def _risk(
    chat: Chat,
    model: TrainedModel | None,
    turns: Sequence[record.Turn],
    agent: str | None,
    recent: int,
) -> dict[str, Any] | None:
    if not (name := chat.setup.get("forecaster")):
        return None
    shown: dict[str, Any] = {"model": name, "failed": True, "now": None, "turns": []}
    if model is None:
        return shown
    try:
        game = game_of(chat.dialogue.game, chat.dialogue.scenario)
        side = agent or game.speakers[1]
        risks = _trail(model.folder, chat.pk, side).follow(game, turns, recent)
    except Exception:
        # The console has to go on without it.
        logger.exception("The forecaster %r failed on chat %d", name, chat.pk)
        return shown
    points = [{"number": number, **_in_words(risk)} for number, risk in risks.items()]
    return shown | {"failed": False, "now": points[-1] if points else None, "turns": points}


@lru_cache(maxsize=512)
def _trail(folder: Path, chat_id: int, side: str) -> Trail:
    return Trail(forecaster_of(folder), side)


def _in_words(risk: float) -> dict[str, Any]:
    percent = round(100 * risk)
    level, tone = next((level, tone) for least, level, tone in _LEVELS if percent >= 100 * least)
    return {"percent": percent, "level": level, "tone": tone}
