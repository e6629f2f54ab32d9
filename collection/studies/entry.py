"""Coming into a study: one record for each worker, and a place once they consent."""

import secrets
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from django.core import signing
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode

from agents.errors import InputError
from collection.models import Participant, PlatformId, Stage, Study, WayOut
from collection.studies.budget import has_room
from collection.studies.design import design_of
from collection.studies.lifecycle import lock_study, trial_version
from collection.studies.places import draw_condition, lacks_partner
from collection.studies.stages import finish, lock_participant, move_to

PILOT_SECONDS = 24 * 3600
# Being turned away for one of these is not final: the study may have room on the next visit.
TEMPORARY = (WayOut.FULL, WayOut.PAUSED, WayOut.CLOSED)


@dataclass(frozen=True, slots=True)
class Identity:
    """Who a recruiting platform says that a visitor is."""

    platform: str
    worker_id: str
    details: Mapping[str, str] = field(default_factory=dict)


@transaction.atomic
def enrol(
    study: Study,
    identity: Identity | None = None,
    *,
    tokens: Collection[str] = (),
    if_new: Callable[[], None] = lambda: None,
) -> Participant:
    """The visitor's record in this study, made on their first visit. It takes no place yet.

    `tokens` are those that their browser remembers. They identify a visitor who has no platform
    ID. Someone who is turned away gets a record too, with the reason as its way out. `if_new` can
    raise to keep a record from being made.
    """
    study = lock_study(study.pk)
    version = study.current
    if version is None:
        raise InputError("This study has not started yet.")
    theirs = (
        Q(platform_id__platform=identity.platform, platform_id__worker_id=identity.worker_id)
        if identity
        else Q(token__in=tokens)
    )
    participant = study.participants.real().filter(theirs).last()
    if participant is None:
        if_new()
        participant = Participant(study=study, version=version)
        move_to(participant, Stage.CONSENT)
        if identity:
            PlatformId.objects.create(
                participant=participant,
                study=study,
                platform=identity.platform,
                worker_id=identity.worker_id,
                details=dict(identity.details),
            )
    return readmit(participant, tokens)


def readmit(participant: Participant, tokens: Collection[str] = ()) -> Participant:
    """Bring someone who has not consented up to date with the study's state and version."""
    if not _undecided(participant):
        return participant
    version = participant.study.current or participant.version
    # Most visits change nothing, and then need no write lock.
    if version == participant.version and participant.way_out == _refusal(participant, tokens):
        return participant
    with transaction.atomic():
        lock_study(participant.study_id)
        participant = lock_participant(participant.pk)
        if not _undecided(participant):
            return participant
        participant.payments.all().delete()
        participant.version, participant.way_out, participant.finished_at = version, "", None
        participant.reached.pop(Stage.DONE, None)
        move_to(participant, Stage.CONSENT)
        if refusal := _refusal(participant, tokens):
            finish(participant, WayOut(refusal))
    return participant


def _undecided(participant: Participant) -> bool:
    turned_away = participant.way_out in TEMPORARY and participant.consented_at is None
    return participant.real and (participant.stage == Stage.CONSENT or turned_away)


@transaction.atomic
def consent(participant: Participant) -> None:
    """Give them a place, unless the last one went while they were reading."""
    lock_study(participant.study_id)
    participant = lock_participant(participant.pk)
    if participant.stage != Stage.CONSENT:
        return
    condition = draw_condition(participant)
    if (refusal := _refusal(participant)) or condition is None:
        finish(participant, WayOut(refusal or WayOut.FULL))
        return
    participant.condition = participant.condition or condition.name
    participant.holds_place, participant.consented_at = True, timezone.now()
    move_to(participant, Stage.INSTRUCTIONS)


def _barred(participant: Participant, tokens: Collection[str]) -> bool:
    slugs = design_of(participant.version).entry.barred
    if not slugs:
        return False
    theirs = Q(token__in=tokens)
    if known := PlatformId.objects.filter(participant=participant).first():
        theirs |= Q(platform_id__platform=known.platform, platform_id__worker_id=known.worker_id)
    earlier = Participant.objects.real().filter(
        theirs, study__project=participant.study.project_id, study__slug__in=slugs
    )
    return earlier.exclude(consented_at=None).exists()


def _refusal(participant: Participant, tokens: Collection[str] = ()) -> str:
    """The way out that applies to them now, or "" if they may go on."""
    if participant.real and _barred(participant, tokens):
        return WayOut.BARRED
    if participant.real and participant.study.state == Study.State.PAUSED:
        return WayOut.PAUSED
    if participant.real and participant.study.state == Study.State.CLOSED:
        return WayOut.CLOSED
    if (condition := draw_condition(participant)) is None:
        return WayOut.FULL
    people = 1 if lacks_partner(participant, condition) else condition.people
    return WayOut.FULL if participant.real and not has_room(participant, people) else ""


def pilot_link(study: Study, cohort: str = "") -> str:
    """A path that admits simulated workers for a day, in any state, to the draft as it stands.

    Each link is a cohort with places of its own, so a second pilot does not find the study full.
    """
    cohort = cohort or f"pilot-{secrets.token_hex(4)}"
    ticket = signing.dumps([trial_version(study).pk, cohort], salt=f"pilot:{study.secret}")
    return f"{reverse('worker:door', args=[study.slug])}?{urlencode({'pilot': ticket})}"


@transaction.atomic
def enrol_simulated(study: Study, ticket: str) -> Participant:
    """A new simulated worker. `ticket` is the `pilot` parameter of a pilot link."""
    try:
        version, cohort = signing.loads(ticket, salt=f"pilot:{study.secret}", max_age=PILOT_SECONDS)
    except signing.BadSignature:
        raise InputError("This pilot link is not valid, or is more than a day old.") from None
    participant = Participant(study=study, version_id=version, cohort=cohort, simulated=True)
    move_to(participant, Stage.CONSENT)
    return participant


@transaction.atomic
def enrol_preview(study: Study, condition: str = "") -> Participant:
    """A researcher's own walk through the draft, in this condition or in a drawn one."""
    version = trial_version(study)
    participant = Participant(study=study, version=version, cohort=Participant.PREVIEW)
    participant.condition = design_of(version).condition(condition).name if condition else ""
    move_to(participant, Stage.CONSENT)
    return participant
