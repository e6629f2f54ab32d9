"""What every recruiting platform does for a study."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypedDict

from agents.errors import InputError
from collection.models import Payout
from collection.studies.design import Design
from collection.studies.entry import Identity
from collection.studies.recruiter import RecruiterSetup

_PLATFORM_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")


@dataclass(frozen=True, slots=True)
class Visit:
    """`door` is the study's link as we hand it out, with no query."""

    door: str
    query: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Doorstep:
    """A page for a visitor who cannot be enrolled yet."""

    template: str
    context: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Ending:
    """`earned` is whether there is anything to claim: pay, or credit in an unpaid study."""

    identity: Identity | None
    code: str
    earned: bool


@dataclass(frozen=True, slots=True)
class HandBack:
    """How a worker returns to the platform: by a form with `fields`, or else by a link."""

    advice: str
    label: str = ""
    url: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)


class Line(TypedDict):
    """One person in a payout. `submission` is their assignment or submission, if any."""

    pseudonym: str
    worker_id: str
    submission: str
    amount: str


@dataclass(frozen=True, slots=True)
class Download:
    suffix: str
    text: str


class Recruiter(Protocol):
    """`approves` is true where base pay goes out by approving a submission, and never by list."""

    title: str
    approves: bool

    def link(self, setup: RecruiterSetup, door: str) -> str:
        """The address to give the platform."""

    def identify(self, setup: RecruiterSetup, visit: Visit) -> Identity | Doorstep | None:
        """Who this is, or None if nobody is named. Raises InputError to turn them away.

        Of the details, `submission` names their claim to pay, and `task` is what the platform
        lets them claim only once.
        """

    def hand_back(self, setup: RecruiterSetup, ending: Ending) -> HandBack | None: ...

    def payout_file(self, payout: Payout, lines: Sequence[Line]) -> Download:
        """The list in the form that the platform takes."""


def platform_id(values: Mapping[str, object], name: str, platform: str) -> str:
    """Refuses a placeholder that was not filled in, and whatever could add a line to a list."""
    value = values.get(name)
    if not isinstance(value, str) or not _PLATFORM_ID.fullmatch(value.strip()):
        raise InputError(f"Your link has no valid {name}. Open this study from {platform}.")
    return value.strip()


def places_wanted(design: Design) -> int:
    quotas = [condition.quota for condition in design.conditions]
    places = design.recruiter.places or (0 if None in quotas else sum(filter(None, quotas)))
    if not places:
        raise InputError(
            "The platform needs a number of places. In the design, give every condition a quota "
            "or set the recruiter's places, and launch again."
        )
    return places


def description(design: Design) -> str:
    return design.recruiter.description or (
        f"Negotiate in a text chat, for research. It takes about {design.pay.minutes} minutes."
    )
