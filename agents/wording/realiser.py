"""What every realiser provides."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from agents.dialogue import Turn
from agents.games.game import Game
from agents.policies.agent import Move

PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class Wording:
    """One way to say a move. The console lists wordings under their `group`.

    A social wording's group is its strategy, and it names its sub-category and its template.
    """

    text: str
    group: str = PLAIN
    kind: str = ""
    template: str = ""


class Realiser(Protocol):
    @property
    def name(self) -> str:
        """Recorded as the author of its turns."""

    def wordings(
        self, game: Game, turns: Sequence[Turn], speaker: str, move: Move, rng: random.Random
    ) -> list[Wording]:
        """One or more distinct ways to say the move. Without a wizard, the first is sent."""
