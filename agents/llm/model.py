"""What every language model provides, on a server or in this process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol


class Message(NamedTuple):
    """The role `text` is for a whole prompt that a model is to continue as it stands."""

    role: Literal["system", "user", "assistant", "text"]
    content: str


@dataclass(frozen=True, slots=True)
class Request:
    """One text to be written. It ends before the first of the `stop` strings."""

    messages: tuple[Message, ...]
    seed: int = 0
    max_tokens: int = 80
    temperature: float = 0.8
    top_p: float = 0.9
    stop: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reply:
    """`cut_off` says that the tokens or the time ran out before the model had finished."""

    text: str
    cut_off: bool = False


class LanguageModel(Protocol):
    @property
    def name(self) -> str:
        """Recorded as the author of what it writes."""

    def write(
        self,
        requests: Sequence[Request],
        deadline: float | None = None,
        on_reply: Callable[[], None] = lambda: None,
    ) -> list[Reply]:
        """A reply to each. It gives up at `deadline`, which is a reading of `time.time()`.

        `on_reply` is called in the caller's thread, once for each reply, as the work goes on.
        """


def plain_prompt(messages: Sequence[Message]) -> str:
    """The messages as one text to continue, for a model that was never tuned to chat."""
    layouts = {"system": "{}\n\n", "user": "{}\nUtterance:", "assistant": " {}\n\n", "text": "{}"}
    return "".join(layouts[role].format(content) for role, content in messages)


def reply_of(text: str, stop: Sequence[str], ran_out: bool) -> Reply:
    """The text up to its first stop string. White space at its start stops nothing."""
    text = text.lstrip()
    ends = [text.index(mark) for mark in stop if mark in text]
    return Reply(text[: min(ends, default=len(text))].rstrip(), ran_out and not ends)


def unquoted(text: str) -> str:
    """One line, without quotation marks round all of it."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    quoted = len(text) > 1 and text[0] in '"“' and text[-1] in '"”'
    return text[1:-1].strip() if quoted and not {*text[1:-1]} & {*'"“”'} else text
