"""The `recruiter` section of a study file."""

from typing import Literal

from agents.games.domain import Record


class RecruiterSetup(Record):
    """Where the workers come from."""

    platform: Literal["link"] = "link"
