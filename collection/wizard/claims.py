"""Shares the waiting steps among the wizards. Each holds at most one, and no two the same."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from collection.live import notices
from collection.models import Step
from collection.wizard.duty import on_duty


def waiting(project_id: int) -> QuerySet[Step]:
    return Step.objects.filter(chat__project=project_id, status=Step.Status.WAITING)


def open_to(project_id: int, wizard_id: int) -> Q:
    """A step is open to a wizard unless another, who is still on duty, holds it."""
    others = on_duty(project_id).exclude(wizard=wizard_id).values("wizard")
    return Q(wizard=None) | ~Q(wizard__in=others)


def hand_to(step: Step, wizard_id: int) -> None:
    """Keep a new step with the wizard who has just read its chat, before another can take it."""
    Step.objects.filter(pk=step.pk).update(wizard=wizard_id, claimed_at=timezone.now())


@transaction.atomic
def claim(project_id: int, wizard_id: int, chat_id: int | None = None) -> int | None:
    """Take this chat's step, or else the one that has waited longest, and return its chat.

    The wizard lets go of any other step.
    """
    free = open_to(project_id, wizard_id)
    candidates = waiting(project_id).filter(free).order_by("opened_at")
    if chat_id is not None:
        candidates = candidates.filter(chat=chat_id)
    taken, changed = None, 0
    for step in candidates:
        if step.wizard_id != wizard_id:
            # Conditional, because another wizard may have taken it since it was listed.
            still_free = Step.objects.filter(free, pk=step.pk, status=Step.Status.WAITING)
            changed = still_free.update(wizard=wizard_id, claimed_at=timezone.now())
        if changed or step.wizard_id == wizard_id:
            taken = step.chat_id
            break
    others = waiting(project_id).filter(wizard=wizard_id).exclude(chat=taken or 0)
    if changed + others.update(wizard=None, claimed_at=None):
        notices.after_commit(notices.console_group(project_id))
    return taken
