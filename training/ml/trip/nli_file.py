"""Dialogue NLI (Welleck et al.): sentence pairs as one JSON list, or as JSON Lines."""

import json
from typing import Any

from agents.errors import InputError
from agents.games.domain import unknown_name
from training.ml.encoder.examples import Example

LEAST_PAIRS = 10
_LABELS = {"positive": "entailment", "negative": "contradiction", "neutral": "neutral"}
_LABELS |= {name: name for name in _LABELS.values()}
_KEYS = (("sentence1", "premise"), ("sentence2", "hypothesis"), ("label", "gold_label"))


def read_pairs(name: str, text: str) -> list[Example]:
    examples = [_example(place, item) for place, item in _items(name, text)]
    if len(examples) < LEAST_PAIRS or ("contradiction",) not in {e.names for e in examples}:
        raise InputError(f"{name} needs {LEAST_PAIRS} pairs or more, with some contradictions.")
    return examples


def _items(name: str, text: str) -> list[tuple[str, Any]]:
    if text.lstrip().startswith("["):
        return [(f"{name}, pair {n}", item) for n, item in enumerate(_parsed(name, text), 1)]
    lines = ((f"{name}, line {n}", line) for n, line in enumerate(text.split("\n"), 1))
    return [(place, _parsed(place, line)) for place, line in lines if line.strip()]


def _parsed(place: str, text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not JSON: {error}.") from None


def _example(place: str, item: object) -> Example:
    given = {k.strip().lower(): v for k, v in item.items()} if isinstance(item, dict) else {}
    parts = []
    for keys in _KEYS:
        part = next((given[key] for key in keys if key in given), None)
        if not isinstance(part, str) or not part.strip():
            raise InputError(f"{place} has no text under “{keys[0]}”.")
        parts.append(part.strip())
    premise, hypothesis, label = parts
    if label.lower() not in _LABELS:
        raise InputError(f"{place}: {unknown_name('label', label[:40], _LABELS)}")
    return Example(premise, hypothesis, (_LABELS[label.lower()],))
