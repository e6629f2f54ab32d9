"""What every understander provides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from agents.dialogue import Act, Turn
from agents.games.game import Game

# Below this confidence a live agent asks what was meant instead of acting on the reading.
SURE = 0.5


@dataclass(frozen=True, slots=True)
class Reading:
    """The best guess at a turn's acts, with a confidence in [0, 1].

    `unclear` names an issue that the text took up without a value that the game allows.
    `preferences` says, where a parser looked for them, whether the speaker likes each item.
    """

    acts: tuple[Act, ...]
    confidence: float
    unclear: str | None = None
    preferences: Mapping[str, bool] | None = None

    def to_json(self) -> dict[str, Any]:
        acts = [act.to_json() for act in self.acts]
        data = {"acts": acts, "confidence": round(self.confidence, 4), "unclear": self.unclear}
        return data | ({"preferences": dict(self.preferences)} if self.preferences else {})


class Understander(Protocol):
    @property
    def name(self) -> str:
        """Recorded as the author of its labels."""

    def read(self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str) -> Reading:
        """Read `text`, which `speaker` says after `turns`. Every act is legal in `game`.

        Without a game the text is plain talk, and its acts name no issue.
        """
