"""Checks the token with which Prolific signs a link."""

import logging
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import httpx
import jwt

from agents.errors import InputError
from collection.recruiters.operator import prolific_api_url
from collection.recruiters.recruiter import Visit

logger = logging.getLogger(__name__)

KEYS_LAST_S = 24 * 3600
# An unknown key may be a new one, but made-up names must not make us call Prolific at each visit.
ASK_EVERY_S = 30
_CLOCK_SKEW_S = 30
_AGAIN = "Open this study again from Prolific."


@dataclass
class _KeyRing:
    """PyJWT's own client asks again for every unknown key, and has nothing during an outage."""

    keys: dict[str | None, jwt.PyJWK] = field(default_factory=dict)
    fetched_at: float = float("-inf")
    asked_at: float = float("-inf")


_RINGS: dict[str, _KeyRing] = {}
_LOCK = threading.Lock()


def signed_values(visit: Visit, workspace: str) -> Mapping[str, object]:
    """The link's parameters as Prolific vouches for them. The plain ones are not read."""
    token = visit.query.get("prolific_token", "")
    if not token:
        raise InputError(f"This link is not signed. {_AGAIN}")
    try:
        claims = jwt.decode(
            token,
            _key(jwt.get_unverified_header(token).get("kid")).key,
            algorithms=["RS256"],
            leeway=_CLOCK_SKEW_S,
            # The audience is the study's link with some query, so it cannot be compared whole.
            options={"require": ["exp", "aud", "prolific"], "verify_aud": False},
        )
    except jwt.ExpiredSignatureError:
        raise InputError(f"This link has expired. {_AGAIN}") from None
    except jwt.PyJWTError:
        raise InputError(f"This link's signature is not valid. {_AGAIN}") from None
    values, audience = claims["prolific"], claims["aud"]
    audiences = audience if isinstance(audience, list) else [audience]
    # Any researcher on Prolific can have links to our address signed, but not for our workspace.
    if (
        not any(leads_to(str(url), visit.door) for url in audiences)
        or not isinstance(values, dict)
        or values.get("workspace_id") != workspace
    ):
        raise InputError(f"This link was signed for another study. {_AGAIN}")
    return values


def leads_to(url: str, door: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/".lower() == door.lower()


def _key(kid: str | None) -> jwt.PyJWK:
    url = f"{prolific_api_url()}/.well-known/study/jwks.json"
    with _LOCK:
        ring, now = _RINGS.setdefault(url, _KeyRing()), time.monotonic()
        wanting = kid not in ring.keys or now - ring.fetched_at > KEYS_LAST_S
        if wanting and now - ring.asked_at > ASK_EVERY_S:
            ring.asked_at = now
            try:
                found = jwt.PyJWKSet(httpx.get(url, timeout=5).raise_for_status().json()["keys"])
            except (httpx.HTTPError, jwt.PyJWTError, ValueError, LookupError, TypeError) as error:
                logger.warning("Prolific's signing keys could not be fetched: %s", error)
            else:
                ring.keys = {key.key_id: key for key in found.keys if key.key_type == "RSA"}
                ring.fetched_at = now
        if kid in ring.keys:
            return ring.keys[kid]
        if ring.fetched_at < ring.asked_at:
            raise InputError(
                f"We cannot reach Prolific to check your link. Wait a minute. {_AGAIN}"
            )
    raise jwt.InvalidKeyError
