"""All that a worker's browser learns of a chat.

Built field by field, so that the other side's scorecard, the condition, the readings and the
wizard cannot slip in.
"""

from typing import Any

from django.utils import timezone

from agents.games.travel.game import TravelGame
from collection.live.limits import limits_of
from collection.live.log import ChatLog
from collection.models import Chat

OFFER_EVENT = "offer"


def worker_state(log: ChatLog, speaker: str, since: int = 0) -> dict[str, Any]:
    """The turns from number `since` on, and the present state of everything else.

    The panel reflects the first `applied` turns, so those are what a signature vouches for.
    """
    since = min(since, len(log.turns))
    answered = len(log.turns)
    while log.agent_owes_reply and answered and log.turns[answered - 1].speaker != log.agent:
        answered -= 1
    return {
        "type": "state",
        "since": since,
        "count": len(log.turns),
        "turns": [_turn(log, number, speaker) for number in range(since, len(log.turns))],
        "panel": log.game.panel(speaker, log.turns[:answered]),
        "applied": answered if log.unread is None else min(answered, log.unread),
        "typing": log.agent_owes_reply,
        "offer_buttons": log.agent is None,
        "clock": None if log.ended else _clock(log, speaker),
        "result": _result(log, speaker) if log.ended else None,
    }


def _turn(log: ChatLog, number: int, speaker: str) -> dict[str, Any]:
    turn, mine = log.turns[number], log.turns[number].speaker == speaker
    shown = {"number": number, "mine": mine, "text": turn.text, "event": turn.event}
    if mine:
        shown["key"] = log.rows[number].client_key
    if turn.event == OFFER_EVENT and turn.acts:
        game, act = log.game, turn.acts[0]
        travel = game.button_text(act) if isinstance(game, TravelGame) else ""
        shown["terms"] = travel or f"{act.issue}: {act.value}"
    return shown


def _clock(log: ChatLog, speaker: str) -> dict[str, float]:
    """Seconds until the game ends, and until this person counts as idle."""
    names = {Chat.Ending.TIME_LIMIT: "game", Chat.Ending.IDLE: "idle"}
    return {
        names[limit.ending]: round((limit.at - timezone.now()).total_seconds(), 1)
        for limit in limits_of(log)
        if limit.ending in names and limit.by in ("", speaker)
    }


def _result(log: ChatLog, speaker: str) -> dict[str, Any]:
    dialogue = log.chat.dialogue
    return {
        "status": dialogue.status,
        "message": _ending_message(log.chat, mine=log.chat.ended_by in ("", speaker)),
        "score": dialogue.outcome.get("scores", {}).get(speaker),
    }


def _ending_message(chat: Chat, *, mine: bool) -> str:
    ending = Chat.Ending
    own, partners = {
        ending.DEAL: ("You have a deal.", ""),
        ending.WALKED_AWAY: ("You walked away, so there is no deal.", "Your partner walked away."),
        ending.MISMATCHED: ("You two entered different splits, so there is no deal.", ""),
        ending.TIME_LIMIT: ("Time ran out before a deal was signed.", ""),
        ending.TURN_LIMIT: ("The chat reached its message limit before a deal was signed.", ""),
        ending.LEFT: ("The game ended because you left or were offline.", "Your partner left."),
        ending.IDLE: ("The game ended after a long silence.", "Your partner stopped answering."),
        ending.REPORTED: ("You reported your partner.", "Your partner ended the chat."),
        ending.WITHDRAWN: ("You withdrew from the study.", "Your partner left."),
        ending.STOPPED: ("The researcher stopped this game.", ""),
    }[ending(chat.ending)]
    return own if mine or not partners else partners
