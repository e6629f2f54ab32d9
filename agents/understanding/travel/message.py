"""A message as clauses, in which the package's parts and the amounts have been found."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from agents.games.travel.catalogue import Amenity, Package, Part
from agents.understanding.travel.cues import cues
from agents.understanding.words import MAX_CHARACTERS, Speller, Word, stem, words_of

_ENDS = frozenset(".!?;\n")
_TURNS = frozenset({"but", "however", "though", "although", "so", "because", "since"})
_NAMING_NOTHING = frozenset(
    [
        "the",
        "a",
        "an",
        "of",
        "and",
        "in",
        "on",
        "for",
        "to",
        "with",
        "day",
        "night",
        "private",
        "personal",
        "extra",
        "full",
        "free",
        "service",
        "pass",
        "plan",
        "package",
        "tour",
        "trip",
        "time",
        "one",
        "two",
        "all",
    ]
)
# The space in "8 500".
_SPACED = re.compile(r"(?<=\d)[ \xa0\u202f](?=\d{3}\b(?![.,]\d{3}))(?<!\d{4}.)")
_MISTYPED = (
    *("remove", "include", "without", "instead", "replace", "budget", "discount", "cheaper"),
    *("expensive", "middle", "accept", "included"),
)


@dataclass(slots=True)
class Clause:
    """In `words` a part is `@` and a number is `#`. `parts` and `numbers` are by position."""

    words: list[str] = field(default_factory=list)
    parts: dict[int, Part] = field(default_factory=dict)
    numbers: dict[int, Word] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def before(self, at: int) -> str:
        return " ".join(self.words[max(0, at - 14) : at])

    def after(self, at: int) -> str:
        return " ".join(self.words[at + 1 : at + 9])


class Names:
    """Every way to name a part: name, synonyms, and a word of the name that no other part has."""

    def __init__(self, package: Package) -> None:
        self.phrases: dict[tuple[str, ...], Part | None] = {}
        cue_words = set(re.findall(r"[a-z]+", " ".join(c.pattern for c in cues().values())))
        own = {part.name: _key(part.name) for part in package.parts}
        uses = Counter(word for key in own.values() for word in set(key))
        # Later entries win: an amenity over a service, and a name over a synonym.
        for part in package.amenities:
            for word in own[part.name]:
                common = word in _NAMING_NOTHING or word in cue_words or len(word) < 3
                if uses[word] == 1 and word.isalpha() and not common:
                    self.phrases[word,] = part
        self.phrases |= {_key(s): part for part in package.parts for s in part.synonyms}
        self.phrases |= {own[part.name]: part for part in package.parts}
        # "The Wildlife Safari" is the package, and no mention of its "night safari".
        self.phrases.setdefault(_key(package.name), None)
        self.longest = max(map(len, self.phrases))
        typed = (name for part in package.parts for name in (part.name, *part.synonyms))
        targets = {word.text for name in typed for word in words_of(name)}
        self.speller = Speller((*targets, *_MISTYPED, *(w for w in cue_words if len(w) < 5)))
        self._cue_words = cue_words

    def correct(self, word: str) -> str:
        return word if word in self._cue_words else self.speller.correct(word)

    def at(self, stems: list[str], start: int) -> tuple[int, Part | None]:
        """The length of the longest name that starts here, or 0, and what it names."""
        for length in range(min(self.longest, len(stems) - start), 0, -1):
            if (key := tuple(stems[start : start + length])) in self.phrases:
                return length, self.phrases[key]
        return 0, None


def _key(name: str) -> tuple[str, ...]:
    return tuple(stem(word.text) for word in words_of(name))


@lru_cache(maxsize=256)
def _names(package: Package) -> Names:
    return Names(package)


def clauses_of(text: str, package: Package) -> list[Clause]:
    return [clause for clause in _clauses(text, _names(package)) if clause.words]


def _clauses(text: str, names: Names) -> Iterator[Clause]:
    words = [
        word if word.number is not None else Word(names.correct(word.text))
        for word in words_of(_SPACED.sub(",", text[:MAX_CHARACTERS]))
    ]
    stems, clause, at = [stem(word.text) for word in words], Clause(), 0
    while at < len(words):
        word, here = words[at], len(clause.words)
        length, part = names.at(stems, at)
        at += length or 1
        if length and part is None:
            clause.words.append("package")
        elif part is not None:
            if not isinstance(part, Amenity) and word.text in ("where", "how"):
                clause.words.append("which")
            # "Spa massage" is one mention where both words name the same part.
            if clause.parts.get(here - 1) is not part:
                clause.parts[len(clause.words)] = part
                clause.words.append("@")
        elif word.number is not None:
            clause.numbers[here] = word
            clause.words.append("#")
        elif word.text in _ENDS or word.text in _TURNS:
            clause.words += ["?"] * (word.text == "?")
            yield clause
            clause = Clause()
        else:
            clause.words.append(word.text)
    yield clause
