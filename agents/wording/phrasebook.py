"""Sentence templates from a data file, chosen so that a speaker does not repeat itself."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import yaml

WORDINGS = 5
_SLOT = re.compile(r"\{(\w+)\}")

Phrasebook = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Sentence:
    """What to say: a key of the phrasebook, and the text for its slots."""

    key: str
    slots: Mapping[str, str] = field(default_factory=dict)


@cache
def phrasebook(name: str) -> Phrasebook:
    text = files("agents.wording").joinpath(name).read_text(encoding="utf-8")
    book: Phrasebook = yaml.safe_load(text)
    return book


def say(
    book: Phrasebook, sentences: Sequence[Sentence], earlier: Sequence[str], rng: random.Random
) -> list[str]:
    """Up to five ways to say these sentences. The first has the templates least used `earlier`."""
    past = "\n".join(earlier)

    def wear(template: str) -> tuple[int, float]:
        return past.count(max(_SLOT.split(template)[::2], key=len)), rng.random()

    ranked = [sorted(book[sentence.key], key=wear) for sentence in sentences]
    texts = dict.fromkeys(
        " ".join(
            _filled(templates[n % len(templates)], sentence.slots)
            for sentence, templates in zip(sentences, ranked, strict=True)
        )
        for n in range(WORDINGS)
    )
    return sorted(texts, key=earlier.count)


def _filled(template: str, slots: Mapping[str, str]) -> str:
    return _SLOT.sub(lambda slot: slots[slot[1]], template)
