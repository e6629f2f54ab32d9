"""Steps that wait for the model process. Like a wizard's, each is a row with a deadline."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from collection.live.log import ChatLog
from collection.models import Inference

UNGROUNDED = "ungrounded"

# In a web process, the relay listens here, and so need not wait for its next look at the table.
on_opened: list[Callable[[int], object]] = []


def infer(
    log: ChatLog,
    task: Inference.Task,
    number: int,
    model: str,
    request: Callable[[], dict[str, Any]],
    seconds: float,
) -> Inference | None:
    """The closed inference for this task and turn, or None while the model has yet to answer.

    The caller then stops. The pipeline runs again when the row closes, and comes back here.
    """
    known = Inference.objects.filter(chat=log.chat, task=task, turn_number=number).first()
    if known is not None:
        return None if known.status == Inference.Status.WAITING else known
    close_inference(log, Inference.Status.SUPERSEDED)
    log.inference = Inference.objects.create(
        chat=log.chat,
        task=task,
        turn_number=number,
        model=model,
        request=request(),
        deadline=timezone.now() + timedelta(seconds=seconds),
    )
    for listener in on_opened:
        transaction.on_commit(partial(listener, log.inference.pk))
    return None


def fail_inference(asked: Inference, why: str) -> None:
    """The model answered, but with nothing of use. The dashboard counts it as a failure."""
    asked.status, asked.error = Inference.Status.FAILED, why
    asked.save(update_fields=["status", "error"])


def close_inference(log: ChatLog, status: Inference.Status, **fields: Any) -> None:
    if log.inference is not None:
        # The request only repeats the chat.
        Inference.objects.filter(pk=log.inference.pk).update(
            status=status, closed_at=timezone.now(), request=None, **fields
        )
        log.inference = None
