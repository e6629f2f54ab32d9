"""A multi-issue domain as data: the issues, their values, and each side's scorecard."""

import difflib
import math
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from agents.dialogue import Terms, Value
from agents.errors import InputError

MAX_ISSUES = 50
MAX_VALUES = 200
GRID_STEPS = 20
# Values are kept to six decimals, and whole numbers must be exact as floats.
MIN_WIDTH, MAX_NUMBER = 0.001, 1e15

Points = Annotated[float, Field(ge=-1_000_000_000, le=1_000_000_000)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


def unknown_name(kind: str, name: object, known: Iterable[str]) -> str:
    """A message for a name that is not among the valid ones, with the nearest that is."""
    by_lower = {valid.lower(): valid for valid in known}
    near = difflib.get_close_matches(str(name).lower(), by_lower, n=1, cutoff=0.5)
    if near:
        return f"Unknown {kind} “{name}”. Did you mean “{by_lower[near[0]]}”?"
    return f"Unknown {kind} “{name}”. Choose from: {', '.join(by_lower.values()) or 'none yet'}."


def refuse_repeats(kind: str, names: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if name.lower() in seen:
            raise ValueError(f"The {kind} “{name}” is listed twice.")
        seen.add(name.lower())


class Record(BaseModel):
    """Immutable data that people write by hand, so a misspelt key is an error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False
    )


class Option(Record):
    """One value of a discrete issue. `phrase` is how a sentence asks for it."""

    name: Name
    phrase: str = ""
    synonyms: tuple[Name, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_bare_name(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str | int | float) else data


class Range(Record):
    """The bounds of a numeric issue."""

    low: float
    high: float
    integer: bool = False
    unit: str = ""

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.low >= self.high:
            raise ValueError("“low” must be below “high”.")
        if self.integer and not (self.low.is_integer() and self.high.is_integer()):
            raise ValueError("A range of whole numbers needs whole numbers as “low” and “high”.")
        if self.high - self.low < MIN_WIDTH or max(-self.low, self.high) > MAX_NUMBER:
            raise ValueError(
                f"A range must be at least {MIN_WIDTH} wide, and lie within ±{MAX_NUMBER:.0e}."
            )
        return self


class Issue(Record):
    """Something to settle. It has either `values` or a `range`.

    `noun` is how a sentence names it. An issue with a `default` may be left open in a deal.
    """

    name: Name
    noun: str = ""
    synonyms: tuple[Name, ...] = ()
    values: Annotated[tuple[Option, ...], Field(max_length=MAX_VALUES)] = ()
    range: Range | None = None
    default: str | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if bool(self.values) == (self.range is not None):
            raise ValueError(f"“{self.name}” needs either “values” or a “range”.")
        names = [option.name for option in self.values]
        refuse_repeats("value", names)
        if self.default is not None and self.default not in names:
            raise ValueError(unknown_name("default value", self.default, names))
        return self

    @cached_property
    def choices(self) -> tuple[Value, ...]:
        """Every discrete value; for a range, its bounds and round numbers between them."""
        if self.range is None:
            return tuple(option.name for option in self.values)
        low, high = self.range.low, self.range.high
        rough = (high - low) / GRID_STEPS
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough)
        if self.range.integer:
            step = max(step, 1)
        inner = (n * step for n in range(math.floor(low / step) + 1, math.ceil(high / step)))
        return tuple(dict.fromkeys(_tidy(number) for number in (low, *inner, high)))

    def canonical(self, value: Value) -> Value:
        """The value as acts store it. Raises InputError if this issue cannot take it."""
        if self.range is None:
            for option in self.values:
                if option.name.lower() == str(value).lower():
                    return option.name
            raise InputError(unknown_name(f"value of {self.name}", value, map(str, self.choices)))
        try:
            number = float(value)
        except (ValueError, OverflowError):
            raise InputError(f"{self.name} must be a number, not “{value}”.") from None
        low, high = _tidy(self.range.low), _tidy(self.range.high)
        if not low <= round(number, 6) <= high:
            raise InputError(f"{self.name} must be between {low:,} and {high:,}.")
        if self.range.integer and not number.is_integer():
            raise InputError(f"{self.name} must be a whole number.")
        return _tidy(number)

    def show(self, value: Value) -> str:
        if self.range is None or isinstance(value, str):
            return str(value)
        return f"{value:,} {self.range.unit}".strip()


def _tidy(number: float) -> int | float:
    rounded = round(float(number), 6)
    return int(rounded) if rounded.is_integer() else rounded


class Scorecard(Record):
    """One side's private, additive preferences.

    `points` gives each value of each issue its points. For a range the keys are numbers, and
    points between two of them are interpolated. An agent never signs below `reservation`.
    """

    name: Name
    role: Name
    points: dict[str, dict[str, Points]]
    reservation: Points = 0
    walk_away: Points | None = None
    time_effect: Points = 0
    discount: Annotated[float, Field(gt=0, le=1)] = 1

    @property
    def fallback(self) -> float:
        """The points for ending without a deal."""
        return self.reservation if self.walk_away is None else self.walk_away

    @property
    def floor(self) -> float:
        """The fewest points that are worth signing for."""
        return max(self.reservation, self.fallback)

    def worth(self, issue: str, value: Value) -> float:
        points = self.points[issue]
        if isinstance(value, str):
            return points[value]
        knots = sorted((float(at), worth) for at, worth in points.items())
        for (left, at_left), (right, at_right) in pairwise(knots):
            if left <= value <= right:
                return at_left + (at_right - at_left) * (value - left) / (right - left)
        return knots[0][1] if value < knots[0][0] else knots[-1][1]

    def worths(self, issue: Issue) -> dict[Value, float]:
        """The points for each of the issue's `choices`."""
        return {value: self.worth(issue.name, value) for value in issue.choices}

    def total(self, terms: Terms) -> float:
        """The points for these terms, before any effect of time."""
        return sum(self.worth(issue, value) for issue, value in terms.items())


class Domain(Record):
    """Issues and scorecards. A game uses the first scorecard of each role.

    With `time_pressure`, each round adds a scorecard's `time_effect`, and its `discount` is
    reached in full after `rounds` rounds.
    """

    name: Name
    story: str = ""
    roles: tuple[Name, Name]
    issues: Annotated[tuple[Issue, ...], Field(min_length=1, max_length=MAX_ISSUES)]
    scorecards: tuple[Scorecard, ...]
    time_pressure: bool = False
    rounds: Annotated[int, Field(ge=1)] = 20

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        refuse_repeats("role", self.roles)
        refuse_repeats("issue", (issue.name for issue in self.issues))
        refuse_repeats("scorecard", (card.name for card in self.scorecards))
        for card in self.scorecards:
            if card.role not in self.roles:
                raise ValueError(unknown_name("role", card.role, self.roles))
            _check_points(card, self.issues)
        for role in self.roles:
            if all(card.role != role for card in self.scorecards):
                raise ValueError(f"The role “{role}” has no scorecard.")
        return self

    def issue(self, name: str) -> Issue:
        for issue in self.issues:
            if issue.name.lower() == name.lower():
                return issue
        raise InputError(unknown_name("issue", name, (issue.name for issue in self.issues)))

    def scorecard(self, role: str) -> Scorecard:
        for card in self.scorecards:
            if card.role == role:
                return card
        raise InputError(unknown_name("role", role, self.roles))

    def using(self, names: Iterable[str] = ()) -> "Domain":
        """This domain with one scorecard a role: the named one, or else the role's first."""
        by_name = {card.name: card for card in self.scorecards}
        chosen = {role: self.scorecard(role) for role in self.roles}
        for name in names:
            if name not in by_name:
                raise InputError(unknown_name("scorecard", name, by_name))
            chosen[by_name[name].role] = by_name[name]
        return self.model_copy(update={"scorecards": tuple(chosen.values())})

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


def _check_points(card: Scorecard, issues: Iterable[Issue]) -> None:
    by_name = {issue.name: issue for issue in issues}
    where = f"Scorecard “{card.name}”"
    for name in card.points:
        if name not in by_name:
            raise ValueError(f"{where}: {unknown_name('issue', name, by_name)}")
    for name, issue in by_name.items():
        points = card.points.get(name, {})
        if issue.range is not None:
            try:
                knots = {float(at) for at in points}
            except ValueError:
                raise ValueError(f"{where}: “{name}” is a range, so use numbers as keys.") from None
            if len(knots) < max(2, len(points)) or not all(map(math.isfinite, knots)):
                raise ValueError(f"{where}: give “{name}” points at two or more distinct numbers.")
            continue
        values = [option.name for option in issue.values]
        for value in points:
            if value not in values:
                raise ValueError(f"{where}: {unknown_name(f'value of {name}', value, values)}")
        for value in values:
            if value not in points:
                raise ValueError(f"{where} has no points for {name}: {value}.")
