"""What is for sale: packages, each with aspects, services and priced amenities."""

from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Any, Self

import yaml
from pydantic import Field, StringConstraints, model_validator

from agents.errors import InputError
from agents.games.domain import Name, Record, refuse_repeats, unknown_name

MAX_PACKAGES, MAX_PARTS, MAX_PRICE = 200, 40, 1_000_000_000
BUILT_IN = "travel"

Description = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]
Currency = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=8)]


class Part(Record):
    """An aspect or a service, which comes with the package, or an amenity.

    `description` is a noun phrase, such as "two hours in the thermal baths". `phrase` is how a
    sentence names the part; without it, that is "the" and the name.
    """

    name: Name
    description: Description = ""
    phrase: Description = ""
    synonyms: Annotated[tuple[Name, ...], Field(max_length=30)] = ()

    @cached_property
    def spoken(self) -> str:
        if self.phrase:
            return self.phrase
        # Only a name in sentence case is lowered: "Wi-Fi" and "USB hub" stay as they are.
        plain = self.name[1:].islower()
        name = self.name.lower() if plain else self.name
        return name if name.lower().startswith("the ") else f"the {name}"


class Amenity(Part):
    """An optional part. One that is `included` is in the package until someone takes it out."""

    price: Annotated[int, Field(ge=0, le=MAX_PRICE)]
    included: bool = False


class Package(Record):
    """`price` is the list price with no amenity. `description` is a noun phrase."""

    name: Name
    description: Description = ""
    price: Annotated[int, Field(ge=10, le=MAX_PRICE)]
    aspects: tuple[Part, ...] = ()
    services: tuple[Part, ...] = ()
    amenities: tuple[Amenity, ...] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        refuse_repeats("part", (part.name for part in self.parts))
        return self

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return (*self.aspects, *self.services, *self.amenities)

    @cached_property
    def prices(self) -> dict[str, int]:
        """Each amenity's price, in the catalogue's order."""
        return {amenity.name: amenity.price for amenity in self.amenities}

    @cached_property
    def included(self) -> tuple[str, ...]:
        return tuple(amenity.name for amenity in self.amenities if amenity.included)

    def part(self, name: object) -> Part:
        """The aspect, service or amenity of this name, in any case."""
        for part in self.parts:
            if part.name.lower() == str(name).lower():
                return part
        raise InputError(unknown_name("part", name, (part.name for part in self.parts)))

    def total(self, amenities: Iterable[str]) -> int:
        """The list price with these amenities."""
        return self.price + sum(self.prices[name] for name in amenities)


class Catalogue(Record):
    name: Name
    currency: Currency = "$"
    packages: Annotated[tuple[Package, ...], Field(min_length=1, max_length=MAX_PACKAGES)]

    @model_validator(mode="after")
    def _playable(self) -> Self:
        refuse_repeats("package", (package.name for package in self.packages))
        for package in self.packages:
            if len(package.amenities) < 2:
                raise ValueError(f"“{package.name}” needs at least two amenities to bargain over.")
            if len(package.parts) > MAX_PARTS:
                raise ValueError(f"“{package.name}” has more than {MAX_PARTS} parts.")
        return self

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def package(self, name: str) -> Package:
        asked = name.strip().lower()
        for package in self.packages:
            if package.name.lower() in (asked, asked.removesuffix(" package")):
                return package
        raise InputError(unknown_name("package", name, (each.name for each in self.packages)))


@cache
def built_in_catalogue() -> Catalogue:
    text = files("agents.games.travel").joinpath("catalogue.yaml").read_text(encoding="utf-8")
    return Catalogue.model_validate(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def money(amount: float, currency: str = "$") -> str:
    """Such as "$12,500", "-$40" or "12,500 CHF"."""
    digits = f"{abs(amount):,.2f}".removesuffix(".00")
    text = f"{digits} {currency}" if currency[-1].isalpha() else f"{currency}{digits}"
    return f"-{text}" if amount < 0 else text
