"""Reads JSON and JSON Lines, and checks their shape, with errors that say where."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from agents.errors import InputError
from collection.formats import limits
from collection.formats.text import UNSTORABLE, storable

Shape = TypeVar("Shape", bound=BaseModel)

_SPACE = re.compile(r"[\s\ufeff]*")
_SEPARATOR = re.compile(r"[\s\ufeff]*,?\s*")
_DECODER = json.JSONDecoder()


def json_values(text: str, name: str, *, mend: bool = True) -> Iterator[tuple[int, Any]]:
    """Each JSON value in the text with the line that it starts on, one at a time.

    A list at the top gives its items, so an array reads like JSON Lines. What no database can
    store (NaN, NUL, half of an emoji) is refused, or with `mend` becomes null or U+FFFD.
    """
    position, counted, line, in_list = _skip(_SPACE, text, 0), 0, 1, False
    while position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        if text[position] == ("]" if in_list else "["):
            position, in_list = _skip(_SPACE, text, position + 1), not in_list
            continue
        try:
            value, position = _DECODER.raw_decode(text, position)
            try:
                _check(value, 1)
            except _UnstorableError:
                if not mend:
                    raise
                value = _mended(value)
                _check(value, 1)
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            # A cut-off line is only noticed on the next one.
            begun = f" (in the value that starts on line {line})" if error.lineno != line else ""
            cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            raise InputError(f"{name}, {where}: not valid JSON: {cause}{begun}.") from None
        except RecursionError:
            raise InputError(f"{name}, line {line}: {_TOO_DEEP}") from None
        except ValueError as error:
            raise InputError(f"{name}, line {line}: {str(error).partition(';')[0]}") from None
        yield line, value
        position = _skip(_SEPARATOR, text, position)
    if in_list:
        raise InputError(f"{name}, line {line}: the file is cut off: its list is never closed.")


def checked(shape: type[Shape], value: Any, place: str) -> Shape:
    try:
        return shape.model_validate(value)
    except ValidationError as errors:
        error = errors.errors()[0]
        path = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in error["loc"])
        what = f"“{path.lstrip('.')}”" if path else "this"
        if error["type"] == "missing":
            raise InputError(f"{place}: {what} is missing.") from None
        cause = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
        if error["type"] in ("model_type", "dict_type"):
            cause = "should be an object"
        cause = re.sub(r"^(String|List|Dictionary) ", "", cause).replace(" after validation", "")
        raise InputError(f"{place}: {what} {cause}. It is {shown(error['input'])}.") from None


def shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else f"{text[:59]}…"


_TOO_DEEP = f"the JSON is nested more than {limits.JSON_DEPTH} deep, which is the limit."


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


class _UnstorableError(ValueError):
    pass


def _mended(value: Any) -> Any:
    if isinstance(value, dict):
        return {_mended(key): _mended(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_mended(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return storable(value) if isinstance(value, str) else value


def _check(value: Any, depth: int) -> None:
    """Refuse what a database cannot store."""
    kind = type(value)
    if kind is str:
        if found := UNSTORABLE.search(value):
            raise _UnstorableError(f"\\u{ord(found[0]):04x} is not a character that text can hold.")
    elif kind is float and not math.isfinite(value):
        raise _UnstorableError("NaN and Infinity are not JSON numbers. Write null.")
    elif kind is dict or kind is list:
        if depth > limits.JSON_DEPTH:
            raise ValueError(_TOO_DEEP)
        if kind is dict:
            _check("".join(value), depth)
        for item in value.values() if kind is dict else value:
            _check(item, depth + 1)
