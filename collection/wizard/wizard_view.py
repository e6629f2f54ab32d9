"""What a wizard's console shows: the list of chats, and the one that is open."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from agents.games.division import DivisionGame, Share
from agents.memory import remembering
from agents.policies.agent import Move
from agents.wording.social.memory import models_json, remember, strategy_of
from agents.wording.social.readback import share_after
from collection.live import kept, notices
from collection.live.log import ChatLog
from collection.live.replies import agent_side
from collection.live.risk import risk_of
from collection.live.social import earlier_games, is_social, outcome_of
from collection.models import Chat, Step
from collection.wizard.claims import waiting
from collection.wizard.duty import AUTOMATIC, on_duty
from collection.wizard.own_replies import emoticons_of

LIST_LENGTH = 60


@dataclass(frozen=True)
class ChatList:
    """Chats in progress, with whoever has waited longest on top. `studies` is in that order."""

    studies: dict[int, str]
    steps: dict[int, Step]
    wizards: set[int]
    total: int
    automatic: set[int]

    def shown_to(self, wizard_id: int) -> dict[str, Any]:
        chats = [
            {"id": chat_id, "study": study, "step": self._step(chat_id, wizard_id)}
            | ({"automatic": True} if chat_id in self.automatic else {})
            for chat_id, study in self.studies.items()
        ]
        return {"type": "list", "chats": chats, "total": self.total, "wizards": len(self.wizards)}

    def _step(self, chat_id: int, wizard_id: int) -> dict[str, Any] | None:
        if (step := self.steps.get(chat_id)) is None:
            return None
        holder = "me" if step.wizard_id == wizard_id else "other"
        return {
            "id": step.pk,
            "kind": step.kind,
            "waited": (timezone.now() - step.opened_at).total_seconds(),
            "holder": holder if step.wizard_id in self.wizards else None,
        }


def chat_list(project_id: int) -> ChatList:
    wizards = set(on_duty(project_id).values_list("wizard", flat=True))
    steps = {
        step.chat_id: step
        for step in waiting(project_id).defer("shown").order_by("opened_at")[:LIST_LENGTH]
    }
    live = Chat.objects.filter(project=project_id, ended_at=None)
    named = live.values_list("pk", "study__slug")
    studies = dict(named.filter(pk__in=steps)) | dict(named.order_by("pk")[:LIST_LENGTH])
    listed = list(dict.fromkeys([*steps, *studies]))[:LIST_LENGTH]
    automatic = set(Chat.objects.filter(AUTOMATIC, pk__in=listed).values_list("pk", flat=True))
    named_in_order = {pk: studies.get(pk, "") for pk in listed}
    return ChatList(named_in_order, steps, wizards, live.count(), automatic)


def chat_detail(project_id: int, chat_id: int, since: int = 0) -> dict[str, Any] | None:
    """With the turns from number `since` on. None unless the chat belongs to this project."""
    try:
        with kept.reading(chat_id) as log:
            return _detail(log, since) if log.chat.project_id == project_id else None
    except Chat.DoesNotExist:
        return None


def tell_watchers(log: ChatLog, since: int) -> None:
    """After a commit. Consoles of this process get the change itself, and others ask for it."""
    group, here = notices.chat_group(log.chat.pk), None
    # A console that asks meets the same fault, and logs it.
    with suppress(Exception), remembering(log.memory):
        here = _detail(log, since) if notices.is_heard_here(group) else None
    notices.hand_over(group, {}, here)


def _detail(log: ChatLog, since: int) -> dict[str, Any]:
    since = min(since, len(log.turns))
    return {
        "id": log.chat.pk,
        "study": log.chat.dialogue.meta["study"],
        "agent": log.agent,
        "ending": log.chat.get_ending_display() if log.ended else None,
        "since": since,
        "settled": log.settled,
        "turns": [_turn(log, number) for number in range(since, len(log.turns))],
        "panel": log.game.panel(log.agent or log.game.speakers[1], log.turns),
        "vocabulary": None if since else log.game.vocabulary(),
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
        "crossed": "seen" in turn.meta,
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
