"""Workers' questions and reports, and the researcher's answers."""

from collections import Counter

from django.db import transaction
from django.utils import timezone

from agents.errors import InputError
from collection.models import HelpRequest, Participant, WayOut
from collection.studies.departures import depart, open_seat
from collection.studies.lifecycle import lock_study
from negolab.models import Project, User

MAX_CHARACTERS = 2000
MAX_UNANSWERED = 10


def ask(participant: Participant, text: str) -> HelpRequest:
    text = _checked(text)
    unanswered = participant.help_requests.filter(answered_at=None)
    if repeated := unanswered.filter(text=text).first():
        return repeated
    if unanswered.count() >= MAX_UNANSWERED:
        raise InputError("The researcher has your messages. Please wait for an answer.")
    seat = open_seat(participant)
    return participant.help_requests.create(
        text=text, stage=participant.stage, dialogue_id=seat.chat_id if seat else None
    )


@transaction.atomic
def report(participant: Participant, text: str) -> None:
    """Tell the researcher about the latest partner, and end the chat if it is still going."""
    text = _checked(text)
    lock_study(participant.study_id)
    seat = participant.seats.select_related("chat").order_by("pk").last()
    if seat is None:
        raise InputError("You have not had a partner yet.")
    participant.help_requests.get_or_create(
        kind=HelpRequest.Kind.REPORT,
        dialogue_id=seat.chat_id,
        defaults={"text": text, "stage": participant.stage},
    )
    if seat.chat.ended_at is None:
        depart(participant, WayOut.REPORTED_PARTNER)


def answer(request: HelpRequest, text: str, user: User) -> None:
    request.answer, request.answered_by, request.answered_at = _checked(text), user, timezone.now()
    request.save(update_fields=["answer", "answered_by", "answered_at"])


def unanswered_in(project: Project) -> Counter[int]:
    """How many messages wait for an answer, by their study's ID."""
    waiting = HelpRequest.objects.filter(participant__study__project=project, answered_at=None)
    return Counter(waiting.values_list("participant__study", flat=True))


def _checked(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\x00", "").strip()
    if not text:
        raise InputError("Write a message first.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A message has at most {MAX_CHARACTERS:,} characters.")
    return text
