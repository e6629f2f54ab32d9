"""Templates with choices inside them: "(Could|Can) you do {price}?"."""

import random
import re
from collections.abc import Mapping, Sequence
from functools import cache

_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_SLOT = re.compile(r"\{(\w+)\}")


def freshest(templates: Sequence[str], past: str, rng: random.Random) -> str:
    """A template of which no variant occurs in `past`, while there is one."""
    shuffled = rng.sample(templates, len(templates))
    return next((t for t in shuffled if not _pattern(t).search(past)), shuffled[0])


def filled(template: str, slots: Mapping[str, str], rng: random.Random) -> str:
    """One variant. `{Item}` is `{item}` with a capital. A slot's own text is never expanded."""
    chosen = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), template)

    def value(slot: re.Match[str]) -> str:
        text = slots[slot[1].lower()]
        return text[:1].upper() + text[1:] if slot[1][0].isupper() else text

    return _SLOT.sub(value, chosen)


@cache
def _pattern(template: str) -> re.Pattern[str]:
    def literal(text: str) -> str:
        return "[^?!\n]+?".join(map(re.escape, _SLOT.split(text)[::2]))

    # A leading slot would match anything, and make the search quadratic.
    pieces = _CHOICE.split(re.sub(r"^\{\w+\}", "", template))
    return re.compile(
        "".join(
            f"(?:{'|'.join(map(literal, piece.split('|')))})" if n % 2 else literal(piece)
            for n, piece in enumerate(pieces)
        )
    )
