"""The words of a simulated worker in the travel game. Its sentences are in `sloppy.yaml`."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from agents.dialogue import Act
from agents.wording.phrasebook import Sentence, phrasebook, say


def sloppy_texts(
    panel: Mapping[str, Any], acts: Sequence[Act], earlier: Sequence[str], rng: random.Random
) -> list[str]:
    book = phrasebook("travel/sloppy.yaml")
    names = {x["name"]: [x["name"].lower(), *x["synonyms"]] for x in panel["amenities"]}

    def sentence(act: Act) -> Sentence:
        keys = (f"{act.intent} {act.issue}", act.intent)
        key = next((key for key in keys if key in book), "other")
        if isinstance(act.value, int | float):
            return Sentence(key, {"what": _typed(act.value, rng)})
        name = str(act.value or "that")
        return Sentence(key, {"what": rng.choice(names.get(name, [name.lower()]))})

    return say(book, [*map(sentence, acts)] or [Sentence("other")], earlier, rng)


def _typed(price: float, rng: random.Random) -> str:
    short = [f"{price / 1000:g}k"] if price >= 1000 and price % 100 == 0 and price < 10**6 else []
    return rng.choice([f"{price}", f"{price:,}", *short, *short])
