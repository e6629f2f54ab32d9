"""A study's counterpart on Prolific: creating it, publishing it, and following its submissions."""

import logging
import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.html import linebreaks

from agents.errors import InputError
from collection.models import Listing, Payment, Study, WayOut
from collection.recruiters.prolific.api import Amount, Api, RemoteStudy
from collection.recruiters.prolific.codes import exit_codes
from collection.recruiters.prolific.entry import Prolific
from collection.recruiters.prolific.signatures import leads_to
from collection.recruiters.reconciliation import Submission, reconcile
from collection.recruiters.recruiter import description, places_wanted
from collection.studies.design import Design, design_of
from collection.studies.pay import completion_code

logger = logging.getLogger(__name__)

DRAFT = "UNPUBLISHED"
DOOR_SYNC_EVERY = timedelta(seconds=10)
# For each action, the status from which it leads.
TRANSITIONS = {"PUBLISH": DRAFT, "PAUSE": "ACTIVE", "START": "PAUSED"}


def listing_of(study: Study) -> Listing:
    listing = Listing.objects.filter(study=study).first()
    if listing is None:
        raise InputError("First create or connect the study on Prolific, under Recruit.")
    return listing


def save_draft(study: Study, door: str) -> Listing:
    """Create the draft on Prolific or bring it up to date. Filters set there are left alone."""
    api, fields = Api(study.project), _fields(study, _launched(study), door)
    listing = Listing.objects.filter(study=study).first()
    if listing is None:
        return _remember(api, study, api.create_study(fields))
    remote = api.study(listing.external_id)
    if remote.status == DRAFT:
        remote = api.update_study(remote.id, fields)
    return _remember(api, study, remote)


def connect(study: Study, door: str, external_id: str) -> Listing:
    """Adopt a study that was made on Prolific's website."""
    if not re.fullmatch(r"[A-Za-z0-9]{1,64}", external_id):
        raise InputError("Give only the study's ID, the last part of its address on Prolific.")
    api = Api(study.project)
    remote = api.study(external_id)
    if not leads_to(remote.external_study_url or "", door):
        raise InputError(f"That study on Prolific does not send people to {door}.")
    return _remember(api, study, remote)


def forget_draft(study: Study) -> None:
    Listing.objects.filter(study=study, status=DRAFT).delete()


def transition(study: Study, door: str, action: str) -> Listing:
    """Publish, pause or resume. Doing so again changes nothing."""
    api, seen = Api(study.project), listing_of(study)
    remote = api.study(seen.external_id)
    cost = api.cost(remote.id)
    listing = _store(study, remote, cost)
    if remote.status != TRANSITIONS[action]:
        return listing
    if action != "PAUSE" and study.state != Study.State.RUNNING:
        raise InputError("Everyone would be turned away, because this study is not running.")
    if action == "PUBLISH":
        if cost is None:
            raise InputError(
                "Not published, because Prolific did not say what it would cost. Try again, or "
                "check its reward and currency and publish it on Prolific's website."
            )
        if faults := list(_differences(study, listing, remote, door)):
            raise InputError(f"Not published. {' '.join(faults)}")
        if listing.cost != seen.cost:
            raise InputError("Not published, because the cost has changed. Look at it first.")
    return _remember(api, study, api.transition(remote.id, action))


def sync(study: Study, api: Api) -> list[Submission]:
    submissions = [
        Submission(entry.id, entry.participant_id or "", entry.status, entry.study_code or "")
        for entry in api.submissions(listing_of(study).external_id)
    ]
    reconcile(study, "Prolific's API", submissions)
    return submissions


def refresh(study: Study, api: Api) -> Listing:
    return _remember(api, study, api.study(listing_of(study).external_id))


def sync_for_door(study: Study) -> None:
    """Prolific sends a replacement as soon as someone returns, before any button is pressed."""
    now = timezone.now()
    due = Listing.objects.filter(study=study, asked_at__lte=now - DOOR_SYNC_EVERY)
    if due.update(asked_at=now):
        try:
            sync(study, Api(study.project, hurried=True))
        except InputError as error:
            logger.warning("Could not ask Prolific for free places in %s: %s", study, error)


def approve(study: Study) -> int:
    """Approve what awaits review and is owed base pay. Only a later sync marks it as paid."""
    api = Api(study.project)
    sync(study, api)
    owed = Payment.objects.filter(
        participant__study=study,
        participant__cohort="",
        participant__platform_id__platform="prolific",
        participant__platform_id__details__status="AWAITING REVIEW",
        kind=Payment.Kind.BASE,
        state=Payment.State.OWED,
    ).select_related("participant__platform_id")
    ids = [payment.participant.platform_id.details["submission"] for payment in owed]
    if ids:
        api.approve(ids)
        sync(study, api)
    return len(ids)


def _launched(study: Study) -> Design:
    version = study.current
    if version is None or design_of(version).recruiter.platform != "prolific":
        raise InputError("First launch a version of this study that recruits on Prolific.")
    return design_of(version)


def _fields(study: Study, design: Design, door: str) -> dict[str, Any]:
    setup = design.recruiter.prolific
    fields: dict[str, Any] = {
        "name": design.title,
        "internal_name": study.slug,
        "description": linebreaks(description(design), autoescape=True).replace("<br>", " "),
        "external_study_url": Prolific().link(design.recruiter, door),
        "prolific_id_option": "url_parameters",
        "completion_codes": [code.to_json() for code in exit_codes(study, design)],
        "total_available_places": places_wanted(design),
        "estimated_completion_time": design.pay.minutes,
        "reward": int(design.pay.base * 100),
        "submissions_config": {
            "max_submissions_per_participant": 1,
            "max_concurrent_submissions": setup.at_once or -1,
        },
    }
    if setup.project:
        fields["project"] = setup.project
    if setup.signed:
        fields["is_external_study_url_secure"] = True
    return fields


def _differences(study: Study, listing: Listing, remote: RemoteStudy, door: str) -> Iterator[str]:
    design = _launched(study)
    pay, reward = design.pay, remote.reward / 100
    if (reward, listing.currency) != (pay.base, pay.currency):
        yield (
            f"Prolific would pay {reward:.2f} {listing.currency}, "
            f"but this study promises {pay.base} {pay.currency}."
        )
    if not leads_to(remote.external_study_url or "", door):
        yield f"The draft on Prolific does not send people to {door}."
    codes = {entry.code for entry in remote.completion_codes or ()}
    if completion_code(study, design, WayOut.COMPLETED) not in codes:
        yield "The draft on Prolific lacks this study's completion code."
    if design.recruiter.prolific.signed and not remote.is_external_study_url_secure:
        yield "This study admits signed links only, but Prolific would not sign them."


def _remember(api: Api, study: Study, remote: RemoteStudy) -> Listing:
    return _store(study, remote, api.cost(remote.id))


def _store(study: Study, remote: RemoteStudy, cost: Amount | None) -> Listing:
    """The last known cost stays. A listing whose cost was never known has no currency."""
    facts: dict[str, Any] = {"status": remote.status[:40], "places": remote.total_available_places}
    if cost:
        facts |= {"cost": cost.amount / 100, "currency": cost.currency[:3]}
    try:
        with transaction.atomic():
            listing, _ = Listing.objects.update_or_create(
                study=study,
                external_id=remote.id,
                defaults=facts,
                create_defaults={"cost": 0} | facts,
            )
    except IntegrityError:
        raise InputError("One of the two studies is already connected to another.") from None
    listing.refresh_from_db()
    return listing
