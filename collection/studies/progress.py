"""A worker's steps after consent. Each does nothing unless the worker is at that step."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from collection.models import Participant, Stage, WayOut
from collection.studies.design import design_of
from collection.studies.stages import (
    finish,
    lock_participant,
    move_on,
    move_to,
    next_questionnaire,
)

CHECK_ATTEMPTS = 2


@transaction.atomic
def decline(participant: Participant) -> None:
    participant = lock_participant(participant.pk)
    if participant.stage == Stage.CONSENT:
        finish(participant, WayOut.DECLINED)


@transaction.atomic
def take_check(participant: Participant, answers: Sequence[str] = (), attempt: int = 1) -> None:
    """Join the waiting room if every answer is right. `attempt` makes a double click count once."""
    participant = lock_participant(participant.pk)
    if participant.stage != Stage.INSTRUCTIONS:
        return
    if list(answers) == [question.answer for question in design_of(participant.version).check]:
        move_to(participant, Stage.WAITING)
    elif attempt > participant.failed_checks:
        participant.failed_checks += 1
        if participant.failed_checks < CHECK_ATTEMPTS:
            move_to(participant, Stage.INSTRUCTIONS)
        else:
            finish(participant, WayOut.FAILED_CHECK)


@transaction.atomic
def respond(
    participant: Participant, name: str, game: int, answers: Mapping[str, int | str]
) -> None:
    participant = lock_participant(participant.pk)
    due = next_questionnaire(participant) if participant.stage == Stage.QUESTIONNAIRE else None
    if due is None or (due[0].name, due[1]) != (name, game):
        return
    dialogue_id = participant.seats.latest("pk").chat_id if game else None
    participant.responses.create(
        questionnaire=name, game=game, dialogue_id=dialogue_id, answers=dict(answers)
    )
    move_on(participant)


@transaction.atomic
def go_on(participant: Participant, leaving: Stage) -> None:
    """Leave a page that only needs reading: the break between games, or the debrief."""
    participant = lock_participant(participant.pk)
    if participant.stage == leaving:
        move_to(participant, Stage.WAITING if leaving == Stage.BREAK else Stage.DONE)
