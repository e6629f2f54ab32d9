"""The scenarios that a negotiator is evaluated on, and others for it to practise on."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations_with_replacement

from agents.errors import InputError
from agents.games.division import ITEMS, DivisionGame, DivisionScenario, draw_scenario
from agents.neural.tokens import LARGEST, goal_of

# The count and the value of each item in turn, for each side.
Goals = tuple[tuple[int, ...], tuple[int, ...]]

MOST_SCENARIOS = 20_000
DRAWN = 500


def read_scenarios(name: str, text: str) -> list[Goals]:
    """A file like the corpus's selfplay.txt: a line of six numbers for each side in turn."""
    goals: list[tuple[int, ...]] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        place = f"{name}, line {number}"
        if not re.fullmatch(r"\s*[0-9]{1,6}(\s+[0-9]{1,6}){5}\s*", line):
            raise InputError(
                f"{place}: expected six whole numbers, the count and the value of the books, the "
                "hats and the balls."
            )
        goal = tuple(map(int, line.split()))
        if max(goal) > LARGEST:
            raise InputError(f"{place}: counts and values can be at most {LARGEST}.")
        if len(goals) % 2 and goal[::2] != goals[-1][::2]:
            raise InputError(f"{place}: the counts differ from the other side's, a line above.")
        goals.append(goal)
        if len(goals) > 2 * MOST_SCENARIOS:
            raise InputError(f"{name} has more than {MOST_SCENARIOS:,} scenarios.")
    if not goals:
        raise InputError(f"{name} is empty. It needs two lines for each scenario.")
    if len(goals) % 2:
        raise InputError(f"{place}: the last scenario has a line for one side only.")
    return list(zip(goals[::2], goals[1::2], strict=True))


def scenarios_text(scenarios: Iterable[Goals]) -> str:
    return "".join(" ".join(map(str, goal)) + "\n" for goals in scenarios for goal in goals)


def goals_of(game: DivisionGame) -> Goals:
    return tuple(goal_of(game.view("a"))), tuple(goal_of(game.view("b")))


def game_for(goals: Goals) -> DivisionGame:
    counts, a, b = (
        dict(zip(ITEMS, part, strict=True))
        for part in (goals[0][::2], goals[0][1::2], goals[1][1::2])
    )
    return DivisionGame(DivisionScenario(counts=counts, values={"a": a, "b": b}))


def drawn_scenarios(seed: int) -> list[Goals]:
    """Distinct scenarios under the game's rules."""
    rng, found = random.Random(seed), dict[Goals, None]()
    while len(found) < DRAWN:
        found[goals_of(DivisionGame(DivisionScenario(**draw_scenario(rng))))] = None
    return list(found)


def practice_scenarios(known: Iterable[Goals], avoid: Iterable[Goals]) -> list[Goals]:
    """Every pairing of known goals for the same items, but for those to avoid from either side.

    The game's rules allow few scenarios and selfplay.txt has most of them, so these pairings may
    break the rules: an item can be worthless to both sides.
    """
    taken = {frozenset(goals) for goals in avoid}
    by_counts = defaultdict(list)
    for goal in sorted({goal for goals in known for goal in goals}):
        by_counts[goal[::2]].append(goal)
    pairs = (p for goals in by_counts.values() for p in combinations_with_replacement(goals, 2))
    return [pair for pair in pairs if frozenset(pair) not in taken]
