"""What a model said of each test turn. It holds no text, so a model's folder can be shared."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path

PREDICTIONS = "predictions.jsonl"
# In a confusion matrix, the lack of a label.
NOTHING = ""


@dataclass(frozen=True, slots=True)
class Prediction:
    """`turn` counts from 0."""

    dialogue: str
    turn: int
    true: tuple[str, ...]
    given: tuple[str, ...]
    confidence: float = 1.0

    @property
    def right(self) -> bool:
        return set(self.true) == set(self.given)

    @property
    def cells(self) -> list[tuple[str, str]]:
        """Each label found is on the diagonal, and each one missed meets each one given wrongly."""
        true, given = set(self.true), set(self.given)
        cells = [(name, name) for name in true & given]
        if true != given or not true:
            cells += product(true - given or [NOTHING], given - true or [NOTHING])
        return cells


def confusion(predictions: Iterable[Prediction]) -> dict[tuple[str, str], list[Prediction]]:
    """By the true label and the one given."""
    cells = defaultdict(list)
    for prediction in predictions:
        for cell in prediction.cells:
            cells[cell].append(prediction)
    return dict(cells)


def write_predictions(folder: Path, predictions: Sequence[Prediction]) -> None:
    lines = (json.dumps(asdict(prediction)) + "\n" for prediction in predictions)
    (folder / PREDICTIONS).write_text("".join(lines), encoding="utf-8")


def read_predictions(folder: Path) -> list[Prediction]:
    """Nothing, for a kind of model that keeps none."""
    if not (folder / PREDICTIONS).is_file():
        return []
    rows = map(json.loads, (folder / PREDICTIONS).read_bytes().splitlines())
    return [Prediction(**row | {k: tuple(row[k]) for k in ("true", "given")}) for row in rows]
