"""A turn as an encoder sees it. Training and reading share this file, so they stay alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from agents.dialogue import Turn

# The tokeniser's two segments.
Passage = tuple[str, str | None]

_MOST_CHARACTERS = 4000


@dataclass(frozen=True, slots=True)
class Window:
    """With a turn go its number and the last `words` words of each of `context` earlier messages.

    With `pairs`, the earlier message is a premise and the turn its hypothesis, as in NLI.
    """

    context: int = 0
    words: int = 60
    pairs: bool = False

    def passage(self, turns: Sequence[Turn], speaker: str, text: str) -> Passage:
        text = text.strip()[:_MOST_CHARACTERS]
        earlier = (turn for turn in reversed(turns) if turn.text.strip())
        if self.pairs:
            return next((turn.text.strip()[:_MOST_CHARACTERS] for turn in earlier), ""), text
        # The oldest message comes last, where truncation cuts.
        lines = (
            " ".join(
                ["Me:" if turn.speaker == speaker else "You:", *turn.text.split()[-self.words :]]
            )
            for turn in islice(earlier, self.context)
        )
        place = [str(sum(bool(turn.text.strip()) for turn in turns) + 1)] * bool(self.context)
        return text, " ".join([*place, *lines])[:_MOST_CHARACTERS] or None
