"""Moving a participant from stage to stage. Callers hold a transaction and the row's lock."""

from datetime import datetime, timedelta

from django.utils import timezone

from collection.models import Participant, Stage, WayOut
from collection.studies.design import design_of
from collection.studies.pay import settle
from collection.studies.questions import Questionnaire

_TIMED_PAGES = (Stage.INSTRUCTIONS, Stage.QUESTIONNAIRE, Stage.BREAK)


def lock_participant(participant_id: int) -> Participant:
    rows = Participant.objects.select_for_update(of=("self",), no_key=True)
    return rows.select_related("study", "version").get(pk=participant_id)


def move_to(participant: Participant, stage: Stage, now: datetime | None = None) -> None:
    """Save the participant at this stage, with its deadline."""
    now = now or timezone.now()
    limits = design_of(participant.version).limits
    if participant.stage == Stage.WAITING:
        waited = (now - participant.stage_at).total_seconds()
        participant.waited_seconds += min(max(waited, 0), limits.waiting_seconds)
    participant.stage, participant.stage_at, participant.due_at = stage, now, None
    participant.reached.setdefault(stage.value, now.isoformat())
    if stage in _TIMED_PAGES:
        participant.due_at = now + timedelta(seconds=limits.page_seconds)
    elif stage == Stage.WAITING:
        participant.seen_at = now
        participant.due_at = waiting_deadline(participant, now)
    participant.save()


def waiting_deadline(participant: Participant, seen_at: datetime) -> datetime:
    limits = design_of(participant.version).limits
    return min(
        participant.stage_at + timedelta(seconds=limits.waiting_seconds),
        seen_at + timedelta(seconds=limits.away_seconds),
    )


def finish(participant: Participant, way_out: WayOut, now: datetime | None = None) -> None:
    """End their part, once. Pay is settled here, so closing the tab at the debrief costs nothing.

    Only a completed part keeps its place. Everyone who entered a game gets the debrief.
    """
    if participant.way_out:
        return
    now = now or timezone.now()
    participant.way_out, participant.finished_at = way_out, now
    participant.holds_place &= way_out == WayOut.COMPLETED
    debriefed = Stage.GAME in participant.reached and design_of(participant.version).debrief
    move_to(participant, Stage.DEBRIEF if debriefed else Stage.DONE, now)
    settle(participant)


def next_questionnaire(participant: Participant) -> tuple[Questionnaire, int] | None:
    """The first that is due and unanswered, with the number of its game (0 for the end)."""
    design, played = design_of(participant.version), len(participant.scores)
    due = [(q, played) for q in design.questionnaires if q.when == "each_game"]
    if played >= design.games:
        due += [(q, 0) for q in design.questionnaires if q.when == "end"]
    answered = set(participant.responses.values_list("questionnaire", "game"))
    return next(((q, game) for q, game in due if (q.name, game) not in answered), None)


def move_on(participant: Participant) -> None:
    """Go to whatever follows a game or a questionnaire."""
    if next_questionnaire(participant):
        move_to(participant, Stage.QUESTIONNAIRE)
    elif len(participant.scores) < design_of(participant.version).games:
        move_to(participant, Stage.BREAK)
    else:
        finish(participant, WayOut.COMPLETED)
