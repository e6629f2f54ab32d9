"""What a snapshot is asked to be, checked before any work is done."""

import math
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from agents.errors import InputError
from agents.games.domain import unknown_name
from training.exports.selection import Selection

METHODS = {
    "none": "Leave as it is",
    "over": "Over-sample: repeat rare labels",
    "under": "Under-sample: thin out common labels",
    "weights": "Class weights: keep everything, and weigh it",
    "target": "Sample towards a target distribution",
}
UNITS = {"turn": "Single turns, for a classifier", "dialogue": "Whole dialogues, for a generator"}
GROUPS = {
    "auto": "Workers and scenarios, if possible",
    "both": "Workers and scenarios",
    "worker": "Workers",
    "scenario": "Scenarios",
    "dialogue": "Dialogues only",
}
DEFAULT_LABELS = "gold-or-best"


@dataclass(frozen=True)
class Recipe:
    """`validation` and `test` are percentages. `target` gives labels their relative shares."""

    selection: Selection = field(default_factory=lambda: Selection(labels=DEFAULT_LABELS))
    seed: int = 0
    validation: float = 10
    test: float = 10
    group: str = "auto"
    balance: str = "none"
    unit: str = "turn"
    scheme: str | None = None
    target: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for noun, value, known in (
            ("way to balance", self.balance, METHODS),
            ("unit", self.unit, UNITS),
            ("grouping", self.group, GROUPS),
        ):
            if value not in known:
                raise InputError(unknown_name(noun, value, known))
        if not (self.validation >= 0 and self.test >= 0 and self.validation + self.test < 100):
            raise InputError("Validation and test are percentages, which add up to less than 100.")
        if self.balance == "target" and not self.target:
            raise InputError("Give the target distribution, such as “Offer=40, Accept=60”.")
        if self.balance == "none" and self.target:
            raise InputError("A target distribution needs a way to balance.")

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"selection": self.selection.to_json()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Recipe":
        return cls(**{**data, "selection": Selection.from_json(data["selection"])})


def target_in(text: str) -> dict[str, float]:
    """Reads “Offer=40, Accept=60”. The numbers need not add up to anything."""
    target: dict[str, float] = {}
    rest = text.strip()
    while rest:
        found = re.match(r"([^=]+)=\s*(\d*\.?\d+)\s*%?\s*(?:[,;\n]\s*|$)", rest)
        if not found or not 0 < float(found[2]) < math.inf:
            raise InputError(
                f"The target cannot be read at “{rest[:40]}”. Give each label a share above 0, "
                "such as “Offer=40, Accept=60”."
            )
        if found[1].strip() in target:
            raise InputError(f"The target names “{found[1].strip()}” twice.")
        target[found[1].strip()] = float(found[2])
        rest = rest[found.end() :]
    return target
