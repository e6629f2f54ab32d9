"""What every game provides."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from agents.dialogue import Act, Outcome, Terms, Turn


class Game(Protocol):
    """The rules and the scenario. All state comes from the turns that are passed in."""

    @property
    def name(self) -> str: ...

    @property
    def speakers(self) -> tuple[str, str]: ...

    @property
    def scenario(self) -> Mapping[str, Any]:
        """JSON from which `game_of` builds this game again."""

    def view(self, speaker: str) -> Any:
        """What this side's agent may know of the scenario."""

    def panel(self, speaker: str, turns: Sequence[Turn]) -> dict[str, Any]:
        """JSON for this side's screen. It holds nothing that is private to the other side.

        Its `game` names the module in static/js/games/ that draws it.
        """

    def vocabulary(self) -> dict[str, Any]:
        """JSON of the intents, issues and values from which acts are built."""

    def check_act(self, act: Act) -> Act:
        """The act with its value in canonical form. Raises InputError if it is not legal."""

    def check_event(
        self, speaker: str, event: str, turns: Sequence[Turn], entry: Terms | None = None
    ) -> None:
        """Raise InputError if this side may not press this button now, or enter these terms."""

    def table(self, turns: Sequence[Turn]) -> Terms:
        """For each term, the latest value that either side has proposed, agreed or not."""

    def outcome(self, turns: Sequence[Turn]) -> Outcome | None:
        """The result, or None while the game goes on."""

    def no_deal(self, turns: Sequence[Turn], reason: str) -> Outcome:
        """The result when time or turns run out."""
