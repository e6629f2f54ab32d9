"""Where a sentence names an issue or a value, and which one it means."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.dialogue import Value
from agents.understanding.context import Context
from agents.understanding.english import english, says
from agents.understanding.lexicon import CURRENCIES, Lexicon, Scale, Sense
from agents.understanding.words import Word, stem

_IN_OTHER_UNITS = {
    "year": [("month", 12.0)],
    "month": [("year", 1 / 12)],
    "week": [("day", 7.0)],
    "day": [("week", 1 / 7)],
}
# How many words may lie between a value and the issue that it belongs to.
_REACH = 6
_BREAKS = frozenset({",", "and", "but", "if", "plus"})
_FILLERS = frozenset({"a", "an", "the", "is", "be", "to", "of", "for", "on", "as", ":", "-"})


@dataclass(frozen=True, slots=True)
class Mention:
    """Words `start` to `end` name an issue, or one of its values.

    `illegal` marks a value that the issue cannot take; `doubtful`, a guess between meanings.
    """

    start: int
    end: int
    issue: str
    value: Value | None = None
    illegal: bool = False
    doubtful: bool = False

    @property
    def names_value(self) -> bool:
        return self.value is not None or self.illegal


def mentions_in(words: Sequence[Word], lexicon: Lexicon, context: Context) -> list[Mention]:
    stems = [stem(word.text) for word in words]
    issues: list[Mention] = []
    phrases: list[tuple[int, int, list[Sense]]] = []
    numbers: list[int] = []
    at = 0
    while at < len(words):
        end, senses = lexicon.longest(stems, at)
        if named := [issue for issue, value in senses if value is None]:
            issues.append(
                Mention(at, end, next((i for i in named if i in context.topics), named[0]))
            )
        elif senses:
            phrases.append((at, end, senses))
        elif words[at].number is not None:
            numbers.append(at)
        at = max(end, at + 1)
    covered = (
        len(numbers) + sum(m.end - m.start for m in issues) + sum(b - a for a, b, _ in phrases)
    )
    prose = sum(word.text.isalpha() for word in words) - covered > 3
    sentence = _Sentence(words, stems, issues, context, prose)
    found = [sentence.value(*phrase) for phrase in phrases]
    found += [sentence.amount(at, lexicon.scales) for at in numbers]
    values = [mention for mention in found if mention is not None]
    # In "the standard CD player is good", the second value is praise for the first.
    values = [
        mention
        for place, mention in enumerate(values)
        if not says("nod", stems[mention.start])
        or all(earlier.issue != mention.issue for earlier in values[:place])
    ]
    mentions = _removals(_joined([*issues, *values]), stems, lexicon)
    return mentions or _short_answer(words, lexicon, context)


def _removals(mentions: list[Mention], stems: Sequence[str], lexicon: Lexicon) -> list[Mention]:
    """Turn "no car" and "without a car or pension" into the values that mean so."""
    valued = {mention.issue for mention in mentions if mention.names_value}
    result: list[Mention] = []
    removing = False
    for mention in mentions:
        before = " ".join(stems[result[-1].end if result else 0 : mention.start])
        cue = english().cues["removal"].search(before)
        removing = bool(cue or (removing and before in ("or", "nor", "or a")))
        removing &= mention.issue in lexicon.absent and mention.issue not in valued
        if removing:
            start = mention.start - (len(cue[0].split()) if cue else 0)
            mention = replace(mention, start=start, value=lexicon.absent[mention.issue])
        elif mention.issue in lexicon.absent.keys() - valued and _nil(stems[mention.end :]):
            end = stems.index("none", mention.end) + 1
            mention = replace(mention, end=end, value=lexicon.absent[mention.issue])
        result.append(mention)
    return result


def _nil(after: Sequence[str]) -> bool:
    """Whether these words fill in an issue as on a form: "pension: none"."""
    return list(after[:1]) == ["none"] or list(after[:2]) == [":", "none"]


def _short_answer(words: Sequence[Word], lexicon: Lexicon, context: Context) -> list[Mention]:
    """A bare "none" or "yes" is a value when the partner has just asked about one issue."""
    text = " ".join(word.text for word in words if word.text != ",")
    issues = context.asked or (context.topics if text in ("with", "without") else ())
    if len(issues) == 1:
        for cue, values in (("nothing", lexicon.absent), ("something", lexicon.present)):
            if issues[0] in values and says(cue, text):
                return [Mention(0, len(words), issues[0], values[issues[0]])]
    return []


def _joined(mentions: list[Mention]) -> list[Mention]:
    """In order, with "10%" and "pension" side by side made one."""
    joined: list[Mention] = []
    for mention in sorted(mentions, key=lambda m: (m.start, not m.names_value)):
        last = joined[-1] if joined else None
        touches = last is not None and mention.start <= last.end and mention.issue == last.issue
        if last and touches and not (last.names_value and mention.names_value):
            kept = mention if mention.names_value else last
            joined[-1] = replace(kept, start=last.start, end=max(last.end, mention.end))
        elif last is None or mention.start >= last.end:
            joined.append(mention)
    return joined


@dataclass(frozen=True, slots=True)
class _Sentence:
    words: Sequence[Word]
    stems: Sequence[str]
    issues: list[Mention]
    context: Context
    prose: bool

    def gap(self, issue: str, start: int, end: int) -> float:
        """How far these words are from a naming of the issue. A comma or "and" is a long way."""
        gaps = [float("inf")]
        for named in self.issues:
            if named.issue == issue and abs(named.start - start) <= 3 * _REACH:
                between = self.stems[min(end, named.end) : max(start, named.start)]
                steps = (4 if w in _BREAKS else 0.2 if w in _FILLERS else 1 for w in between)
                gaps.append(sum(steps))
        return min(gaps)

    def value(self, start: int, end: int, senses: list[Sense]) -> Mention | None:
        gaps = {sense: self.gap(sense[0], start, end) for sense in senses}
        nearest = min(senses, key=gaps.__getitem__)
        phrase = " ".join(word.text for word in self.words[start:end])
        everyday = phrase in english().everyday
        if everyday and self._praises(start, end):
            return None
        if gaps[nearest] <= (2 if everyday else _REACH):
            # In "CD player good speakers none", each issue takes the value on the same side.
            tied = [sense for sense in senses if gaps[sense] == gaps[nearest]]
            if len(tied) > 1:
                order = {named.issue: named.start for named in self.issues}
                tied.sort(key=lambda sense: order[sense[0]])
                first_is_issue = self.issues[0].start < self._first_value(start)
                nearest = tied[0] if first_is_issue else tied[-1]
            return Mention(start, end, *nearest)
        if asked := [sense for sense in senses if sense[0] in self.context.asked]:
            return Mention(start, end, *asked[0], doubtful=len(asked) > 1)
        if everyday and (self.prose or says("nod", phrase) or phrase in ("yes", "no")):
            return None
        likely = [sense for sense in senses if sense[0] in self.context.topics] or senses
        return Mention(start, end, *likely[0], doubtful=len(likely) > 1)

    def _first_value(self, latest: int) -> int:
        everyday = english().everyday
        return next((at for at in range(latest) if self.stems[at] in everyday), latest)

    def _praises(self, start: int, end: int) -> bool:
        """Whether "good" or "no" here is a verdict: "sounds good", "no, the price..."."""
        before, after = self.stems[max(0, start - 1) : start], self.stems[end : end + 1]
        answers = self.stems[start] in ("yes", "no") and start == 0 and list(after) == [","]
        return answers or any(word in ("sound", "look", "seem", "too") for word in before)

    def amount(self, at: int, scales: Sequence[Scale]) -> Mention | None:
        """The issue that a number is about, by its unit, its neighbours, its size and the topic."""
        word = self.words[at]
        after = self.stems[at + 1] if at + 1 < len(self.stems) else ""
        before = self.stems[at - 1] if at else ""
        unit = after if after in (*CURRENCIES, "%") or before not in CURRENCIES else before
        marked = unit in (*CURRENCIES, "%") or unit in english().other_units
        ranked: list[tuple[float, Mention]] = []
        for scale in scales:
            name, number = scale.issue.name, word.number or 0
            gap = self.gap(name, at, at + 1)
            has_unit = unit in scale.units
            for other, times in () if has_unit else _IN_OTHER_UNITS.get(unit, ()):
                if other in scale.units and scale.value(round(number * times, 6)) is not None:
                    number, has_unit = round(number * times, 6), True
            foreign = marked and not has_unit and (scale.units or unit not in CURRENCIES)
            if foreign and not any(m.issue == name and m.start == at + 1 for m in self.issues):
                continue
            if 0 < number < 1000 <= scale.low and scale.resembles(number * 1000):
                number *= 1000  # "How about 90?" on a salary.
            if before == "-" and scale.low < 0:
                number = -number
            value = scale.value(number)
            fits = scale.resembles(number)
            on_topic = name in self.context.topics
            telling = fits and (number >= 100 or (on_topic and len(self.words) <= 5))
            pronoun = word.number == 1 and not has_unit and gap > 0 and len(self.words) > 1
            if pronoun or not (has_unit or gap < 1 or value is not None or telling):
                continue
            weight = 8.0 * has_unit + 3 * (value is not None) + 2 * fits + on_topic
            weight += (name in self.context.asked) + max(0.0, _REACH - gap) * (1 if fits else 0.3)
            start, end = at - (unit == before != after), at + 1 + (has_unit and unit == after)
            ranked.append((weight, Mention(start, end, name, value, value is None, word.doubtful)))
        if not ranked:
            return None
        ranked.sort(key=lambda pair: -pair[0])
        best = ranked[0][1]
        tied = len(ranked) > 1 and ranked[1][0] == ranked[0][0]
        # "9 to 5" and "9-5" are no plain nine.
        rest = [w for w in self.words[at + 1 :] if w.text != "to"]
        spans = len(rest) == 1 and rest[0].number is not None and before != "from"
        dashed = before == "-" and not str(best.value).startswith("-")
        return (
            replace(best, doubtful=True)
            if tied or dashed or (spans and len(word.text) < 3)
            else best
        )
