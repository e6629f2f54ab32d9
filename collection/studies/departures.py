"""Leaving a study before its end, by the worker's choice or by someone else's."""

from django.db import transaction

from collection.live.chats import end_chat
from collection.models import Chat, Participant, Seat, WayOut
from collection.studies.lifecycle import lock_study
from collection.studies.stages import finish, lock_participant

_ENDINGS = {
    WayOut.WITHDREW: Chat.Ending.WITHDRAWN,
    WayOut.REPORTED_PARTNER: Chat.Ending.REPORTED,
    WayOut.STOPPED: Chat.Ending.STOPPED,
}


def open_seat(participant: Participant) -> Seat | None:
    return participant.seats.filter(chat__ended_at=None).first()


@transaction.atomic
def depart(participant: Participant, way_out: WayOut) -> Participant:
    """End their part now, at whatever stage, and with it their chat. A partner is paid.

    Someone whose part has already ended keeps their way out.
    """
    lock_study(participant.study_id)
    seat = open_seat(participant)
    if seat:
        Chat.objects.select_for_update(no_key=True).get(pk=seat.chat_id)
    participant = lock_participant(participant.pk)
    finish(participant, way_out)
    if seat and open_seat(participant):
        end_chat(seat.chat_id, _ENDINGS.get(way_out, Chat.Ending.LEFT), seat.speaker)
    return participant


def free_place(participant: Participant) -> None:
    """Let someone else have the place of a completed part that was returned or excluded."""
    Participant.objects.filter(pk=participant.pk).update(holds_place=False)
    participant.holds_place = False
