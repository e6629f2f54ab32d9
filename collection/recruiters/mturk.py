"""MTurk's ExternalQuestion protocol, and the files that the AWS command line takes."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any
from xml.sax.saxutils import escape

from agents.errors import InputError
from collection.models import Payout
from collection.recruiters.operator import mturk_origins
from collection.recruiters.recruiter import (
    Doorstep,
    Download,
    Ending,
    HandBack,
    Line,
    Visit,
    description,
    places_wanted,
    platform_id,
)
from collection.studies.design import Design
from collection.studies.entry import Identity
from collection.studies.recruiter import MTurkSetup, RecruiterSetup
from negolab.spreadsheets import csv_text

_PREVIEW = "ASSIGNMENT_ID_NOT_AVAILABLE"
_SCHEMA = (
    "http://mechanicalturk.amazonaws.com/AWSMechanicalTurkDataSchemas/2006-07-14/"
    "ExternalQuestion.xsd"
)
_LOCALE, _APPROVAL_RATE, _APPROVED_HITS = (
    "00000000000000000071",
    "000000000000000000L0",
    "00000000000000000040",
)
_LONGEST_TITLE = 128


class MTurk:
    title = "MTurk"
    approves = True

    def link(self, setup: RecruiterSetup, door: str) -> str:
        return door

    def identify(self, setup: RecruiterSetup, visit: Visit) -> Identity | Doorstep:
        if visit.query.get("assignmentId") == _PREVIEW:
            return Doorstep("recruiters/hit_preview.html", {"description": setup.description})
        assignment, hit, worker = (
            platform_id(visit.query, name, self.title)
            for name in ("assignmentId", "hitId", "workerId")
        )
        origin = visit.query.get("turkSubmitTo", "").rstrip("/").lower()
        if origin not in mturk_origins():
            raise InputError(
                "This link would send your work to a site that we do not know as MTurk. "
                "Open this study from MTurk."
            )
        # MTurk takes one assignment of a HIT from each worker, however often they accept it.
        return Identity("mturk", worker, {"submission": assignment, "task": hit, "origin": origin})

    def hand_back(self, setup: RecruiterSetup, ending: Ending) -> HandBack | None:
        if not ending.earned:
            return HandBack("Please return this HIT. That does not count against you.")
        details = ending.identity.details if ending.identity else {}
        if details.get("origin") not in mturk_origins():
            return HandBack("We cannot submit this HIT for you. Please tell the researcher.")
        return HandBack(
            "One step is left: submit the HIT, so that you can be paid.",
            "Submit HIT",
            f"{details['origin']}/mturk/externalSubmit",
            {"assignmentId": details["submission"], "surveycode": ending.code},
        )

    def payout_file(self, payout: Payout, lines: Sequence[Line]) -> Download:
        """The arguments of `aws mturk send-bonus`, which refuses a token that it has seen."""
        header = ("WorkerId", "AssignmentId", "BonusAmount", "UniqueRequestToken", "Currency")
        rows = [
            (
                n["worker_id"],
                n["submission"],
                n["amount"],
                f"{n['pseudonym']}-bonus",
                payout.currency,
            )
            for n in lines
        ]
        return Download("csv", csv_text([header, *rows]))


def hit_file(design: Design, slug: str, door: str) -> str:
    """The input of `aws mturk create-hit --cli-input-json`."""
    setup = design.recruiter.mturk
    if len(design.title) > _LONGEST_TITLE:
        raise InputError(f"MTurk takes a title of up to {_LONGEST_TITLE} characters. Shorten it.")
    # An assignment that expires cannot be submitted, so allow for a slow reader and every wait.
    seconds = 3 * 60 * design.pay.minutes + design.games * design.limits.waiting_seconds
    hit = {
        "Title": design.title,
        "Description": description(design),
        "Keywords": setup.keywords,
        "Reward": str(design.pay.base),
        "MaxAssignments": places_wanted(design),
        "LifetimeInSeconds": setup.lifetime_hours * 3600,
        "AssignmentDurationInSeconds": max(3600, round(seconds)),
        "AutoApprovalDelayInSeconds": setup.review_days * 86_400,
        "RequesterAnnotation": slug,
        "Question": (
            f'<ExternalQuestion xmlns="{_SCHEMA}"><ExternalURL>{escape(door)}</ExternalURL>'
            f"<FrameHeight>{setup.frame_height}</FrameHeight></ExternalQuestion>"
        ),
        "QualificationRequirements": _qualifications(setup),
    }
    # With this, running the command a second time by mistake does not post a second HIT.
    hit["UniqueRequestToken"] = hashlib.sha256(json.dumps(hit).encode()).hexdigest()
    return json.dumps(hit, indent=2) + "\n"


def _qualifications(setup: MTurkSetup) -> list[dict[str, Any]]:
    wanted: dict[str, dict[str, Any]] = {}
    if setup.countries:
        countries = [{"Country": code} for code in dict.fromkeys(setup.countries)]
        wanted[_LOCALE] = {"Comparator": "In", "LocaleValues": countries}
    for kind, least in {
        _APPROVAL_RATE: setup.approval_rate,
        _APPROVED_HITS: setup.approved_hits,
    }.items():
        if least:
            wanted[kind] = {"Comparator": "GreaterThanOrEqualTo", "IntegerValues": [least]}
    return [
        {"QualificationTypeId": kind, **rule, "ActionsGuarded": "DiscoverPreviewAndAccept"}
        for kind, rule in wanted.items()
    ]
