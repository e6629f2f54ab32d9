"""A fastText classifier of clauses' speech acts. The web process never imports this."""

from pathlib import Path

import fasttext

from agents.errors import InputError
from agents.games.division import INTENTS

WEIGHTS = "classifier.bin"
PREFIX, NO_ACT = "__label__", "None"


class Classifier:
    def __init__(self, folder: Path) -> None:
        try:
            self._model = fasttext.load_model(str(folder / WEIGHTS))
        except (ValueError, MemoryError) as error:
            raise InputError(f"{folder / WEIGHTS} is not a fastText model: {error}") from error

    def __call__(self, words: str) -> tuple[str | None, float]:
        """The clause's speech act, if it has one, and its probability."""
        labels, chances = self._model.predict(words)
        intent = labels[0].removeprefix(PREFIX) if labels else NO_ACT
        return intent if intent in INTENTS else None, min(float(sum(chances)), 1.0)
