"""What only the operator may set: the platforms' addresses, and each project's API token.

They come from the environment and are never stored, so no page, export or backup can hold them.
"""

import os
import re

from agents.errors import InputError
from negolab.environment import listed
from negolab.models import Project

_MTURK = ["https://www.mturk.com", "https://workersandbox.mturk.com"]
_TOKEN_ENTRY = re.compile(r"([\w-]+)=([!-~]+)")


def mturk_origins() -> list[str]:
    origins = listed("NEGOLAB_MTURK_HOSTS") or _MTURK
    return [(o if "://" in o else f"https://{o}").rstrip("/").lower() for o in origins]


def prolific_api_url() -> str:
    return _url("NEGOLAB_PROLIFIC_API_URL", "https://api.prolific.com")


def prolific_app_url() -> str:
    return _url("NEGOLAB_PROLIFIC_APP_URL", "https://app.prolific.com")


def prolific_token(project: Project) -> str:
    """There is no token for the whole site: a project gets only the one under its exact name."""
    entries = [_TOKEN_ENTRY.fullmatch(entry) for entry in listed("NEGOLAB_PROLIFIC_TOKENS")]
    if not all(entries):
        raise InputError("NEGOLAB_PROLIFIC_TOKENS must read PROJECT=TOKEN, with commas between.")
    for entry in entries:
        if entry and entry[1] == project.slug:
            return entry[2]
    raise InputError(
        "This project has no Prolific API token. Whoever runs this server can add "
        f"{project.slug}=TOKEN to NEGOLAB_PROLIFIC_TOKENS and restart it."
    )


def token_problem(project: Project) -> str:
    try:
        prolific_token(project)
    except InputError as error:
        return str(error)
    return ""


def _url(variable: str, default: str) -> str:
    return (os.environ.get(variable, "").strip() or default).rstrip("/")
