"""Picks the scheme that balancing, LibSVM files and training work on."""

from collections.abc import Mapping, Sequence
from typing import Any

from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.models import Scheme
from training.exports.dataset import SchemeInfo


def chosen_scheme(
    facts: Mapping[str, Any],
    key: str | None,
    *,
    units: Sequence[str] = Scheme.Unit.values,
    types: Sequence[str] = Scheme.Type.values,
) -> SchemeInfo:
    """By default the one that was balanced, else the intents, else the only one."""
    schemes = {
        scheme["key"]: SchemeInfo(**scheme)
        for scheme in facts["schemes"]
        if scheme["unit"] in units and scheme["type"] in types
    }
    if not schemes:
        raise InputError(f"No turn taken from “{facts['corpus']}” has a label. Label some first.")
    if key is not None:
        if key not in schemes:
            raise InputError(unknown_name("scheme", key, schemes))
        return schemes[key]
    of_turns = [key for key, scheme in schemes.items() if scheme.unit == Scheme.Unit.TURN]
    liked = [(facts.get("balance") or {}).get("scheme"), Scheme.ACTS]
    liked += [key for key in of_turns if key.startswith("intent")]
    liked += [keys[0] for keys in (of_turns, list(schemes)) if len(keys) == 1]
    for candidate in filter(schemes.__contains__, liked):
        return schemes[candidate]
    raise InputError(f"“{facts['corpus']}” has no intents. Name a scheme: {', '.join(schemes)}.")
