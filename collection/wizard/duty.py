"""Who is on duty, and how many more chats they can serve."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from collection.models import Chat, Duty, Step

# Outlasts a reload and a few missed heartbeats.
DUTY_SECONDS = 15
# In a dialogue's meta.
UNATTENDED = "began_without_wizard"
AUTOMATIC = Q(setup__wizard__understand="auto", setup__wizard__choose="auto")


def on_duty(project_id: int) -> QuerySet[Duty]:
    return Duty.objects.filter(project=project_id, until__gt=timezone.now())


def wizard_capacity(project_id: int) -> int | None:
    """How many more chats that need a wizard may start now; None when nobody is on duty."""
    capacities = list(on_duty(project_id).values_list("capacity", flat=True))
    if not capacities:
        return None
    return max(0, sum(capacities) - _needing_a_wizard(project_id).count())


def has_wizard(chat: Chat) -> bool:
    """A chat that began with nobody on duty gets a wizard only once there is room for it."""
    capacity = sum(on_duty(chat.project_id).values_list("capacity", flat=True))
    if capacity and chat.dialogue.meta.get(UNATTENDED):
        return _needing_a_wizard(chat.project_id).filter(pk__lt=chat.pk).count() < capacity
    return capacity > 0


def _needing_a_wizard(project_id: int) -> QuerySet[Chat]:
    return Chat.objects.filter(project=project_id, ended_at=None).exclude(AUTOMATIC)


def stay_on_duty(project_id: int, wizard_id: int, capacity: int) -> None:
    until = timezone.now() + timedelta(seconds=DUTY_SECONDS)
    Duty.objects.update_or_create(
        project_id=project_id, wizard_id=wizard_id, defaults={"until": until, "capacity": capacity}
    )


def go_off_duty(project_id: int, wizard_id: int) -> None:
    Duty.objects.filter(project=project_id, wizard=wizard_id).update(until=timezone.now())
    held = Step.objects.filter(
        chat__project=project_id, status=Step.Status.WAITING, wizard=wizard_id
    )
    held.update(wizard=None, claimed_at=None)
