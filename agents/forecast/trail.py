"""A forecaster's risks along one dialogue."""

from collections.abc import Sequence

from agents.dialogue import Turn
from agents.forecast.messages import is_message, read_on
from agents.forecast.model import Forecaster
from agents.games.game import Game


class Trail:
    """Remembers its work, so that a chat that has grown costs only its new messages."""

    def __init__(self, model: Forecaster, side: str) -> None:
        self.model, self.side = model, side
        # One value, so that two threads never see the halves of different states.
        self._known: tuple[list[Turn], dict[int, float]] = [], {}

    def follow(
        self, game: Game | None, turns: Sequence[Turn], recent: int | None = None
    ) -> dict[int, float]:
        """The risk after each message, or each of the `recent` ones, by its index in `turns`."""
        earlier, risks = self._known
        read = read_on(game, turns, earlier)
        same = sum(old is new for old, new in zip(earlier, read, strict=False))
        risks = {place: risk for place, risk in risks.items() if place < same}
        numbers = [number for number, turn in enumerate(turns) if is_message(turn)]
        wanted = range(len(read))[-(recent or len(read)) :]
        for place in wanted:
            if place not in risks:
                risks[place] = self.model.risk(game, self.side, read[: place + 1])
        self._known = read, risks
        return {numbers[place]: risks[place] for place in wanted}
