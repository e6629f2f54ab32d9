"""Withdrawal: removing what a worker wrote and answered."""

from functools import partial

from django.db import models, transaction
from django.utils import timezone

from collection.models import Chat, Dialogue, Inference, Participant, Step, WayOut
from collection.studies.departures import depart
from negolab.discovery import app_modules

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
    Inference.objects.filter(chat__in=dialogues).delete()
    _empty(dialogues)
    Dialogue.objects.filter(pk__in=dialogues).update(excluded=REASON, outcome={})
    participant.responses.all().delete()
    participant.help_requests.all().delete()
    participant.withdrawn_at = participant.withdrawn_at or timezone.now()
    participant.holds_place = False
    participant.save(update_fields=["withdrawn_at", "holds_place"])
    for module in app_modules("withdrawals") if dialogues else ():
        # Snapshots and exports are files, which a rollback could not bring back.
        transaction.on_commit(partial(module.erase_copies, participant.study.corpus))


def _empty(dialogues: list[int]) -> None:
    """Delete all that deleting the dialogues would, except their chats.

    Following the relations reaches the tables of higher layers too, such as annotation queues.
    """
    for relation in Dialogue._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            owner = relation.field.model
            if owner is not Chat:
                owner._base_manager.filter(**{f"{relation.field.name}__in": dialogues}).delete()
