"""The automatic chooser: puts the eligible lines in order, best first."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agents.wording.social.repertoire import Templates

JUST_USED = 0.15


@dataclass(frozen=True, slots=True)
class Line:
    template: str
    group: Templates


def ranked(lines: Iterable[Line], used: Sequence[str | None], rng: random.Random) -> list[Line]:
    """A weighted draw of strategies, then one line of each in turn, so the first few all differ.

    A strategy weighs as much as its weightiest line, and less for each use in this game (`used`).
    How many lines it has does not count.
    """

    def draw(weight: float) -> float:
        return rng.expovariate(weight**2)

    by_strategy: dict[str, list[Line]] = {}
    for line in sorted(lines, key=lambda line: draw(line.group.weight)):
        by_strategy.setdefault(line.group.strategy, []).append(line)

    def weight(strategy: str) -> float:
        best = max(line.group.weight for line in by_strategy[strategy])
        return best * (JUST_USED if strategy in used[-1:] else 1) / (1 + used.count(strategy) / 2)

    order = sorted(by_strategy, key=lambda strategy: draw(weight(strategy)))
    turns = [(n, line) for strategy in order for n, line in enumerate(by_strategy[strategy])]
    return [line for _, line in sorted(turns, key=lambda turn: turn[0])]
