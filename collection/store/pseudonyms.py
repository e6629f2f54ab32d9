"""Stand-ins for the names of workers and staff."""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.crypto import salted_hmac

from negolab.models import User

_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@(?:[\w-]+\.)+[A-Za-z]{2,}\b")
# MTurk's worker IDs, and Prolific's.
_PLATFORM_ID = re.compile(r"A(?=[A-Z]*\d)[0-9A-Z]{9,20}|[0-9a-f]{24}")
_ID_KEY = re.compile(r"(?i)(worker|mturk|prolific|assignment|hit)[ _-]?p?id")
PSEUDONYM = re.compile(r"w-[0-9a-f]{10}")


def pseudonym(identity: str) -> str:
    """The same for one identity throughout an installation. The secret key prevents guessing."""
    if PSEUDONYM.fullmatch(identity):
        return identity
    return "w-" + salted_hmac("pseudonym", identity, algorithm="sha256").hexdigest()[:10]


def public_name(name: str, user_id: int | None = None) -> str:
    """An author's or a speaker's name as it may leave the installation."""
    if user_id is not None:
        return User(pk=user_id).pseudonym
    return pseudonym(name) if _PLATFORM_ID.fullmatch(name) else without_addresses(name)


def without_platform_ids(meta: Mapping[str, Any]) -> dict[str, Any]:
    """Details as they may be stored: a file can bring keys such as "worker_id" along."""
    return {
        key: pseudonym(str(value)) if value and _ID_KEY.fullmatch(key) else value
        for key, value in meta.items()
    }


def without_addresses(text: str) -> str:
    return _ADDRESS.sub(lambda found: pseudonym(found[0]), text) if "@" in text else text
