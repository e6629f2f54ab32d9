"""One row for each utterance, as tables, Parquet and DataFrames hold them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from agents.dialogue import Dialogue, Turn
from collection.models import Scheme
from training.exports.dataset import Dataset, SchemeInfo


@dataclass(frozen=True)
class Column:
    """`kind` is text, integer, real, json, or the type of the scheme whose labels it holds."""

    name: str
    kind: str = "text"


class Utterances:
    """The headings are those that `collection.formats.columns` recognises.

    A snapshot's turn has one row, which gives its `copies`. If `sampled`, it has that many rows
    instead, each with the number of its `copy`.
    """

    def __init__(self, dataset: Dataset, *, sampled: bool = False) -> None:
        self._sampled = sampled
        self._dataset = dataset
        self._of_turns = dataset.schemes_of(Scheme.Unit.TURN)
        self._of_dialogues = dataset.schemes_of(Scheme.Unit.DIALOGUE)
        self._judged = dataset.facts["labels"] == "all"
        self.columns = [Column("dialogue_id"), Column("turn", "integer")]
        self.columns += map(Column, ("speaker", "text", "event"))
        for scheme in self._of_turns:
            name = scheme.key if scheme.key == Scheme.ACTS else f"label_{scheme.key}"
            if scheme.key == Scheme.ACTS:
                self.columns.append(Column("intents", Scheme.Type.SET))
            self.columns += [Column(name, scheme.type), Column(f"{name}_source")]
        self.columns += map(Column, ("source", "worker", "game", "condition", "outcome"))
        self.columns += [Column(f"dialogue_{s.key}_value", s.type) for s in self._of_dialogues]
        if self._judged:
            self.columns += [Column("disputed", Scheme.Type.SET), Column("judgements", "json")]
        if dataset.frozen:
            drawn = Column("copy" if sampled else "copies", "integer")
            self.columns += [Column("split"), drawn, Column("weight", "real")]

    @property
    def header(self) -> list[str]:
        return [column.name for column in self.columns]

    def rows(self, dialogues: Iterable[Dialogue]) -> Iterator[list[Any]]:
        for dialogue in dialogues:
            yield from self.rows_of(dialogue)

    def rows_of(self, dialogue: Dialogue) -> Iterator[list[Any]]:
        """A missing label is None, and a label that says "none of these" is an empty list."""
        dataset, workers = self._dataset, dialogue.meta.get("workers", {})
        shared = [dialogue.game, dialogue.meta.get("condition"), dialogue.outcome.status]
        shared += [scheme.value_on(dialogue) for scheme in self._of_dialogues]
        for number, turn in enumerate(dialogue.turns):
            row = [dialogue.id, number, turn.speaker, turn.text, turn.event]
            for scheme in self._of_turns:
                row += _label(scheme, turn)
            row += [turn.meta.get("source"), workers.get(turn.speaker), *shared]
            if self._judged:
                row += [turn.meta.get("disputed", []), turn.meta.get("judgements")]
            if not dataset.frozen:
                yield row
                continue
            copies, weight = dataset.copies(dialogue, turn), dataset.weight(dialogue, turn)
            for drawn in range(1, copies + 1) if self._sampled else [copies]:
                yield [*row, dataset.split_of(dialogue), drawn, weight]


def _label(scheme: SchemeInfo, turn: Turn) -> list[Any]:
    cells = [scheme.value_on(turn), turn.meta.get("label_sources", {}).get(scheme.key)]
    if scheme.key == Scheme.ACTS:
        return [None if turn.acts is None else list(turn.intents), *cells]
    return cells
