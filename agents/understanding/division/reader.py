"""The division game's reader with the extras: spaCy's clauses, fastText's speech acts, or both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from agents.dialogue import Turn
from agents.errors import InputError
from agents.games.division import DivisionGame
from agents.games.game import Game
from agents.understanding.division.clauses import Classify, Clause, clauses_of
from agents.understanding.division.extras import FASTTEXT, SPACY, missing_for
from agents.understanding.division.preferences import items_at_stake, preferences_of
from agents.understanding.division.questions import question_from
from agents.understanding.division.reading import reading_of
from agents.understanding.manifest import ACTS, Manifest, read_manifest
from agents.understanding.rules import Rules
from agents.understanding.understander import Reading


@dataclass(frozen=True, slots=True)
class Reader:
    """Items and counts always come from the rules, which also read any other game."""

    name: str
    parses: bool
    classify: Classify | None = None
    scheme: str = ACTS

    def clauses(self, text: str) -> list[Clause]:
        if not self.parses:
            return clauses_of(text, classify=self.classify)
        from agents.understanding.division.syntax import parts_of

        return clauses_of(text, parts_of(text), self.classify)

    def read(self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str) -> Reading:
        if not isinstance(game, DivisionGame):
            return Rules().read(game, turns, speaker, text)
        reading = reading_of(game.counts, turns, speaker, self.clauses(text))
        if not self.parses:
            return reading
        from agents.understanding.division.syntax import parsed_preferences

        # Chat is often too broken to parse, so the rules fill in what the patterns miss.
        clauses = clauses_of(text)
        own = {item for clause in clauses for item in items_at_stake(clause)}
        stated = [*preferences_of(clauses), *(p for p in parsed_preferences(text) if p.item in own)]
        return replace(reading, preferences={found.item: found.likes for found in stated})

    def label(
        self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str
    ) -> tuple[list[str], float]:
        reading = self.read(game, turns, speaker, text)
        return list(dict.fromkeys(act.intent for act in reading.acts)), reading.confidence

    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """For the model process."""
        return self.read(*question_from(request)).to_json()


def load(folder: Path, manifest: Manifest | None = None) -> Reader:
    manifest = manifest or read_manifest(folder)
    clauses = manifest.settings.get("clauses")
    if missing := missing_for(manifest.kind, clauses):
        raise InputError(missing)
    reader = Reader(manifest.name, parses=SPACY in (manifest.kind, clauses))
    if manifest.kind == FASTTEXT:
        from agents.understanding.division.classifier import Classifier

        reader = replace(reader, classify=Classifier(folder))
    # The first parse loads the pipeline, which must not eat into a live turn's deadline.
    reader.clauses("hello")
    return reader
