"""Reads the operator's settings from the environment, and names the variable that is wrong."""

import os
from importlib.util import find_spec
from operator import methodcaller
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from agents.errors import InputError


def listed(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def whole_number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise InputError(f"{name} is “{text}”, but must be a whole number from 1 up.")
    return int(text)


def log_format() -> str:
    """By default, plain for a person at a terminal and JSON for whatever else reads it."""
    name = os.environ.get("NEGOLAB_LOG_FORMAT", "").lower() or ("plain" if os.isatty(2) else "json")
    if name not in ("plain", "json"):
        raise InputError(f"NEGOLAB_LOG_FORMAT is “{name}”, but must be “plain” or “json”.")
    return name


def public_url() -> str:
    url = os.environ.get("NEGOLAB_PUBLIC_URL", "").strip().rstrip("/").lower()
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or url != f"{parts.scheme}://{parts.netloc}"):
        raise InputError(
            f"NEGOLAB_PUBLIC_URL is “{url}”, but must look like https://lab.example.org, "
            "with no path."
        )
    return url


def database(url: str) -> dict[str, Any]:
    # The messages leave out the value, which holds a password.
    if not url.startswith(("postgres://", "postgresql://")):
        raise InputError("DATABASE_URL must begin with postgresql://. Unset it to use SQLite.")
    _require("psycopg", "DATABASE_URL", extra="postgres")
    try:
        parsed = dj_database_url.parse(url, conn_health_checks=True)
    except ValueError:
        raise InputError(
            "DATABASE_URL cannot be read. Percent-encode any punctuation in its password."
        ) from None
    # Under ASGI each request has a thread of its own, and without a pool a connection too.
    most = whole_number("NEGOLAB_DATABASE_CONNECTIONS", 20)
    pool: dict[str, Any] = {"min_size": 1, "max_size": most, "timeout": 30}
    # The pool doubles its pause after each failure. Starting over keeps it short in a long outage.
    pool |= {"reconnect_timeout": 3, "reconnect_failed": methodcaller("check")}
    return {**parsed, "OPTIONS": {"pool": pool, **parsed.get("OPTIONS", {})}}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url:
        if not url.startswith(("redis://", "rediss://")):
            raise InputError("REDIS_URL must begin with redis:// or rediss://.")
        _require("channels_redis", "REDIS_URL", extra="redis")
    return url


def _require(module: str, variable: str, extra: str) -> None:
    if find_spec(module) is None:
        raise InputError(
            f"{variable} is set, but {module} is not installed. "
            f"Run `make install`, or install negolab with its “{extra}” extra."
        )
