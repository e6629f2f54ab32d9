"""JobInterview: a recruiter and a worker settle five issues, in chat and by formal proposals."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from agents.dialogue import Dialogue, Outcome, Turn
from agents.errors import InputError
from collection.formats.documents import checked, json_values
from collection.formats.files import File
from collection.formats.format import Format, has_keys
from collection.store.pseudonyms import pseudonym
from collection.store.staging import Credit


class _User(BaseModel):
    """Its other keys, the assignment's ID among them, are left behind."""

    id: str | int
    role: str
    worker_id: str | None = None
    utilities: list[Any] = Field(default_factory=list)


class _Comment(BaseModel):
    user_id: str | int
    created_at: datetime
    body: str | None = None


class _Solution(BaseModel):
    user_id: str | int
    created_at: datetime
    body: dict[str, Any]
    accepted: bool | None = None


class _Dialogue(BaseModel):
    id: str | int
    status: str | None = None
    users: list[_User]
    comments: list[_Comment]
    solutions: list[_Solution] = Field(default_factory=list)


def read(file: File) -> Iterator[Dialogue]:
    for number, (line, value) in enumerate(json_values(file.text, file.name), 1):
        place = f"{file.name}, line {line}, dialogue {number}"
        data = checked(_Dialogue, value, place)
        scenario = {"utilities": {user.role: user.utilities for user in data.users}}
        workers = {user.role: pseudonym(user.worker_id) for user in data.users if user.worker_id}
        agreed = [solution for solution in data.solutions if solution.accepted]
        outcome = Outcome("no_deal", reason=data.status or "")
        if agreed:
            outcome = Outcome("deal", max(agreed, key=_time).body)
        turns = tuple(_turns(data, place))
        yield Dialogue(str(data.id), turns, None, scenario, outcome, meta={"workers": workers})


def _turns(data: _Dialogue, place: str) -> Iterator[Turn]:
    roles = {user.id: user.role for user in data.users}
    entries: list[_Comment | _Solution] = [*data.comments, *data.solutions]
    for entry in sorted(entries, key=_time):
        if entry.user_id not in roles:
            raise InputError(f"{place}: the entry of {entry.created_at} is by none of its “users”.")
        if isinstance(entry, _Comment):
            yield Turn(roles[entry.user_id], entry.body or "")
        else:
            meta = {"terms": entry.body} | ({"accepted": True} if entry.accepted else {})
            yield Turn(roles[entry.user_id], event="propose", meta=meta)


def _time(entry: _Comment | _Solution) -> float:
    return entry.created_at.timestamp()


FORMAT = Format(
    "jobinterview",
    "JobInterview",
    lambda file: has_keys(file, "users", "comments"),
    read,
    author="JobInterview",
    credit=Credit(
        "Yamaguchi, Iwasa and Fujita, “Dialogue Act-based Breakdown Detection in Negotiation "
        "Dialogues” (EACL 2021).",
        "MIT",
        "JobInterview's worker IDs were replaced with pseudonyms, and its assignment IDs dropped.",
    ),
)
