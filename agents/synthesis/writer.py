"""What every writer provides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from agents.progress import Progress
from agents.synthesis.plan import Flow

# Is told the share of the work that is done, and what is going on.


@dataclass(frozen=True, slots=True)
class Written:
    """A turn's text, and how it came about.

    `faults` says, in words for the post-editor, how the text departs from its plan, and is empty
    if it is grounded. `record` is JSON that is kept with the turn, such as model, prompt and seed.
    """

    text: str
    faults: tuple[str, ...] = ()
    attempts: int = 1
    record: Mapping[str, Any] = field(default_factory=dict)


class Writer(Protocol):
    @property
    def name(self) -> str:
        """Recorded as the author of its turns: `templates`, or the model."""

    def write(self, flows: Sequence[Flow], progress: Progress = ...) -> list[list[Written]]:
        """For each flow, a text for each of its turns. Many flows come at once, to be batched.

        A slow writer reports its `progress` on the way.
        """
