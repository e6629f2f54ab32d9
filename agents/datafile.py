"""YAML that people write by hand, with each mistake named by its line and field."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import yaml
from pydantic import ValidationError

from agents.errors import InputError
from agents.games.domain import unknown_name

Place = tuple[str | int, ...]

# Aliases can make a small file huge, so it is the entries that are counted.
MAX_ENTRIES = 200_000
MAX_DEPTH = 10
MISTAKES_SHOWN = 10

_PLAIN = {
    "missing": "This is required.",
    "string_too_short": "This is required.",
    "float_parsing": "This must be a number, such as 1500 or 0.5.",
    "tuple_type": "This must be a list.",
    "model_type": "This must be a group of settings, each written “name: value”.",
    "dict_type": "This must be a group of settings, each written “name: value”.",
}


def mistakes_in(error: ValidationError, fields: Iterable[str]) -> list[tuple[Place, str]]:
    problems = error.errors()
    # pydantic calls a list too short when its only entries were refused.
    parents = {p["loc"][:depth] for p in problems for depth in range(len(p["loc"]))}
    found = []
    for problem in problems:
        place, kind = problem["loc"], problem["type"]
        message = _PLAIN.get(kind, f"{problem['msg']}.".replace("Tuple", "The list"))
        if kind == "extra_forbidden":
            message = unknown_name("setting", place[-1], fields)
        elif kind == "value_error":
            message = str(problem["ctx"]["error"])
        if place not in parents:
            found.append((place, message))
    return found


def refusal(
    found: Sequence[tuple[Place, str]], source: str, lines: Mapping[Place, int]
) -> InputError:
    """The error that lists these mistakes."""

    def told(place: Place, message: str) -> str:
        line = next((lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in lines), 0)
        field = "".join(f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in place)
        where = ", ".join(
            filter(None, [source, f"line {line}" if line else "", field.removeprefix(".")])
        )
        return f"{where}: {message}" if where else message

    return InputError("\n".join(told(place, message) for place, message in found[:MISTAKES_SHOWN]))


def plain_data(text: str, source: str, kind: str) -> tuple[Any, dict[Place, int]]:
    """The file's data, and the line of each place in it. `kind` says what the file should be.

    Every scalar is read as text, so that values such as `no`, `1.0` and `010` stay as typed.
    """
    lines: dict[Place, int] = {}

    def whole(node: yaml.Node) -> str:
        try:
            # JSON writes an emoji as two escapes, which YAML reads as two halves.
            return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            where = f"{source}, line {node.start_mark.line + 1}"
            raise InputError(f"{where}: an escape there is only half of a character.") from None

    def plain(node: yaml.Node, place: Place) -> Any:
        lines.setdefault(place, node.start_mark.line + 1)
        if len(lines) > MAX_ENTRIES or len(place) > MAX_DEPTH:
            raise InputError(f"{source} is too large or too deeply nested to be {kind}.")
        if isinstance(node, yaml.SequenceNode):
            return [plain(entry, (*place, index)) for index, entry in enumerate(node.value)]
        if not isinstance(node, yaml.MappingNode):
            return whole(node)
        entries = {}
        for key, value in node.value:
            where = f"{source}, line {key.start_mark.line + 1}"
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(f"{where}: a name must be plain text.")
            if (*place, key.value) in lines:
                raise InputError(f"{where}: “{key.value}” is given twice.")
            lines[*place, key.value] = key.start_mark.line + 1
            if value.tag != "tag:yaml.org,2002:null":
                entries[whole(key)] = plain(value, (*place, key.value))
        return entries

    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except RecursionError:
        raise InputError(f"{source} is too deeply nested to be {kind}.") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{source}, line {mark.line + 1}" if mark else source
        line = text.split("\n")[mark.line : mark.line + 1] if mark else []
        odd = (
            " Use plain spaces, not tabs or no-break spaces."
            if {*"".join(line)} & {*"\t\xa0"}
            else ""
        )
        cause = getattr(error, "problem", error)
        raise InputError(f"{where}: not valid YAML ({cause}).{odd}") from None
    if root is None:
        raise InputError(f"{source} is empty.")
    return plain(root, ()), lines
