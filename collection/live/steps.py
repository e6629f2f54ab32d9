"""Steps that wait for a wizard: opening one, closing it, and what happens on its deadline."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.utils import timezone

from agents.policies.agent import Move
from agents.wording.realiser import Wording
from collection.live.automation import chooser_in
from collection.live.log import ChatLog
from collection.live.readings import record_automatic
from collection.live.replies import record_reply
from collection.models import Step

# Why a step that was a wizard's ran by itself. Recorded as `instead_of_wizard`.
DEADLINE, NOBODY_ON_DUTY, CHAT_ENDED = "deadline", "nobody_on_duty", "chat_ended"


def proposal(move: Move, wordings: list[Wording]) -> dict[str, Any]:
    return {"move": move.to_json(), "wordings": [asdict(wording) for wording in wordings]}


def open_step(log: ChatLog, kind: Step.Kind, number: int, shown: dict[str, Any]) -> None:
    deadline = timezone.now() + timedelta(seconds=log.setup.wizard.deadline_seconds)
    log.step = Step.objects.create(
        chat=log.chat, kind=kind, turn_number=number, shown=shown, deadline=deadline
    )


def close_step(log: ChatLog, status: Step.Status, **fields: Any) -> None:
    if log.step is not None:
        Step.objects.filter(pk=log.step.pk).update(
            status=status, closed_at=timezone.now(), **fields
        )
        log.step = None


def time_out(log: ChatLog, step: Step) -> None:
    """Use the automatic answer that the wizard did not get to, and mark it so."""
    if step.kind == Step.Kind.UNDERSTAND:
        close_step(log, Step.Status.TIMED_OUT)
        record_automatic(log, step.turn_number, step.shown["reading"], DEADLINE)
    else:
        draws = [*step.shown.get("earlier", []), step.shown]
        # A move that the wizard was still putting together is not the automatic answer.
        draw = max(n for n, shown in enumerate(draws) if shown["move"] == draws[0]["move"])
        move, wording = Move.from_json(draws[draw]["move"]), Wording(**draws[draw]["wordings"][0])
        chosen = {"text": wording.text, "wording": 0, "strategy": wording.group, "automatic": True}
        close_step(log, Step.Status.TIMED_OUT, chosen=chosen | {"draw": draw})
        chooser = chooser_in(draws[draw])
        record_reply(log, move, wording, chooser=chooser, meta={"instead_of_wizard": DEADLINE})
