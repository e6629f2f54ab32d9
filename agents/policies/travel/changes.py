"""Which amenity each side would add, remove or swap."""

import random
from collections.abc import Collection
from dataclasses import dataclass

from agents.dialogue import Act
from agents.games.travel.acts import ADD, AMENITIES, REMOVE
from agents.games.travel.standing import Standing


@dataclass(frozen=True, slots=True)
class Change:
    """With both amenities, a swap."""

    remove: str | None = None
    add: str | None = None

    @property
    def acts(self) -> tuple[Act, ...]:
        named = ((REMOVE, self.remove), (ADD, self.add))
        return tuple(Act(intent, AMENITIES, name) for intent, name in named if name)

    @property
    def undone(self) -> "Change":
        """How the other side turns it down."""
        return Change(self.add, self.remove)


def wished_changes(
    standing: Standing, likes: Collection[str], dislikes: Collection[str]
) -> list[Change]:
    """Every change that these tastes call for: removals, then additions, then swaps."""
    out = [name for name in standing.amenities if name in dislikes]
    into = [n for n in standing.package.prices if n in likes and n not in standing.amenities]
    swaps = [Change(remove, add) for remove in out for add in into]
    return [*(Change(remove=name) for name in out), *(Change(add=name) for name in into), *swaps]


def saving_change(standing: Standing, spared: Collection[str], rng: random.Random) -> Change | None:
    """The agent's way to a lower total: drop a dear amenity, or swap it for a cheaper one.

    It leaves the `spared` alone: those that the traveler has spoken of, or that it has tried.
    """
    prices = standing.package.prices
    inside = [name for name in standing.amenities if name not in spared and prices[name]]
    if not inside:
        return None
    dearest = max(inside, key=prices.__getitem__)
    swap = rng.random() < 0.5
    return Change(dearest, alternative_to(dearest, standing, spared, rng) if swap else None)


def alternative_to(
    removed: str, standing: Standing, spared: Collection[str], rng: random.Random
) -> str | None:
    """A cheaper amenity to offer in place of one that goes."""
    prices = standing.package.prices
    taken = {*standing.amenities, *spared}
    cheaper = [name for name in prices if name not in taken and prices[name] < prices[removed]]
    return rng.choice(cheaper) if cheaper else None


def welcomes(change: Change, likes: Collection[str], dislikes: Collection[str]) -> bool:
    """Whether a traveler with these tastes consents."""
    return change.remove not in likes and change.add not in dislikes
