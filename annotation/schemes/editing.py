"""Researchers' own schemes, and changes to a corpus's."""

import math
from typing import Any

from agents.errors import InputError
from collection.models import Scheme
from collection.store.labels import MARK, unpack

MAX_OPTIONS = 500
MAX_NAME = 100
_PARTS = ("name", "definition", "example")


def read_options(text: str, scheme_type: str) -> list[dict[str, Any]]:
    """From lines of "name | definition | example". Tabs serve as well, as a spreadsheet pastes."""
    options: dict[str, dict[str, Any]] = {}
    for number, line in enumerate(text.lstrip("\ufeff").replace(MARK, " ").splitlines(), 1):
        if not line.strip():
            continue
        parts = [part.strip() for part in line.split("\t" if "\t" in line else "|", 2)]
        name = parts[0] = (
            _number(parts[0], number) if scheme_type == Scheme.Type.ORDINAL else parts[0]
        )
        if not 0 < len(name) <= MAX_NAME:
            raise InputError(f"Line {number}: a name has 1 to {MAX_NAME} characters.")
        if name in options:
            raise InputError(f"Line {number}: “{name}” is there twice.")
        options[name] = {part: words for part, words in zip(_PARTS, parts, strict=False) if words}
        if len(options) > MAX_OPTIONS:
            raise InputError(f"Line {number}: a scheme has at most {MAX_OPTIONS} labels.")
    least = 2 if scheme_type in (Scheme.Type.SINGLE, Scheme.Type.ORDINAL) else 1
    if len(options) < least:
        raise InputError(f"Give at least {least}, one to a line.")
    if scheme_type == Scheme.Type.ORDINAL:
        return [options[name] for name in sorted(options, key=float)]
    return list(options.values())


def options_text(options: list[dict[str, Any]]) -> str:
    lines = []
    for option in options:
        parts = [" ".join(str(option.get(part, "")).split()) for part in _PARTS]
        while not parts[-1]:
            parts.pop()
        lines.append(("\t" if "|" in "".join(parts[:2]) else " | ").join(parts))
    return "\n".join(lines)


def save_scheme(scheme: Scheme, options: list[dict[str, Any]]) -> None:
    """A label that has been given cannot be taken out of its scheme."""
    others = Scheme.objects.filter(project=scheme.project_id, corpus=scheme.corpus_id)
    if others.filter(key=scheme.key).exclude(pk=scheme.pk).exists():
        raise InputError(f"There is already a scheme with the key “{scheme.key}”.")
    if scheme.type == Scheme.Type.SPANS and scheme.unit != Scheme.Unit.TURN:
        raise InputError("Spans are marked in turns, not in the whole dialogue.")
    if scheme.key == Scheme.ACTS and (scheme.type, scheme.unit) != (Scheme.Type.ACTS, "turn"):
        raise InputError("The key “acts” is kept for the acts of turns.")
    if scheme.pk and (gone := set(scheme.names) - {option["name"] for option in options}):
        packed = scheme.labels.values_list("names", flat=True).distinct()
        if used := gone & {name for names in packed for name in unpack(names)}:
            raise InputError(f"These are in use, so they have to stay: {', '.join(sorted(used))}.")
    scheme.options = options
    scheme.save()


def _number(name: str, line: int) -> str:
    try:
        number = float(name)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"Line {line}: a point on a scale is a number, not “{name[:40]}”.")
    return f"{number:g}"
