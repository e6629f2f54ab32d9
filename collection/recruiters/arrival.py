"""From a platform's link to a participant, and from their last page back to the platform."""

from collections.abc import Callable, Collection

from django.db import transaction

from agents.errors import InputError
from collection.models import Participant, Payment, PlatformId, Study, WayOut
from collection.recruiters.platforms import RECRUITERS
from collection.recruiters.reconciliation import HANDED_IN
from collection.recruiters.recruiter import Doorstep, Ending, HandBack, Visit
from collection.studies.design import design_of
from collection.studies.entry import Identity, enrol, readmit
from collection.studies.lifecycle import lock_study
from collection.studies.pay import PAID_IN_FULL


def arrive(
    study: Study, visit: Visit, tokens: Collection[str], if_new: Callable[[], None] = lambda: None
) -> Participant | Doorstep:
    """The visitor's one record in this study. Raises InputError with a reason to show them."""
    version = study.current
    if version is None:
        raise InputError("This study has not started yet.")
    design = design_of(version)
    setup = design.recruiter
    identity = RECRUITERS[setup.platform].identify(setup, visit)
    if isinstance(identity, Doorstep):
        terms = {"title": design.title, "pay": design.pay, "games": design.games}
        return Doorstep(identity.template, {**terms, **identity.context})
    participant = (
        _enrol_named(study, identity, if_new)
        if identity
        else enrol(study, tokens=tokens, if_new=if_new)
    )
    if participant.way_out == WayOut.FULL and setup.platform == "prolific":
        from collection.recruiters.prolific.listings import sync_for_door

        sync_for_door(study)
        return readmit(participant)
    return participant


@transaction.atomic
def _enrol_named(study: Study, identity: Identity, if_new: Callable[[], None]) -> Participant:
    lock_study(study.pk)
    # An ID in other capitals is the same person, who would otherwise be paid again.
    records = PlatformId.objects.filter(
        study__project=study.project_id,
        platform=identity.platform,
        worker_id__iexact=identity.worker_id,
    )
    if known := records.filter(study=study).first():
        _resume(known, identity)
    spelling = (known or records.first() or identity).worker_id
    return enrol(study, Identity(identity.platform, spelling, identity.details), if_new=if_new)


def _resume(known: PlatformId, identity: Identity) -> None:
    """Follow someone who accepted the task anew, but never let one part claim two rewards."""
    same_task = known.details.get("task") == identity.details.get("task")
    if known.participant.consented_at and not same_task:
        raise InputError(
            "You have already joined this study through another task, and can take part only "
            "once. Please return this one."
        )
    if known.details.get("submission") != identity.details.get("submission") and (
        not known.participant.consented_at or known.details.get("status") is None
    ):
        known.details = dict(identity.details)
        known.save(update_fields=["details"])


def hand_back(participant: Participant, code: str) -> HandBack | None:
    """None for simulated workers and previews, and once the platform has their submission."""
    if not participant.real:
        return None
    known = PlatformId.objects.filter(participant=participant).first()
    if known and known.details.get("status") in HANDED_IN:
        return None
    identity = Identity(known.platform, known.worker_id, known.details) if known else None
    due = participant.payments.exclude(state=Payment.State.NOT_DUE)
    earned = participant.way_out in PAID_IN_FULL or due.exists()
    recruiter = RECRUITERS[known.platform if known else "link"]
    return recruiter.hand_back(
        design_of(participant.version).recruiter, Ending(identity, code, earned)
    )
