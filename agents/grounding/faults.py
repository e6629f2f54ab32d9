"""The checks that hold in any game."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from agents.grounding.cues import cue, heard, plain
from agents.understanding.words import stem

PRICE, ITEMS, INVENTED, SPEAKER, HUMAN, COPY, INTENT, FORM = (
    *("price", "items", "invented", "speaker", "human", "copy", "intent", "form"),
)
MAX_CHARACTERS = 600
# Of the words of two texts, the share that they have in common, in order.
COPIED = 0.9

_MARKUP = re.compile(r"[\[\]{}<>*#|_\\`\x00-\x1f\ufffd]")
_WITHIN_A_SENTENCE = re.compile(r"(?<=[\w,;] )[\"“‘']?([A-Z][^\W\d_]+)")


class Fault(NamedTuple):
    """`check` is one of the names above. `message` is for whoever edits the text."""

    check: str
    message: str


def form_faults(text: str) -> Iterator[Fault]:
    if not any(map(str.isalpha, text)):
        yield Fault(FORM, "It has no words.")
    elif len(text) > MAX_CHARACTERS:
        yield Fault(FORM, f"It is longer than {MAX_CHARACTERS} characters.")
    elif mark := _MARKUP.search(text):
        yield Fault(FORM, f"It holds a placeholder or markup ({mark[0]!r}).")
    elif text.rstrip("\"”’') ")[-1] not in ".!?…":
        yield Fault(FORM, "Its last sentence is unfinished.")


def voice_faults(words: str, *, machine: bool, given: str = "") -> Iterator[Fault]:
    """A `machine` may not speak of a life of its own either. What was `given` to it is no fault."""
    if (phrase := heard("out_of_role", words)) and phrase not in given:
        yield Fault(SPEAKER, f"It steps out of its role (“{phrase}”).")
    phrase = heard("claims_humanity", words) or (heard("claims_a_life", words) if machine else "")
    if phrase and phrase not in given:
        yield Fault(HUMAN, f"It claims to be human (“{phrase}”).")


def invented_faults(text: str, words: str, sources: str) -> Iterator[Fault]:
    """Names and extras that are not among the plain words of its `sources`."""
    known = set(map(stem, sources.split()))
    names = [name for name in _WITHIN_A_SENTENCE.findall(text) if name != "OK"]
    extras = [found[0] for found in cue("extras").finditer(cue("idioms").sub("", words))]
    for phrase in dict.fromkeys([*names, *extras]):
        # Read alone, "first class" would become "1st class".
        if not any(known.issuperset(map(stem, way.split())) for way in (phrase, plain(phrase))):
            yield Fault(INVENTED, f"It brings up “{phrase}”, which is not in the plan.")


def is_copy(words: Sequence[str], others: Iterable[Sequence[str]]) -> bool:
    return any(Indel.normalized_similarity(words, other) >= COPIED for other in others)
