"""Counts the records on their way out, so that a data card describes the file beside it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from agents.dialogue import Dialogue, Turn
from collection.models import Scheme
from collection.store.masking import MASKS
from training.exports.dataset import Dataset, SchemeInfo


class Tally:
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._of_turns = dataset.schemes_of(Scheme.Unit.TURN)
        self._of_dialogues = dataset.schemes_of(Scheme.Unit.DIALOGUE)
        self._counts: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self._workers: set[str] = set()

    def counting(self, dialogues: Iterable[Dialogue]) -> Iterator[Dialogue]:
        for dialogue in dialogues:
            self._add(dialogue)
            yield dialogue

    def to_json(self) -> dict[str, Any]:
        """Nested counts, such as `["labels"][scheme][split][name]` and `["turns"][split]`."""
        tree: dict[str, Any] = {"workers": len(self._workers)}
        for (*path, last), counts in sorted(self._counts.items()):
            branch = tree
            for key in path:
                branch = branch.setdefault(key, {})
            branch[last] = {name: count for name, count in sorted(counts.items()) if count}
        return tree

    def _add(self, dialogue: Dialogue) -> None:
        counts, split = self._counts, self._dataset.split_of(dialogue)
        counts["dialogues",][split] += 1
        counts["outcomes",][dialogue.outcome.status] += 1
        counts["sources",][dialogue.meta.get("source", "import")] += 1
        self._workers.update(dialogue.meta.get("workers", {}).values())
        self._label(dialogue, self._of_dialogues, split)
        spoken = [turn for turn in dialogue.turns if turn.text.strip()]
        counts["turns",][split] += len(spoken)
        if self._dataset.frozen:
            drawn = [self._dataset.copies(dialogue, turn) for turn in spoken]
            counts["sampling",].update(dropped=drawn.count(0), added=sum(n - 1 for n in drawn if n))
        counts["writers",].update([turn.meta.get("source", "import") for turn in spoken])
        counts["edits",].update(_editor(turn) for turn in spoken if "edit" in turn.meta)
        text = "".join([turn.text for turn in spoken])
        if "[" in text:
            counts["masks",].update({mask: text.count(mask) for mask in MASKS})
        for turn in dialogue.turns if self._of_turns else ():
            self._label(turn, self._of_turns, split)

    def _label(self, unit: Turn | Dialogue, schemes: list[SchemeInfo], split: str) -> None:
        for scheme in schemes:
            key, names = scheme.key, scheme.names_on(unit)
            state = self._counts["states", key]
            disputed = unit.meta.get("disputed")
            state["disputed"] += isinstance(disputed, list) and key in disputed
            if names is None:
                state["unlabelled"] += isinstance(unit, Dialogue) or bool(unit.text.strip())
                continue
            state["labelled"] += 1
            state["stale"] += key in unit.meta.get("stale_labels", ())
            self._counts["labels", key, split].update(names)
            source = unit.meta.get("label_sources", {}).get(key, "import")
            author = unit.meta.get("label_authors", {}).get(key, "")
            self._counts["labellers", key, source][author] += 1


def _editor(turn: Turn) -> str:
    edit = turn.meta["edit"]
    return str(edit.get("source", "import")) if isinstance(edit, dict) else "import"
