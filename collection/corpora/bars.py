"""Soft labels as the bars beside a turn. Render with corpora/bars.html."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from collection.models import Label, Scheme

MOST_BARS = 8
# The weakest label keeps a stub, in percent.
_SHORTEST = 3


@dataclass(frozen=True, slots=True)
class Bar:
    name: str
    value: float
    percent: int
    strongest: bool


@dataclass(frozen=True, slots=True)
class Bars:
    label: Label
    rows: list[Bar]
    stale: bool = False

    @property
    def hidden(self) -> int:
        return len(self.label.value) - len(self.rows)


def bars_of(labels: Iterable[Label]) -> dict[int, Bars]:
    """The standing soft labels among one dialogue's labels, by their IDs.

    A model's cosines can all lie within 0.1 of each other, so the bars of a scheme span what the
    dialogue has, from its lowest value to its highest.
    """
    by_scheme = defaultdict(list)
    for label in labels:
        if label.standing and label.scheme.type == Scheme.Type.VECTOR and label.value:
            by_scheme[label.scheme_id].append(label)
    drawn: dict[int, Bars] = {}
    for group in by_scheme.values():
        values = [value for label in group for value in label.value.values()]
        low, high = min(values), max(values)
        drawn |= {label.pk: Bars(label, _rows(label, low, high)) for label in group}
    return drawn


def _rows(label: Label, low: float, high: float) -> list[Bar]:
    """In the scheme's order, so that turns compare at a glance. Of a long one, the strongest."""
    values: dict[str, float] = label.value
    if len(values) > MOST_BARS:
        names = sorted(values, key=values.__getitem__, reverse=True)[:MOST_BARS]
    else:
        names = [name for name in dict.fromkeys([*label.scheme.names, *values]) if name in values]
    top, scale = max(values.values()), (100 - _SHORTEST) / ((high - low) or 1)
    return [
        Bar(
            name, values[name], _SHORTEST + round((values[name] - low) * scale), values[name] == top
        )
        for name in names
    ]
