"""Withdrawal: removing what a worker wrote and answered."""

from django.db import transaction
from django.utils import timezone

from collection.models import Dialogue, Label, Participant, Step, Turn, WayOut
from collection.studies.departures import depart

REASON = "A participant withdrew their data"


@transaction.atomic
def withdraw(participant: Participant) -> None:
    """End their part if it is still going, and delete their words. What they are owed stays.

    The partner's turns go too, because replies repeat what was said. Each dialogue remains as an
    empty, excluded record, so that the partner's part can still be accounted for.
    """
    participant = depart(participant, WayOut.WITHDREW)
    dialogues = list(participant.seats.values_list("chat_id", flat=True))
    Step.objects.filter(chat__in=dialogues).delete()
    Label.objects.filter(dialogue__in=dialogues).delete()
    Turn.objects.filter(dialogue__in=dialogues).delete()
    Dialogue.objects.filter(pk__in=dialogues).update(excluded=REASON, outcome={})
    participant.responses.all().delete()
    participant.help_requests.all().delete()
    participant.withdrawn_at = participant.withdrawn_at or timezone.now()
    participant.holds_place = False
    participant.save(update_fields=["withdrawn_at", "holds_place"])
