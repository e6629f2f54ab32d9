"""From the designer's form to plain data. Values stay as typed, so a mistake loses nothing.

A control is named by its path in the study file, such as `conditions.0.chat.agent.solicit`.
"""

import copy
import json
from decimal import Decimal
from typing import Any, Literal, get_args, get_origin

from django.http import QueryDict
from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from collection.models import WayOut
from collection.studies.design import Design
from collection.studies.mistakes import Path, bare, is_record

Shape = Literal["record", "records", "names", "codes", "flag", "value", "opaque"]

# Edited only in the study file.
NOT_IN_FORM = ("format", "domains", "catalogues")

_MOST_ENTRIES = 200
# A new question starts on the scale of the one before it.
_INHERITED = ("type", "low", "high", "low_label", "high_label", "dimension")


def name_of(path: Path) -> str:
    return ".".join(map(str, path))


def shape_of(path: Path, kind: Any) -> Shape:
    """What the form makes of a type. It carries an opaque one along unchanged."""
    if path == ("codes",):
        return "codes"
    if is_record(kind):
        return "record"
    if get_origin(kind) is tuple:
        return "records" if is_record(entry_type(kind)) else "names"
    if kind is bool:
        return "flag"
    return (
        "value" if kind in (str, int, float, Decimal) or get_origin(kind) is Literal else "opaque"
    )


def entry_type(kind: Any) -> Any:
    return bare(get_args(kind)[0])


def posted_data(post: QueryDict, draft: Design) -> dict[str, Any]:
    saved = draft.to_json()
    return _record(post, (), Design) | {key: saved[key] for key in NOT_IN_FORM}


def _record(post: QueryDict, path: Path, record: type[BaseModel]) -> dict[str, Any]:
    return {key: _value(post, (*path, key), info) for key, info in record.model_fields.items()}


def _value(post: QueryDict, path: Path, info: FieldInfo) -> Any:
    kind, name = bare(info.annotation), name_of(path)
    text = post.get(name, "").replace("\r\n", "\n")
    match shape_of(path, kind):
        case "record":
            return _record(post, path, kind)
        case "records":
            count = min(int(text), _MOST_ENTRIES) if text.isdecimal() else 0
            return [_record(post, (*path, index), entry_type(kind)) for index in range(count)]
        case "names":
            lines = (line.strip() for value in post.getlist(name) for line in value.splitlines())
            return [line for line in lines if line]
        case "codes":
            codes = {way: post.get(f"{name}.{way}", "").strip() for way in WayOut.values}
            return {way: code for way, code in codes.items() if code}
        case "flag":
            return name in post
        case "value":
            return None if info.default is None and not text.strip() else text
        case "opaque":
            try:
                return json.loads(text)
            except ValueError:
                return _default(info)


def _default(info: FieldInfo) -> Any:
    if not info.is_required():
        return to_jsonable_python(info.get_default(call_default_factory=True))
    kind = bare(info.annotation)
    if get_origin(kind) is not tuple:
        return ""
    return [_blank(entry_type(kind))] if is_record(entry_type(kind)) else []


def _blank(record: type[BaseModel]) -> dict[str, Any]:
    return {key: _default(info) for key, info in record.model_fields.items()}


def _lists(data: dict[str, Any], path: Path, record: Any) -> dict[str, tuple[list[Any], Any]]:
    """Every list of records in the data, with the type of its entries, by control name."""
    found: dict[str, tuple[list[Any], Any]] = {}
    for key, info in record.model_fields.items():
        kind, at = bare(info.annotation), (*path, key)
        if name_of(at) in NOT_IN_FORM:
            continue
        if shape_of(at, kind) == "record":
            found |= _lists(data[key], at, kind)
        elif shape_of(at, kind) == "records":
            found[name_of(at)] = (data[key], entry_type(kind))
            for index, entry in enumerate(data[key]):
                found |= _lists(entry, (*at, index), entry_type(kind))
    return found


def rearrange(data: dict[str, Any], order: str) -> str:
    """Carry out “add LIST”, “remove ENTRY” or “raise ENTRY”, and name the entry to show."""
    verb, _, name = order.partition(" ")
    lists = _lists(data, (), Design)
    if verb == "add" and name in lists:
        entries, record = lists[name]
        entry = _blank(record)
        if entries and name == "conditions":
            entry = copy.deepcopy(entries[-1]) | {"name": ""}
        elif entries:
            entry |= {key: entries[-1][key] for key in _INHERITED if key in entry}
        entries.append(entry)
        return f"{name}.{len(entries) - 1}"
    name, _, number = name.rpartition(".")
    entries = lists[name][0] if name in lists else []
    if number.isdecimal() and (index := int(number)) < len(entries):
        if verb == "remove":
            del entries[index]
        elif verb == "raise" and index:
            entries.insert(index - 1, entries.pop(index))
    return ""
