"""The words for a turn of the travel game. The sentences are in `sentences.yaml`."""

import random

from agents.games.travel.catalogue import Package
from agents.wording.phrasebook import WORDINGS, phrasebook
from agents.wording.travel.script import Script
from agents.wording.travel.variants import filled, freshest

BOOK = "travel/sentences.yaml"
_TRIP_PARTS = {"destination", "accommodation"}


def travel_texts(script: Script, rng: random.Random, most: int = WORDINGS) -> list[str]:
    """Up to `most` ways, from templates that the dialogue has not used yet where there are any."""
    templates = phrasebook(BOOK)
    sentences, words = script.sentences(), _words_for(script.package)
    past = "\n".join(turn.text for turn in script.turns)
    texts: dict[str, None] = {}
    for _ in range(most * 4):
        said = []
        for sentence in sentences:
            own = templates.get(f"{script.speaker}_{sentence.key}") or templates[sentence.key]
            said.append(filled(freshest(own, past, rng), {**words, **sentence.slots}, rng))
            past += f"\n{said[-1]}"
        texts[" ".join(filter(None, said))] = None
        if len(texts) == most:
            break
    return list(texts)


def _words_for(package: Package) -> dict[str, str]:
    """The slots that every template may use."""
    # Nobody says a subtitle aloud.
    name = package.name.partition(": ")[0] or package.name
    name = name if name.lower().startswith("the ") else f"the {name}"
    complete = name.lower().endswith(("package", "bundle", "kit", "set", "plan", "pack"))
    trip = any(part.name.lower() in _TRIP_PARTS for part in package.parts)
    return {
        "package": name if complete else f"{name} package",
        "trip": "trip" if trip else "package",
        "book": "book" if trip else "order",
        "booking": "booking" if trip else "order",
    }
