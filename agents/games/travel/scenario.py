"""One sale: the package, and what each side keeps to itself."""

import random
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from agents.games.domain import Record, unknown_name
from agents.games.travel.catalogue import (
    Amenity,
    Catalogue,
    Currency,
    Package,
    Part,
    built_in_catalogue,
)

Band = Literal["low", "moderate", "high"]
# The traveler's first bid as a share of the list price, within the bands of the paper's Table 4.
OPENINGS: dict[Band, tuple[float, float]] = {
    "low": (0.55, 0.64),
    "moderate": (0.67, 0.83),
    "high": (0.86, 0.9),
}
# What an amenity is worth to a traveler, as a multiple of its price. Any other is worth its price.
LIKED, DISLIKED = 1.5, 0.0

_Amount = Annotated[int, Field(ge=0, le=10**12)]


class TravelScenario(Record):
    """`floor`, `budget` and `opening` (the first bid) are for the included amenities.

    `tolerance` is the paper's ψ, and `deadline` counts price rounds. A file may give the package by
    its name alone, and leave out the rest: both limits are then the list price.
    """

    package: Package
    currency: Currency = "$"
    floor: _Amount | None = None
    budget: _Amount | None = None
    opening: _Amount | None = None
    likes: tuple[str, ...] = ()
    dislikes: tuple[str, ...] = ()
    tolerance: Annotated[float, Field(ge=0, lt=1)] = 0.02
    deadline: Annotated[int, Field(ge=1, le=50)] = 5

    @model_validator(mode="before")
    @classmethod
    def _with_its_package(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        if "package" not in data and "name" in data:
            data = {"package": data["name"] if len(data) == 1 else data}
        package = data.get("package") or unknown_package()
        if isinstance(package, str):
            package = built_in_catalogue().package(package)
        return {**data, "package": package}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for name in (*self.likes, *self.dislikes):
            if name not in self.package.prices:
                raise ValueError(unknown_name("amenity", name, self.package.prices))
        if both := set(self.likes) & set(self.dislikes):
            raise ValueError(f"“{min(both)}” is both liked and disliked.")
        return self

    @property
    def list_price(self) -> int:
        return self.package.total(self.package.included)

    def worth(self, amenity: str) -> int:
        """To the traveler."""
        share = LIKED if amenity in self.likes else DISLIKED if amenity in self.dislikes else 1
        return round(self.package.prices[amenity] * share)

    def floor_for(self, amenities: Iterable[str]) -> int:
        """The least that the agent can take. It moves by the price of each amenity."""
        floor = self.list_price if self.floor is None else self.floor
        return floor + self.package.total(amenities) - self.list_price

    def budget_for(self, amenities: Iterable[str]) -> int:
        """The most that the traveler would pay. It moves by what each amenity is worth to them."""
        budget = self.list_price if self.budget is None else self.budget
        return (
            budget + sum(map(self.worth, amenities)) - sum(map(self.worth, self.package.included))
        )


UNKNOWN = "Unknown package"


@cache
def unknown_package() -> Package:
    """For reading a dialogue that names no package: every built-in part, with none included."""
    parts: dict[str, Part] = {}
    packages = built_in_catalogue().packages
    for part in (
        *(a for p in packages for a in p.amenities),
        *(x for p in packages for x in p.parts),
    ):
        parts.setdefault(part.name.lower(), part)
    return Package(
        name=UNKNOWN,
        price=10,
        aspects=tuple(part for part in parts.values() if not isinstance(part, Amenity)),
        amenities=tuple(
            part.model_copy(update={"included": False})
            for part in parts.values()
            if isinstance(part, Amenity)
        ),
    )


def price_step(price: float) -> int:
    """The round sum in which people would haggle over something of about this price."""
    return next(s for s in (1000, 100, 50, 10, 5, 1) if price >= s * 200 or s == 1)


def draw_scenario(
    rng: random.Random,
    catalogue: Catalogue | None = None,
    *,
    package: Package | None = None,
    band: Band | None = None,
    overlap: bool = True,
) -> TravelScenario:
    """With `overlap` the budget is above the floor. Without, no choice of amenities gives a deal.

    The traveler dislikes something that is included and likes something that is not, where the
    package allows, so that there is always more to gain than a lower price.
    """
    catalogue = catalogue or built_in_catalogue()
    package = package or rng.choice(catalogue.packages)
    inside = rng.sample(package.included, len(package.included))
    others = [name for name in package.prices if name not in inside]
    outside = rng.sample(others, len(others))
    dislikes = [*inside[:1], *outside[2 : 2 + rng.randint(0, 1)]]
    likes = [*outside[: rng.randint(1, 2)], *inside[1 : 1 + rng.randint(0, 1)]]
    total = package.total(package.included)
    step = price_step(total)

    def share(low: float, high: float) -> int:
        return max(1, round(total * rng.uniform(low, high) / step)) * step

    bands = list(OPENINGS)
    opening = share(*OPENINGS[rng.choice(bands) if band is None else band])
    if overlap:
        floor = share(0.76, 0.86)
        budget = min(total, max(floor, opening) + share(0.04, 0.1))
    else:
        floor = min(total, max(share(0.84, 0.92), opening + share(0.06, 0.08)))
        budget = max(opening, floor - share(0.02, 0.1))
    scenario = TravelScenario(
        package=package,
        currency=catalogue.currency,
        floor=floor,
        budget=budget,
        opening=opening,
        likes=tuple(likes),
        dislikes=tuple(dislikes),
        tolerance=rng.choice((0.01, 0.02, 0.03)),
        deadline=rng.randint(3, 5),
    )
    return scenario if overlap else _without_a_deal(scenario, rng)


def _without_a_deal(scenario: TravelScenario, rng: random.Random) -> TravelScenario:
    """Drop tastes, and then raise the floor, until the best amenities leave a gap too."""
    package, step = scenario.package, price_step(scenario.list_price)
    while True:
        best = {*package.included, *scenario.likes} - {*scenario.dislikes}
        surplus = scenario.budget_for(best) - scenario.floor_for(best)
        floor = scenario.floor_for(package.included) + max(0, surplus // step + 1) * step
        gains = [
            n
            for n in (*scenario.likes, *scenario.dislikes)
            if (n in best) != (n in package.included)
        ]
        if floor <= scenario.list_price - step or not gains:
            return scenario.model_copy(update={"floor": floor})
        dropped = rng.choice(gains)
        tastes = {"likes": scenario.likes, "dislikes": scenario.dislikes}
        kept = {side: tuple(n for n in names if n != dropped) for side, names in tastes.items()}
        scenario = scenario.model_copy(update=kept)
