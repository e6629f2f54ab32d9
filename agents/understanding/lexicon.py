"""The words by which a domain's issues and values are known."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from agents.dialogue import Value
from agents.errors import InputError
from agents.games.domain import Issue
from agents.understanding.english import english
from agents.understanding.words import Speller, stem, words_of

ARTICLES = frozenset({"a", "an", "the"})
CURRENCIES = frozenset({"usd", "eur", "gbp"})
_LINKS = ARTICLES | {"of", "in", "on", "to", "for", "and", "or", "with", "per", "than", "at", "by"}
_ABSENT = ("without", "none", "no", "0")

Phrase = tuple[str, ...]
# An issue, and one of its values or None for the issue itself.
Sense = tuple[str, str | None]


@dataclass(frozen=True, slots=True)
class Scale:
    """The numbers that an issue is settled in: a range, or values named by one number each."""

    issue: Issue
    values: dict[float, str]
    units: frozenset[str]
    low: float
    high: float

    def value(self, number: float) -> Value | None:
        if self.issue.range is None:
            return self.values.get(number)
        try:
            return self.issue.canonical(number)
        except InputError:
            return None

    def resembles(self, number: float) -> bool:
        """Whether a number is of this issue's order of size."""
        return self.low / 4 <= number <= self.high * 4


@dataclass(slots=True)
class _Node:
    senses: list[Sense] = field(default_factory=list)
    next: dict[str, "_Node"] = field(default_factory=dict)


class Lexicon:
    """`absent` and `present` hold what "no car" and "a car" mean, for issues with such values."""

    def __init__(self, issues: Sequence[Issue]) -> None:
        self.scales = [scale for issue in issues if (scale := _scale(issue))]
        self.absent = {i.name: n for i in issues if (n := _starting(i, _ABSENT) or i.default)}
        self.present = {i.name: name for i in issues if (name := _starting(i, ("with", "yes")))}
        self._root = _Node()
        senses = _senses(issues)
        run_together = {
            ("".join(p),): m for p, m in senses.items() if len(p) == 2 and p[0].isalpha()
        }
        for phrase, meant in (run_together | senses).items():
            node = self._root
            for word in phrase:
                node = node.next.setdefault(word, _Node())
            node.senses = meant
        spellings = (text for issue in issues for text in _spellings(issue))
        self.speller = Speller(w.text for t in spellings for w in words_of(t) if w.text.isalpha())

    def longest(self, stems: Sequence[str], start: int) -> tuple[int, list[Sense]]:
        """The end and the senses of the longest known phrase that starts here."""
        node, found = self._root, (start, list[Sense]())
        for at in range(start, len(stems)):
            if stems[at] in node.next:
                node = node.next[stems[at]]
                if node.senses:
                    found = (at + 1, node.senses)
            elif at == start or stems[at] not in (*ARTICLES, "-"):
                break
        apart = self._root.next.get("".join(stems[start : start + 2]))
        if found[0] == start and apart and apart.senses and stems[start].isalpha():
            return min(start + 2, len(stems)), apart.senses  # "air conditioning"
        return found


def _phrase(text: str) -> Phrase:
    stems = [stem(word.text) for word in words_of(text.replace("_", " ")) if word.text != "-"]
    return tuple(stems[1:] if len(stems) > 1 and stems[0] in ARTICLES else stems)


def _spellings(issue: Issue) -> Iterable[str]:
    yield from (issue.name, issue.noun, *issue.synonyms)
    for option in issue.values:
        yield from (option.name, *option.synonyms)


def _senses(issues: Sequence[Issue]) -> dict[Phrase, list[Sense]]:
    senses: dict[Phrase, list[Sense]] = defaultdict(list)
    parts: dict[Phrase, list[Sense]] = defaultdict(list)
    pairs: dict[Phrase, list[Sense]] = defaultdict(list)
    for issue in issues:
        names = {_phrase(text) for text in (issue.name, issue.noun, *issue.synonyms)}
        for name in names:
            senses[name].append((issue.name, None))
        for word in {*_phrase(issue.name), *_phrase(issue.noun)}:
            parts[word,].append((issue.name, None))
        scale = _scale(issue)
        for option in issue.values:
            numeric = scale is not None and option.name in scale.values.values()
            texts = option.synonyms if numeric else (option.name, option.phrase, *option.synonyms)
            for phrase in {_phrase(text) for text in texts} - names:
                senses[phrase].append((issue.name, option.name))
            for word in () if numeric or option.synonyms else set(_phrase(option.name)):
                parts[word,].append((issue.name, option.name))
            if not numeric and not option.synonyms:
                for pair in _shortenings(_phrase(option.name)):
                    pairs[pair].append((issue.name, option.name))
    # Where the author gave no synonyms, a word that only one name holds stands for that name.
    bare = {issue.name for issue in issues if not issue.synonyms}
    for (word,), meant in parts.items():
        if len({issue for issue, _ in meant}) == 1 and meant[0][1] is None:
            meant = meant[:1]  # "Car" names the issue, though its values repeat the word.
        telling = word.isalpha() and len(word) > 1 and word not in _LINKS | english().everyday
        if telling and len(meant) == 1 and meant[0][0] in bare and word not in english().spelt:
            senses.setdefault((word,), meant)
    for pair, meant in pairs.items():
        if len(meant) == 1:
            senses.setdefault(pair, meant)
    senses.pop((), None)
    return senses


def _shortenings(name: Phrase) -> set[Phrase]:
    """A long name's first word with one other: "fast track" for "fast promotion track"."""
    if len(name) < 3 or name[0] in (*_LINKS, *_ABSENT) or not name[0].isalpha():
        return set()
    return {(name[0], word) for word in name[1:] if word not in _LINKS}


def _scale(issue: Issue) -> Scale | None:
    if issue.range is not None:
        units = frozenset(_phrase(issue.range.unit)) - _LINKS
        return Scale(issue, {}, units, issue.range.low, issue.range.high)
    values: dict[float, str] = {}
    unit_sets: list[set[str]] = []
    for option in issue.values:
        words = words_of(option.name)
        numbers = [word.number for word in words if word.number is not None]
        if len(numbers) == 1 and len(words) <= 3 and "+" not in option.name:
            if numbers[0] in values:
                return None  # "2 days" and "2 weeks" differ by their words, so match those.
            values[numbers[0]] = option.name
            unit_sets.append({stem(word.text) for word in words if word.number is None})
    if len(values) < 2:
        return None
    return Scale(issue, values, frozenset().union(*unit_sets) - _LINKS, min(values), max(values))


def _starting(issue: Issue, firsts: Sequence[str]) -> str | None:
    """The one value whose name opens with such a word. "No agreement" is not a way to say no."""
    for first in firsts:
        phrases = ((option.name, _phrase(option.name)) for option in issue.values)
        names = [name for name, p in phrases if p[:1] == (first,) and "agreement" not in p]
        if len(names) == 1:
            return names[0]
    return None
