"""Which language models there are. Only the operator decides that, through the environment."""

import os
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from agents.errors import InputError

DEFAULT_LOCAL_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


@dataclass(frozen=True, slots=True)
class Server:
    """An OpenAI-compatible server. `url` ends where `/chat/completions` would begin.

    `prefix` begins the names of the variables that describe it, for messages. A server whose model
    was never tuned to chat is asked for plain `completions`.
    """

    url: str
    model: str = ""
    key: str = field(default="", repr=False)
    seconds: float = 120
    concurrency: int = 16
    completions: bool = False
    prefix: str = "NEGOLAB_LLM"


def llm_server() -> Server | None:
    return _server("NEGOLAB_LLM")


def embedding_server() -> Server | None:
    return _server("NEGOLAB_EMBEDDING")


def negotiator_server() -> Server | None:
    """It serves trained travel negotiators, each under its own name."""
    server = _server("NEGOLAB_NEGOTIATOR")
    return server and replace(server, completions=True)


def local_model() -> str:
    """The name or folder of the model that writes when there is no server."""
    return _text("NEGOLAB_LLM_MODEL") or DEFAULT_LOCAL_MODEL


def _server(prefix: str) -> Server | None:
    if not _text(f"{prefix}_URL"):
        return None
    key, api = _text(f"{prefix}_KEY"), _text(f"{prefix}_API").lower() or "chat"
    # The HTTP library would quote a key that does not fit in a header.
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{prefix}_KEY holds a line break or a character that no key has.")
    if api not in ("chat", "completions"):
        raise InputError(f"{prefix}_API must be “chat” or “completions”.")
    return Server(
        url=_address(prefix),
        model=_text(f"{prefix}_MODEL"),
        key=key,
        seconds=_count(f"{prefix}_SECONDS", 120),
        concurrency=_count(f"{prefix}_CONCURRENCY", 16),
        completions=api == "completions",
        prefix=prefix,
    )


def _address(prefix: str) -> str:
    # The messages leave out the value, which may hold a key.
    url = _text(f"{prefix}_URL").rstrip("/")
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or len(url.split()) > 1:
        raise InputError(f"{prefix}_URL must look like http://127.0.0.1:8001/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError(f"{prefix}_URL may hold no password or query. Put a key in {prefix}_KEY.")
    return url if parts.path else f"{url}/v1"


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _count(name: str, default: int) -> int:
    text = _text(name) or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise InputError(f"{name} must be a whole number from 1 up.")
    return int(text)
