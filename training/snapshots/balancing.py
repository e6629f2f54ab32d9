"""Balances the training split. Nothing is removed: a unit gets a number of copies, or a weight."""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from agents.dialogue import MAIN_INTENTS, Dialogue, Turn
from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.models import Scheme
from training.exports.dataset import TRAIN, SchemeInfo
from training.ml.examples import Selection
from training.snapshots.proportions import Bag, draw, factors
from training.snapshots.recipe import Recipe

# An imported corpus counts as people's, though a language model may have written it.
PEOPLE = "People's or imported turns"
MACHINES, DIALOGUES = "Machine-written turns", "Dialogues"
# The largest factor, up or down. A dialogue holds many turns, so it is repeated less.
MOST = {"turn": 50, "dialogue": 5}
_MANY_COPIES = 10

# A dialogue's position, and a turn's number in it or else None.
Place = tuple[int, int | None]


@dataclass(frozen=True, slots=True)
class Labelled:
    """A labelled turn, or a dialogue under a scheme of dialogues."""

    number: int | None
    stratum: str
    bag: Bag


@dataclass
class Balance:
    """`key` is where the factors go in a record's meta."""

    key: str = "copies"
    factors: dict[Place, float] = field(default_factory=dict)
    report: dict[str, Any] = field(default_factory=dict)

    def applied(self, position: int, dialogue: Dialogue) -> Dialogue:
        def meta(unit: Turn | Dialogue, number: int | None) -> dict[str, Any]:
            # A corpus that was imported from a snapshot still carries that one's figures.
            kept = {k: v for k, v in unit.meta.items() if k not in ("copies", "weight")}
            factor = self.factors.get((position, number), 1)
            return kept if factor == 1 else kept | {self.key: factor}

        turns = (replace(turn, meta=meta(turn, n)) for n, turn in enumerate(dialogue.turns))
        return replace(dialogue, turns=tuple(turns), meta=meta(dialogue, None))


def labelled_in(dialogue: Dialogue, scheme: SchemeInfo) -> list[Labelled]:
    def bag(names: list[str]) -> Bag:
        return tuple(map(sys.intern, names))

    if scheme.unit == Scheme.Unit.DIALOGUE:
        names = scheme.names_on(dialogue)
        return [] if names is None else [Labelled(None, DIALOGUES, bag(names))]
    by_people = Selection(scheme.key).hears
    return [
        Labelled(number, PEOPLE if by_people(turn) else MACHINES, bag(names))
        for number, turn in enumerate(dialogue.turns)
        if turn.text.strip() and (names := scheme.names_on(turn)) is not None
    ]


def balance(
    train: Mapping[int, Sequence[Labelled]], scheme: SchemeInfo, recipe: Recipe, *, job: bool
) -> Balance:
    """`train` is by dialogue position. People's turns and an agent's are balanced apart, since a
    model that reads workers learns from the first alone.
    """
    unit = "dialogue" if scheme.unit == Scheme.Unit.DIALOGUE else recipe.unit
    strata = _strata(train, whole=unit == "dialogue")
    present = {name for units in strata.values() for bag in units.values() for name in bag}
    if not present:
        raise InputError(f"Nothing in the training split has a label under “{scheme.key}”.")
    for name in sorted(recipe.target.keys() - present):
        raise InputError(unknown_name("label in the training split", name, sorted(present)))
    result = Balance("weight" if recipe.balance == "weights" else "copies")
    notes = [_method(recipe, unit, scheme)]
    class_weights: dict[str, float] = {}
    for stratum, units in strata.items():
        bags = list(units.values())
        counts = Counter(name for bag in bags for name in bag)
        target = _target(counts, recipe, main=job and scheme.key == Scheme.ACTS)
        low = 1 if recipe.balance == "over" else 1 / MOST[unit]
        found = factors(bags, target, low, 1 if recipe.balance == "under" else MOST[unit])
        given: Sequence[float] = [found.get(bag, 1) for bag in bags]
        if recipe.balance != "weights":
            given = draw(bags, found, random.Random(f"{recipe.seed}:balance:{stratum}"))
        elif not class_weights:
            scale = sum(counts[name] for name in target) / (sum(target.values()) or 1)
            class_weights = {n: round(scale * s / counts[n], 4) for n, s in target.items()}
        result.factors |= {place: f for place, f in zip(units, given, strict=True) if f != 1}
        notes += _outcome(stratum, counts, _totals(zip(bags, given, strict=True)), target, unit)
    if result.key == "copies" and (most := max(result.factors.values(), default=1)) > _MANY_COPIES:
        notes.append(f"One {unit} is repeated {most:g} times, so a model may learn it by heart.")
    result.report = {"method": recipe.balance, "unit": unit, "scheme": scheme.key}
    result.report |= {"notes": notes, "class_weights": class_weights}
    return result


def distributions(dialogues: Iterable[Dialogue], scheme: SchemeInfo) -> dict[str, Any]:
    """The training split's labels before and after, read back from the balanced records."""
    before: dict[str, Counter[str]] = defaultdict(Counter)
    after: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for dialogue in dialogues:
        for item in labelled_in(dialogue, scheme) if dialogue.meta["split"] == TRAIN else ():
            factor = _factor(dialogue)
            factor *= 1 if item.number is None else _factor(dialogue.turns[item.number])
            for name in item.bag:
                before[item.stratum][name] += 1
                after[item.stratum][name] += factor
    return {
        stratum: {"before": dict(before[stratum]), "after": dict(after[stratum])}
        for stratum in (PEOPLE, MACHINES, DIALOGUES)
        if stratum in before
    }


def _factor(unit: Turn | Dialogue) -> float:
    return float(unit.meta.get("copies", 1) * unit.meta.get("weight", 1))


def _strata(train: Mapping[int, Sequence[Labelled]], *, whole: bool) -> dict[str, dict[Place, Bag]]:
    strata: dict[str, dict[Place, Bag]] = {PEOPLE: {}, MACHINES: {}, DIALOGUES: {}}
    for position, items in train.items():
        for item in items:
            units, place = strata[item.stratum], (position, None if whole else item.number)
            units[place] = tuple(sorted(units.get(place, ()) + item.bag))
    filled = [(name, units) for name, units in strata.items() if any(units.values())]
    # A dialogue has one factor, so only one kind of turn can decide it.
    return dict(filled[:1] if whole else filled)


def _target(counts: Counter[str], recipe: Recipe, *, main: bool) -> dict[str, float]:
    if recipe.target:
        return {name: share for name, share in recipe.target.items() if name in counts}
    names = [name for name in MAIN_INTENTS if main and name in counts]
    names = names if len(names) > 1 else sorted(counts)
    if recipe.balance == "under":
        # Matching a label that occurs once would throw nearly everything away.
        names = [n for n in names if counts[n] * MOST["turn"] >= max(counts.values())] or names
    return dict.fromkeys(names, 1.0)


def _totals(units: Iterable[tuple[Bag, float]]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for bag, factor in units:
        for name in bag:
            totals[name] += factor
    return totals


def _method(recipe: Recipe, unit: str, scheme: SchemeInfo) -> str:
    verb = {"over": "Over-sampled", "under": "Under-sampled", "weights": "Weighted"}
    shares = ", ".join(f"{name} {share:g}" for name, share in recipe.target.items())
    units = "single turns" if unit == "turn" else "whole dialogues"
    return (
        f"{verb.get(recipe.balance, 'Sampled')} {units} "
        f"of the training split by “{scheme.key}”, towards {shares or 'equal shares'}."
    )


def _outcome(
    stratum: str,
    before: Mapping[str, float],
    after: Mapping[str, float],
    target: Mapping[str, float],
    unit: str,
) -> list[str]:
    if not target:
        return [f"{stratum} have no label of the target, and are left as they are."]
    first, last = (_distance(counts, target) for counts in (before, after))
    notes = [f"{stratum}: distance from the target (total variation) {first:.2f}, now {last:.2f}."]
    if others := sorted(before.keys() - target.keys()):
        notes.append(f"Not aimed at: {', '.join(others[:20])}{' and more' * (len(others) > 20)}.")
    if last > 0.05:
        notes.append(
            f"It stays apart because labels occur together, or a {unit} would need a factor "
            f"beyond {MOST[unit]}."
        )
    return notes


def _distance(counts: Mapping[str, float], target: Mapping[str, float]) -> float:
    total, wanted = sum(counts[name] for name in target) or 1, sum(target.values())
    return sum(abs(counts[name] / total - share / wanted) for name, share in target.items()) / 2
