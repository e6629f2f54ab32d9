"""A message as plain words, and the cue phrases of phrases.yaml."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import yaml
from rapidfuzz.distance import OSA

# A reader looks no further than this, so its time has a bound whatever it is given.
MAX_CHARACTERS = 2000

_TOKEN = re.compile(r"[0-9]+|[a-z]+|[&+.,;!?()…—–\n👍]")
_PAIRS = {
    r"basket (?=balls?\b)": "",
    r"\b(?:cowboy|ranger) (?=hat)": "",
    r"\b(?:a )?(?:couple|pair)(?: of)?\b": "2",
    r"\b(prefer (?:the )?(?:book|hat|ball)s?) to\b": r"\1 over",
    r"\b(?:to|too) (?=(?:of the )?(?:books|hats|balls)\b)(?<!up to )(?<!comes to )": "2 ",
    r"\byou (?:got|get) it\b": "you got it",
    r"\b(1 )?1 (book|hat|ball)s\b": r"1 \2",
    r"(?:[.,] )+(?=[.?])": "",
}


@dataclass(frozen=True, slots=True)
class _Phrases:
    rewrites: Mapping[str, str]
    spelt: tuple[str, ...]
    known: frozenset[str]
    glued: frozenset[str]
    cues: Mapping[str, re.Pattern[str]]


@cache
def _phrases() -> _Phrases:
    text = files(__package__).joinpath("phrases.yaml").read_text(encoding="utf-8")
    data = yaml.load(text, yaml.BaseLoader)  # Every scalar stays a string, "no" included.
    cues = {name: "|".join(lines.splitlines()) for name, lines in data["cues"].items()}
    for name, part in data["parts"].items():
        cues = {cue: pattern.replace(f"<{name}>", part) for cue, pattern in cues.items()}
    rewrites = {old: new for new, olds in data["rewrites"].items() for old in olds.split()}
    spelt = tuple(data["spelt"].split())
    known = {*data["known"].split(), *spelt, *re.findall(r"[a-z]+", " ".join(cues.values()))}
    return _Phrases(
        rewrites | {"\n": "."},
        spelt,
        frozenset(known),
        frozenset(data["glued"].split()),
        {name: re.compile(rf"(?<!\S)(?:{pattern})(?!\S)") for name, pattern in cues.items()},
    )


def cue(name: str) -> re.Pattern[str]:
    return _phrases().cues[name]


def says(name: str, words: str) -> bool:
    return cue(name).search(words) is not None


def plain(text: str) -> str:
    """Lower-case words, singly spaced: contractions opened, slips mended, counts in digits."""
    text = unicodedata.normalize("NFKD", text[:MAX_CHARACTERS])[:MAX_CHARACTERS].lower()
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn"))
    text = re.sub(r"[:;=] ?-?[()dp](?![a-z])", " . ", text)
    text = re.sub(r"\bwe['’`]ll\b", "we will", text)
    text = re.sub(r"\s-+\s", " , ", re.sub(r"['’`]", "", text))
    words = " ".join(_mended(token) for token in _TOKEN.findall(text))
    for pattern, replacement in _PAIRS.items():
        words = re.sub(pattern, replacement, words)
    return words


@lru_cache(maxsize=8192)
def _mended(word: str) -> str:
    phrases = _phrases()
    if word in phrases.rewrites or word in phrases.known or not 3 <= len(word) <= 24:
        return phrases.rewrites.get(word, word)
    for cut in range(1, len(word) - 1):
        if word[:cut] in phrases.glued and word[cut:] in phrases.glued:
            return f"{_mended(word[:cut])} {_mended(word[cut:])}"
    for target in phrases.spelt:
        near = OSA.distance(word, target) <= (2 if len(target) >= 9 else 1)
        if near and (word[0] == target[0] or sorted(word) == sorted(target)):
            return phrases.rewrites.get(target, target)
    return word
