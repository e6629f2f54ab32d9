"""What a wizard's console shows: the list of chats, and the one that is open."""

from typing import Any

from django.utils import timezone

from agents.games.division import DivisionGame, Share
from agents.policies.agent import Move
from agents.wording.social.memory import models_json, remember, strategy_of
from agents.wording.social.readback import share_after
from collection.live.log import ChatLog
from collection.live.replies import agent_side
from collection.live.risk import risk_of
from collection.live.social import earlier_games, is_social, outcome_of
from collection.models import Chat, Step
from collection.wizard.claims import waiting
from collection.wizard.duty import on_duty
from collection.wizard.own_replies import emoticons_of

LIST_LENGTH = 60


def chat_list(project_id: int, wizard_id: int) -> dict[str, Any]:
    """Chats in progress, with whoever has waited longest on top."""
    now = timezone.now()
    wizards = set(on_duty(project_id).values_list("wizard", flat=True))
    steps = {
        step.chat_id: step
        for step in waiting(project_id).defer("shown").order_by("opened_at")[:LIST_LENGTH]
    }
    live = Chat.objects.filter(project=project_id, ended_at=None)
    named = live.values_list("pk", "study__slug")
    studies = dict(named.filter(pk__in=steps)) | dict(named.order_by("pk")[:LIST_LENGTH])
    chats = []
    for chat_id in list(dict.fromkeys([*steps, *studies]))[:LIST_LENGTH]:
        entry: dict[str, Any] = {"id": chat_id, "study": studies.get(chat_id, ""), "step": None}
        if step := steps.get(chat_id):
            holder = "me" if step.wizard_id == wizard_id else "other"
            entry["step"] = {
                "id": step.pk,
                "kind": step.kind,
                "waited": (now - step.opened_at).total_seconds(),
                "holder": holder if step.wizard_id in wizards else None,
            }
        chats.append(entry)
    return {"type": "list", "chats": chats, "total": live.count(), "wizards": len(wizards)}


def chat_detail(project_id: int, chat_id: int) -> dict[str, Any] | None:
    """None unless the chat belongs to this project."""
    if not Chat.objects.filter(pk=chat_id, project=project_id).exists():
        return None
    log = ChatLog.load(chat_id)
    return {
        "id": chat_id,
        "study": log.chat.study.slug,
        "agent": log.agent,
        "ending": log.chat.get_ending_display() if log.ended else None,
        "turns": [_turn(log, number) for number in range(len(log.turns))],
        "panel": log.game.panel(log.agent or log.game.speakers[1], log.turns),
        "vocabulary": log.game.vocabulary(),
        "models": _models(log) if is_social(log) else None,
        "risk": risk_of(log.chat, log.turns, log.agent),
        "step": _step(log, log.step) if log.step else None,
    }


def _models(log: ChatLog) -> list[dict[str, Any]]:
    now = remember(log.game.view(agent_side(log)), log.turns, outcome_of(log))
    return models_json([*earlier_games(log), now])


def _turn(log: ChatLog, number: int) -> dict[str, Any]:
    turn = log.turns[number]
    return {
        "number": number,
        "speaker": turn.speaker,
        "text": turn.text,
        "event": turn.event,
        "acts": None if turn.acts is None else [act.to_json() for act in turn.acts],
        "unsure": bool(turn.meta.get("unsure")),
        "rephrases": turn.meta.get("rephrases"),
        "strategy": strategy_of(turn),
    }


def _step(log: ChatLog, step: Step) -> dict[str, Any]:
    wizard = log.setup.wizard
    shown: dict[str, Any] = {
        "id": step.pk,
        "kind": step.kind,
        "turn": step.turn_number,
        "seconds": wizard.deadline_seconds,
        "seconds_left": (step.deadline - timezone.now()).total_seconds(),
    }
    if step.kind == Step.Kind.UNDERSTAND:
        # In manual mode the reading stays on the server, where it cannot sway the wizard.
        return shown | {
            "reading": step.shown["reading"] if wizard.understand == "suggest" else None
        }
    return shown | {
        "move": step.shown["move"],
        "wordings": step.shown["wordings"],
        "draw": len(step.shown.get("earlier", [])),
        "suggest": wizard.choose == "suggest",
        "edit": wizard.edit or wizard.override,
        "override": wizard.override,
        "emoticons": emoticons_of(log),
        "share": _share(log, Move.from_json(step.shown["move"])),
    }


def _share(log: ChatLog, move: Move) -> Share | None:
    """In the division game, what the agent takes under this move."""
    if not isinstance(log.game, DivisionGame):
        return None
    return share_after(log.game.counts, log.turns, agent_side(log), move) or None
