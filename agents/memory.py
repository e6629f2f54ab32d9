"""Room for work that one dialogue's turns would otherwise repeat. It never changes a result."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_current: ContextVar[dict[str, Any] | None] = ContextVar("memory", default=None)


@contextmanager
def remembering(memory: dict[str, Any]) -> Iterator[None]:
    """Whoever follows a dialogue passes the same dictionary at each of its turns."""
    token = _current.set(memory)
    try:
        yield
    finally:
        _current.reset(token)


def current_memory() -> dict[str, Any] | None:
    return _current.get()
