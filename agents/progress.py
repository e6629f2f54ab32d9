"""How long work says how far it is: the share that is done, and what it is doing."""

from collections.abc import Callable

Progress = Callable[[float, str], None]


def within(progress: Progress, start: float, end: float, prefix: str = "") -> Progress:
    """For a step that takes the work from `start` to `end`."""
    return lambda done, message: progress(start + done * (end - start), prefix + message)
