"""Leaving a participant's data out, and taking it back in. Neither touches their pay."""

from django.db import transaction

from agents.errors import InputError
from collection.models import Dialogue, Participant, WayOut
from collection.studies.departures import depart, free_place
from collection.studies.lifecycle import lock_study
from collection.studies.stages import lock_participant

MAX_REASON = 500
# Marks the dialogues that were left out here, so that restoring undoes no other exclusion.
_BECAUSE = "A participant was excluded: "


@transaction.atomic
def exclude(participant: Participant, reason: str) -> None:
    """Someone who is still taking part is stopped, which pays them and their partner in full."""
    reason = " ".join(reason.replace("\x00", "").split())
    if not reason:
        raise InputError("Give a reason for the exclusion.")
    if len(reason) > MAX_REASON:
        raise InputError(f"A reason has at most {MAX_REASON} characters.")
    if participant.consented_at is None:
        raise InputError("This person has not consented, so there is nothing to exclude.")
    participant = depart(participant, WayOut.STOPPED)
    participant.excluded = reason
    participant.save(update_fields=["excluded"])
    free_place(participant)
    _mark_dialogues(participant)


@transaction.atomic
def restore(participant: Participant) -> None:
    """A completed part takes its place again, even where that goes over the quota."""
    lock_study(participant.study_id)
    participant = lock_participant(participant.pk)
    if not participant.excluded:
        return
    participant.excluded = ""
    participant.holds_place = (
        participant.way_out == WayOut.COMPLETED and participant.withdrawn_at is None
    )
    participant.save(update_fields=["excluded", "holds_place"])
    _mark_dialogues(participant)


def _mark_dialogues(participant: Participant) -> None:
    """A dialogue stays out for as long as either of its people does."""
    for dialogue in Dialogue.objects.filter(chat__seats__participant=participant).only("excluded"):
        if dialogue.excluded and not dialogue.excluded.startswith(_BECAUSE):
            continue
        out = Participant.objects.filter(seats__chat=dialogue.pk).exclude(excluded="").first()
        dialogue.excluded = _BECAUSE + out.excluded if out else ""
        dialogue.save(update_fields=["excluded"])
