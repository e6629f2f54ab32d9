"""Stand-ins for the names of workers and staff."""

import re

from django.utils.crypto import salted_hmac

from negolab.models import User

_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@(?:[\w-]+\.)+[A-Za-z]{2,}\b")
# MTurk's worker IDs, and Prolific's.
_PLATFORM_ID = re.compile(r"A[0-9A-Z]{9,20}|[0-9a-f]{24}")
_PSEUDONYM = re.compile(r"w-[0-9a-f]{10}")


def pseudonym(identity: str) -> str:
    """The same for one identity throughout an installation. The secret key prevents guessing."""
    if _PSEUDONYM.fullmatch(identity):
        return identity
    return "w-" + salted_hmac("pseudonym", identity, algorithm="sha256").hexdigest()[:10]


def public_name(name: str, user_id: int | None = None) -> str:
    """An author's or a speaker's name as it may leave the installation."""
    if user_id is not None:
        return User(pk=user_id).pseudonym
    return pseudonym(name) if _PLATFORM_ID.fullmatch(name) else without_addresses(name)


def without_addresses(text: str) -> str:
    return _ADDRESS.sub(lambda found: pseudonym(found[0]), text) if "@" in text else text
