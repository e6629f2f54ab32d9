"""Splits by group: dialogues linked by a worker or a scenario, even indirectly, stay together."""

import hashlib
import json
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from agents.dialogue import Dialogue
from agents.errors import InputError
from training.exports.dataset import TEST, TRAIN, VALIDATION
from training.snapshots.recipe import Recipe

WORKER, SCENARIO, WORDS = "worker", "scenario", "words"
_KINDS = {"both": (WORKER, SCENARIO), "worker": (WORKER,), "scenario": (SCENARIO,), "dialogue": ()}
# Shorter dialogues, such as "deal?" and "deal", are alike by chance.
_COPY_CHARACTERS = 100
# A grouping is too coarse if it leaves a split with less than this much of what was asked for.
_LEAST_FILL = 0.25

Ties = frozenset[tuple[str, str]]


@dataclass(frozen=True)
class Splitting:
    """The split of each dialogue, in the order given, and what can be promised of it."""

    splits: list[str]
    notes: list[str]


def ties_of(dialogue: Dialogue) -> Ties:
    workers = {*dialogue.meta.get("workers", {}).values()}
    workers |= {turn.speaker for turn in dialogue.turns if turn.speaker.startswith("w-")}
    ties = {(WORKER, worker) for worker in workers}
    if scenario := dict(dialogue.scenario or {}):
        if dialogue.game == "division" and isinstance(values := scenario.get("values"), dict):
            # With the sides swapped it is the same problem.
            scenario["values"] = sorted(map(_digest, values.values()))
        ties.add((SCENARIO, _digest(_listing_in(scenario) or scenario)))
    words = [turn.text for turn in dialogue.turns if turn.text]
    if sum(map(len, words)) >= _COPY_CHARACTERS:
        ties.add((WORDS, _digest(words)))
    return frozenset(ties)


def split(ties: Sequence[Ties], recipe: Recipe) -> Splitting:
    wanted = _sizes(len(ties), recipe)
    for grouping in _KINDS if recipe.group == "auto" else [recipe.group]:
        groups = _components(ties, (*_KINDS[grouping], WORDS))
        splits = _deal(groups, wanted, random.Random(f"{recipe.seed}:split"))
        got = Counter(splits)
        if all(got[name] >= _LEAST_FILL * size for name, size in wanted.items()):
            break
    else:
        if grouping != "dialogue":
            raise InputError(
                f"These dialogues cannot be split by {' and '.join(_KINDS[grouping])}: the largest "
                f"group holds {max(map(len, groups)):,} of the {len(ties):,}. Group them otherwise."
            )
    notes = [
        "No dialogue is in two splits.",
        *(_promise(k, ties, splits, recipe) for k in _KINDS["both"]),
    ]
    asked = {VALIDATION: recipe.validation, TEST: recipe.test}
    for name, share in asked.items():
        if share and not got[name]:
            notes.append(f"There are too few different dialogues for a {name} split.")
        elif share and abs(got[name] - wanted[name]) > max(1, wanted[name] / 5):
            notes.append(
                f"Groups stay whole, so {name} has {got[name] / len(ties):.0%}, not {share:g}%."
            )
    return Splitting(splits, notes)


def _listing_in(scenario: Mapping[str, object]) -> list[object] | None:
    """CraigslistBargain sells one listing in several scenarios, each with another target."""
    match scenario:
        case {"sides": {"seller": {"listing": {"Title": title, "Price": price}}}}:
            return [title, price]
    return None


def telling_ties(ties: Sequence[Ties], folds: int) -> list[Ties]:
    """Only the ties of the strictest grouping in which no group outgrows a fold."""
    for kinds in (_KINDS[name] for name in ("both", "scenario", "worker", "dialogue")):
        if max(map(len, _components(ties, (*kinds, WORDS))), default=0) <= len(ties) / folds:
            break
    return [frozenset(tie for tie in own if tie[0] in (*kinds, WORDS)) for own in ties]


def groups_of(ties: Sequence[Ties]) -> list[int]:
    """For each dialogue, the number of the group that it must stay with."""
    groups = enumerate(_components(ties, (WORKER, SCENARIO, WORDS)))
    numbers = {position: number for number, group in groups for position in group}
    return [numbers[position] for position in range(len(ties))]


def _sizes(total: int, recipe: Recipe) -> dict[str, int]:
    """A tiny corpus fills the training split first, and then the test split."""
    sizes, left = {}, total
    for name, share in ((TEST, recipe.test), (VALIDATION, recipe.validation)):
        if share and left > 1:
            sizes[name] = min(left - 1, max(1, round(total * share / 100)))
            left -= sizes[name]
    return {TRAIN: left} | sizes


def _components(ties: Sequence[Ties], kinds: Sequence[str]) -> list[list[int]]:
    """Union-find over the dialogues' positions."""
    parent = list(range(len(ties)))

    def root(member: int) -> int:
        while parent[member] != member:
            parent[member] = parent[parent[member]]
            member = parent[member]
        return member

    first: dict[tuple[str, str], int] = {}
    for position, own in enumerate(ties):
        for tie in own:
            if tie[0] in kinds:
                parent[root(position)] = root(first.setdefault(tie, position))
    groups = defaultdict(list)
    for position in range(len(ties)):
        groups[root(position)].append(position)
    return list(groups.values())


def _deal(groups: list[list[int]], wanted: Mapping[str, int], rng: random.Random) -> list[str]:
    """Each group goes to a split with room for it, drawn in proportion to that room."""
    rng.shuffle(groups)
    # Groups that would overfill a split go first, while there is still a choice.
    smallest = min(wanted.values())
    groups.sort(key=lambda group: -len(group) if len(group) > smallest else 0)
    room, splits = dict(wanted), [TRAIN] * sum(wanted.values())
    for done, group in enumerate(groups):
        empty = [name for name in room if room[name] == wanted[name]]
        fitting = [name for name in room if room[name] >= len(group)]
        if len(empty) >= len(groups) - done:
            name = empty[0]
        elif fitting:
            name = rng.choices(fitting, [room[name] for name in fitting])[0]
        else:
            name = max(room, key=room.__getitem__)
        room[name] -= len(group)
        for position in group:
            splits[position] = name
    return splits


def _promise(kind: str, ties: Sequence[Ties], splits: Sequence[str], recipe: Recipe) -> str:
    """Checked against the result, whichever grouping gave it."""
    sides = defaultdict(set)
    for own, name in zip(ties, splits, strict=True):
        for tie in own:
            if tie[0] == kind:
                sides[tie].add(name)
    unknown = sum(all(tie[0] != kind for tie in own) for own in ties)
    shared = sum(len(names) > 1 for names in sides.values())
    if kind == SCENARIO and (not sides or (len(sides) == 1 and shared)):
        return "The dialogues share one scenario, or record none, so the test split has no new one."
    if not sides:
        return "The corpus does not say who its workers were, so one may be in two splits."
    if shared:
        cause = (
            "As asked," if recipe.group != "auto" else "Whole groups were too large to split, so"
        )
        return (
            f"{cause} {kind}s are not kept apart: {shared:,} of {len(sides):,} are in more than "
            "one split, which can flatter test scores."
        )
    return f"No {kind} is in two splits." + (
        f" Dialogues that name none: {unknown:,}." * bool(unknown)
    )


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
