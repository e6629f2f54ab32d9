"""Where a text names the parts of a package, and whether it speaks for them or against them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from agents.games.travel.catalogue import Package, Part
from agents.grounding.cues import cue, plain
from agents.understanding.words import stem

PART, PACKAGE, FACT, AMOUNT = "<part>", "<package>", "<fact>", "<amount>"
Phrase = tuple[str, ...]

_SWAPPED = re.compile(rf"(swap|replac|switch|exchang|trad)\w* .*{PART}.* (for|with|to|by)( \w+)?$")
_CLAUSE = re.compile(r" ?(?:[.!?;]|\bbut\b|\bthough\b) ?")


@dataclass(frozen=True, slots=True)
class Masked:
    """A text's plain words, with a mark in place of each name. `parts` are those of the marks."""

    words: tuple[str, ...]
    parts: tuple[str, ...]

    def against(self) -> list[bool]:
        """For each of `parts`, whether the text would have it out of the package."""
        found = []
        for clause in _CLAUSE.split(" ".join(self.words)):
            for mark in re.finditer(PART, clause):
                found.append(_against(clause[: mark.start()].strip(), clause[mark.end() :].strip()))
        return found


def _against(before: str, after: str) -> bool:
    own = re.split(rf"{PART}|,|\band\b", after)[0].strip()
    if _SWAPPED.search(before) or cue("favour_after").search(own):
        return False
    if cue("against_after").search(own) and not own.startswith("out of this"):
        return True
    ends = {
        name: max((found.end() for found in cue(name).finditer(before)), default=-1)
        for name in ("against", "favour", "undone")
    }
    return ends["against"] >= max(ends["favour"], ends["undone"] + 1)


def phrase_of(name: str) -> Phrase:
    words = [stem(word) for word in plain(name).split() if word[0].isalnum()]
    return tuple(words[1:] if words[:1] == ["the"] and len(words) > 1 else words)


def names_of(parts: Iterable[Part]) -> dict[Phrase, str]:
    """A part's own name outranks another's synonym."""
    parts = list(parts)
    names = {phrase_of(word): part.name for part in parts for word in part.synonyms}
    return names | {phrase_of(word): p.name for p in parts for word in (p.spoken, p.name)}


@lru_cache(maxsize=256)
def package_names(package: Package) -> dict[Phrase, str]:
    """Every way to name one of its parts, and the package itself."""
    titles = (package.name, package.name.partition(":")[0], title_of(package))
    return {phrase_of(f"{title} package"): PACKAGE for title in titles} | (
        {phrase_of(title): PACKAGE for title in titles} | names_of(package.parts)
    )


def title_of(package: Package) -> str:
    """Its name as it stands before the word "package"."""
    return re.sub(r"(?i)\s+package$", "", package.name.partition(":")[0])


def masked(words: str, names: Mapping[Phrase, str]) -> Masked:
    """The longest name wins. A name that stands for `PACKAGE` or `FACT` leaves that mark."""
    tokens = cue("idioms").sub(lambda idiom: idiom[0].replace(" ", "-"), words).split()
    stems, longest = tuple(map(stem, tokens)), max(map(len, names), default=0)
    kept: list[str] = []
    parts: list[str] = []
    at, previous = 0, None
    while at < len(tokens):
        sizes = range(min(longest, len(tokens) - at), 0, -1)
        size = next((n for n in sizes if stems[at : at + n] in names), 0)
        name = names[stems[at : at + size]] if size else None
        if name is None or name in (PACKAGE, FACT):
            kept.append(name or tokens[at])
        # "The spa and sauna" is named twice, but "the jet ski rental" once.
        elif name != previous:
            kept.append(PART)
            parts.append(name)
        at, previous = at + (size or 1), name
    return Masked(tuple(kept), tuple(parts))
