"""Mistakes in a design, each named by its field."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.models import WayOut
from collection.studies.design import Design

Path = tuple[str | int, ...]

_PLAIN = {
    "missing": "This is required.",
    "string_too_short": "This is required.",
    "string_too_long": "Use at most {max_length:,} characters.",
    "string_type": "This must be text. In a file, put it in quotes.",
    "too_short": "Give at least {min_length}.",
    "too_long": "Give at most {max_length}.",
    "tuple_type": "This must be a list.",
    "model_type": "This must be a group of settings, each written “name: value”.",
    "dict_type": "This must be a group of settings, each written “name: value”.",
    "bool_parsing": "This must be true or false.",
    "int_parsing": "This must be a whole number.",
    "int_from_float": "This must be a whole number.",
    "float_parsing": "This must be a number, such as 1.5.",
    "decimal_parsing": "This must be a number, such as 1.50, with no currency sign.",
    "decimal_max_places": "Use at most {decimal_places} decimal places.",
    "greater_than": "This must be above {gt}.",
    "greater_than_equal": "This must be at least {ge}.",
    "less_than_equal": "This must be at most {le}.",
}
_PATTERNS: dict[str | int, str] = {
    "pay": "Use a three-letter currency code, such as USD or GBP.",
    "codes": "A code has up to 40 letters, digits, hyphens and underscores.",
}


@dataclass(frozen=True, slots=True)
class Mistake:
    path: Path
    message: str

    def __str__(self) -> str:
        """Entries of a list are counted from 1, as a person counts them."""
        steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.path)
        place = "".join(steps).removeprefix(".")
        return f"{place}: {self.message}" if place else self.message


class DesignError(InputError):
    def __init__(self, mistakes: Iterable[Mistake], source: str = "") -> None:
        self.mistakes = tuple(mistakes)
        prefix = f"{source}: " if source else ""
        super().__init__("\n".join(f"{prefix}{mistake}" for mistake in self.mistakes))


def parse_design(data: object, source: str = "") -> Design:
    """The design in this plain data. Raises DesignError with every field that is malformed."""
    try:
        return Design.model_validate(data)
    except ValidationError as error:
        problems = error.errors()
        # pydantic calls a list too short when its only entries were refused.
        parents = {p["loc"][:depth] for p in problems for depth in range(len(p["loc"]))}
        found = (_mistake(problem) for problem in problems if problem["loc"] not in parents)
        raise DesignError(found, source) from None


def bare(annotation: Any) -> Any:
    """The type without its constraints and without `| None`."""
    if get_origin(annotation) is Annotated:
        return bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return bare(next(arg for arg in get_args(annotation) if arg is not NoneType))
    return annotation


def is_record(kind: Any) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel)


def _type_at(path: Path) -> Any:
    kind: Any = Design
    for step in path:
        if is_record(kind) and step in kind.model_fields:
            kind = bare(kind.model_fields[step].annotation)
        elif get_args(kind):
            kind = bare(get_args(kind)[0 if isinstance(step, int) else -1])
    return kind


def _mistake(problem: Mapping[str, Any]) -> Mistake:
    path, kind, given = problem["loc"], problem["type"], problem["input"]
    context = problem.get("ctx", {})
    if path == ("format",):
        return Mistake(path, "This release of negolab reads format 1 only.")
    if path[:1] == ("codes",) and path[-1] == "[key]":
        return Mistake(path[:-1], unknown_name("way out", given, WayOut.values))
    if kind == "extra_forbidden" and is_record(record := _type_at(path[:-1])):
        return Mistake(path, unknown_name("setting", path[-1], record.model_fields))
    if kind == "literal_error" and get_origin(options := _type_at(path)) is Literal:
        return Mistake(path, unknown_name("choice", given, map(str, get_args(options))))
    if kind == "value_error":
        return Mistake(path, str(context["error"]))
    if kind == "string_pattern_mismatch" and path[0] in _PATTERNS:
        return Mistake(path, _PATTERNS[path[0]])
    if given is None or given == "":
        return Mistake(path, _PLAIN["missing"])
    return Mistake(path, _PLAIN[kind].format(**context) if kind in _PLAIN else f"{problem['msg']}.")
