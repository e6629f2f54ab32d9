"""Free text as a list of plain words and numbers."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from text_to_num import alpha2digit

from agents.understanding.english import english

# A reader looks no further than this, so its time has a bound whatever it is given.
MAX_CHARACTERS = 4000

_TOKEN = re.compile(
    r"\d{1,3}(?: 000)+\b|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+"
    r"|[^\W\d_]+|[%$€£&+.,;:!?\n👍👎]|(?<!\w)-(?=\d)"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:[, ]\d{3})+(?:\.\d+)?|(?:\.\d{3})+)")
_DECIMAL = re.compile(r"\d*\.\d+|\d+(?:,\d)?")
_SCALES = {"k": 1e3, "grand": 1e3, "thousand": 1e3, "million": 1e6, "mil": 1e6, "billion": 1e9}
_HUNDREDS = re.compile(r"\b(one|two)[ -](?=(?:twen|thir|for|fif|six|seven|eigh|nine)ty)")
_LONGEST_NUMBER = 18


@dataclass(frozen=True, slots=True)
class Word:
    """A word, mark or number. A `doubtful` number was mistyped, as "120,00" is."""

    text: str
    number: float | None = None
    doubtful: bool = False


def words_of(text: str, speller: "Speller | None" = None) -> list[Word]:
    """Lower-case words with contractions opened, and numbers however they were written."""
    text = unicodedata.normalize("NFKC", text[:MAX_CHARACTERS])[:MAX_CHARACTERS].lower()
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Cs"))
    text = re.sub(r"\b(we|i)['’]ll\b", r"\1 will", text).replace("per cent", "percent")
    text = re.sub(r"['’`]", "", text)
    text = re.sub(r"\bw/(o(?:ut)?\b)?", lambda short: "without " if short[1] else "with ", text)
    text = re.sub(r"(?<=\d)[o0,]*o[o0,]*(?=k?\b)", lambda typed: typed[0].replace("o", "0"), text)
    text = re.sub(r"([a-z])\1\1+\b", r"\1", text)
    if speller is not None:
        text = re.sub(r"[^\W\d_]{4,}", lambda word: speller.correct(word[0]), text)
    text = alpha2digit(_HUNDREDS.sub(r"\1 hundred ", text), "en", threshold=0)
    words: list[Word] = []
    for token in _TOKEN.findall(text):
        last = words[-1] if words else Word("")
        if token[-1].isdecimal():
            words.append(_number(token))
        elif last.number is not None and token in _SCALES:
            words[-1] = _counted(last.number * _SCALES[token], last.doubtful)
        else:
            words.extend(Word(part) for part in english().rewrites.get(token, token).split(" "))
    return words


def _number(token: str) -> Word:
    if len(token) > _LONGEST_NUMBER:
        return _counted(10.0**_LONGEST_NUMBER, doubtful=True)
    if _GROUPED.fullmatch(token):
        return _counted(float(re.sub(r"[, ]|\.(?=\d{3}(?!\d))", "", token)))
    if _DECIMAL.fullmatch(token):
        return _counted(float(token.replace(",", ".")))
    if re.fullmatch(r"\d+,(?:00|0000)", token):
        return _counted(float(token.split(",")[0]) * 1000, doubtful=True)
    return _counted(float(re.sub(r"\D", "", token)), doubtful=True)


def _counted(number: float, doubtful: bool = False) -> Word:
    number = round(number, 6)
    return Word(f"{number:.15g}", number, doubtful)


def stem(word: str) -> str:
    """The singular, roughly: it only has to agree between a domain and a message."""
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and word[-2] != "s" else word


class Speller:
    """Corrects a word that is one slip (two, if it is long) from a word that matters."""

    def __init__(self, targets: Iterable[str]) -> None:
        self._targets = sorted({word for word in (*targets, *english().spelt) if len(word) > 3})
        self._known = {stem(word) for word in (*self._targets, *english().known)}
        self.correct = lru_cache(maxsize=4096)(self._correct)

    def _correct(self, word: str) -> str:
        if stem(word) in self._known or len(word) > 30:
            return word
        slips = 2 if len(word) >= 9 else 1
        near = process.extract(word, self._targets, scorer=OSA.distance, score_cutoff=slips)
        for target, _, _ in near:
            if target[0] == word[0] and _is_slip(word, target):
                return target
        return word


def _is_slip(word: str, target: str) -> bool:
    """In a short word a changed letter usually makes another real word: "cover", "coder"."""
    if len(target) >= 7 or sorted(target) == sorted(word):
        return True
    if len(target) == len(word):
        return len(target) == 6 and all(
            a == b or {a, b} <= set("aeiouy") for a, b in zip(word, target, strict=True)
        )
    return len(target) >= 5
