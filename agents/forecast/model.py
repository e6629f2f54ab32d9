"""A trained forecaster. It is plain JSON, and needs no machine-learning library to run."""

import math
import struct
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from agents.dialogue import Turn
from agents.errors import InputError
from agents.forecast import FORECASTER
from agents.forecast.signals import signals_of
from agents.forecast.words import tf_idf
from agents.games.game import Game
from agents.understanding.manifest import read_manifest

WEIGHTS = "forecaster.json"
# No model has seen enough to be surer than this.
SUREST = 0.99


class Signal(NamedTuple):
    """A value outside the range that was learnt from counts as that range's end."""

    name: str
    low: float
    high: float
    weight: float


class Fork(NamedTuple):
    """A signal, by its position, and where to go if it is at most the threshold or above it."""

    signal: int
    threshold: float
    at_most: "Fork | float"
    above: "Fork | float"


class Forecaster(BaseModel):
    """Three opinions, weighted and calibrated already, whose log odds add up.

    `words` gives each gram its rarity, and then its weight in each block of `words.BLOCKS`.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    bias: float
    words: dict[str, tuple[float, float, float, float]]
    signals: list[Signal]
    trees: list[Fork | float]

    def risk(self, game: Game | None, side: str, read: Sequence[Turn]) -> float:
        """The chance of no deal, as `side` can judge it after the messages from `read_on`."""
        named = signals_of(game, side, read)
        values = [min(max(named.get(s.name, 0), s.low), s.high) for s in self.signals]
        odds = self.bias + sum(s.weight * v for s, v in zip(self.signals, values, strict=True))
        odds += sum(v * self.words[gram][1 + n] for n, gram, v in tf_idf(self._rarity, read))
        # The trees were grown in single precision.
        singles = struct.unpack(layout := f"{len(values)}f", struct.pack(layout, *values))
        for node in self.trees:
            while isinstance(node, Fork):
                node = node.at_most if singles[node.signal] <= node.threshold else node.above
            odds += node
        return min(max((1 + math.tanh(odds / 2)) / 2, 1 - SUREST), SUREST)

    @cached_property
    def _rarity(self) -> dict[str, float]:
        return {gram: numbers[0] for gram, numbers in self.words.items()}

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / WEIGHTS).write_text(self.model_dump_json(), encoding="utf-8")


@lru_cache(maxsize=8)
def forecaster_of(folder: Path) -> Forecaster:
    """A model's folder never changes, so it is read once."""
    manifest, path = read_manifest(folder), folder / WEIGHTS
    if manifest.kind != FORECASTER:
        raise InputError(f"“{manifest.name}” is not a forecaster: its kind is “{manifest.kind}”.")
    try:
        return Forecaster.model_validate_json(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error}") from error
    except ValidationError as error:
        raise InputError(f"{path} is damaged: {error.errors()[0]['msg']}.") from error
