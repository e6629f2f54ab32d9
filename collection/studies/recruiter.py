"""The `recruiter` section of a study file. docs/recruiting.md describes each field."""

import re
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, StringConstraints

from agents.games.domain import Record
from collection.studies.questions import Label

Platform = Literal["link", "prolific", "mturk"]
CURRENCIES: dict[Platform, tuple[str, ...]] = {"prolific": ("GBP", "USD"), "mturk": ("USD",)}


def _parameter(name: str) -> str:
    if name == "pilot" or not re.fullmatch(r"[A-Za-z0-9_.-]*", name):
        raise ValueError("Give only the parameter's name, such as participantId, and not “pilot”.")
    return name


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or "{" in parts.netloc):
        raise ValueError("Give a whole address, starting with https://.")
    if unknown := set(re.findall(r"{[^{}]*}", url)) - {"{id}", "{code}"}:
        raise ValueError(f"Only {{id}} and {{code}} can be filled in, not {min(unknown)}.")
    return url


def _prolific_id(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]*", text):
        raise ValueError("Give only the ID, which is the last part of its address on Prolific.")
    return text


def _country(code: str) -> str:
    if code.upper() == "UK":
        raise ValueError("The United Kingdom's code is GB.")
    if not re.fullmatch(r"[A-Za-z]{2}", code):
        raise ValueError("Use a two-letter ISO code, such as US or GB.")
    return code.upper()


Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]
Count = Annotated[int, Field(ge=1, le=1_000_000)]


class LinkSetup(Record):
    id_parameter: Annotated[Label, AfterValidator(_parameter)] = Field(
        default="",
        title="ID parameter",
        description="The part of the link that names the person, such as participantId. "
        "Without one, only a cookie stops someone from taking part twice.",
    )
    id_question: Label = Field(
        default="",
        title="Question for a missing ID",
        description="Such as “Your student number”. Without it, a link that has no ID is refused.",
    )
    return_url: Annotated[Text, AfterValidator(_web_address)] = Field(
        default="",
        title="Return URL",
        description="Where people go at the end. {id} and {code} are filled in.",
    )


class ProlificSetup(Record):
    project: Annotated[Label, AfterValidator(_prolific_id)] = Field(
        default="",
        title="Project ID",
        description="Where to create the study. Empty means your first.",
    )
    at_once: Count | None = Field(
        default=None,
        title="Most people at once",
        description="Keep it to what your wizards can serve.",
    )
    signed: bool = Field(
        default=False,
        title="Admit signed links only",
        description="Proves who a visitor is. Not every workspace has it.",
    )
    workspace: Annotated[Label, AfterValidator(_prolific_id)] = Field(
        default="", title="Workspace ID", description="Needed for signed links."
    )


class MTurkSetup(Record):
    countries: Annotated[
        tuple[Annotated[Label, AfterValidator(_country)], ...], Field(max_length=30)
    ] = Field(default=("US", "GB"), description="ISO codes, one a line. None admits every country.")
    approval_rate: int = Field(default=95, ge=0, le=100, title="Lowest approval rate (%)")
    approved_hits: int = Field(default=5000, ge=0, le=1_000_000, title="Fewest approved HITs")
    keywords: Label = "negotiation, chat, research"
    frame_height: int = Field(
        default=0, ge=0, le=5000, description="In pixels. 0 fills the window."
    )
    lifetime_hours: int = Field(default=24, ge=1, le=8760, title="Hours on offer")
    review_days: int = Field(default=3, ge=1, le=30, title="Days until automatic approval")


class RecruiterSetup(Record):
    """Where the workers come from. Only the chosen platform's group is used."""

    platform: Platform = "link"
    description: Text = Field(
        default="", description="What people read on the platform before they accept."
    )
    places: Count | None = Field(
        default=None,
        description="How many to ask the platform for. Empty means the sum of the quotas.",
    )
    link: LinkSetup = Field(default=LinkSetup(), title="Plain link")
    prolific: ProlificSetup = Field(default=ProlificSetup(), title="Prolific")
    mturk: MTurkSetup = Field(default=MTurkSetup(), title="MTurk")
