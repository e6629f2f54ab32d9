"""A turn as the SVM sees it. Training and reading share this file, so they cannot drift apart."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from agents.dialogue import Turn
from agents.understanding.english import english, says
from agents.understanding.rules import Analysis
from agents.understanding.understander import SURE
from agents.understanding.words import words_of

# Raise this when a change here or in the rules would make saved weights mean something else.
VERSION = 1

GROUPS = ("words", "context", "pairs", "letters", "previous", "rules")
PAPER_GROUPS = ("words", "context")
# A group of text is scaled to this length, so that a long turn counts no more than a short one.
TEXT_LENGTHS = {"words": 1.0, "pairs": 0.7, "letters": 1.0, "previous": 0.5}
# Every other feature is a flag of this size.
FLAG_SIZES = {"context": 0.4, "rules": 0.3}

Features = dict[str, list[str]]


def features_of(
    analysis: Analysis, turns: Sequence[Turn], speaker: str, groups: Sequence[str]
) -> Features:
    """The names of the features that are on, by group. Issue and value words are left out."""
    clauses = [
        ["0" if word[0].isdigit() else word for word in clause.words] + ["?"] * clause.asks
        for clause in analysis.clauses
    ]
    words = [word for clause in clauses for word in clause if word not in ("VALUE", "ISSUE")]
    makers = {
        "words": iter(words),
        "context": _context(analysis, turns, speaker),
        "pairs": (" ".join(pair) for clause in clauses for pair in pairwise(["^", *clause, "$"])),
        "letters": (piece for word in words for piece in _pieces(f" {word[:30]} ")),
        "previous": (word.text for turn in turns[-1:] for word in words_of(turn.text)),
        "rules": _rules(analysis),
    }
    return {group: list(dict.fromkeys(f"{group}:{n}" for n in makers[group])) for group in groups}


def vector_of(features: Features, rarity: Mapping[str, float]) -> dict[str, float]:
    """The features that training saw, with words weighted by their `rarity`."""
    vector: dict[str, float] = {}
    for group, names in features.items():
        known = [name for name in names if name in rarity]
        if group in FLAG_SIZES:
            vector |= dict.fromkeys(known, FLAG_SIZES[group])
        elif known:
            scale = TEXT_LENGTHS[group] / math.hypot(*(rarity[name] for name in known))
            vector |= {name: rarity[name] * scale for name in known}
    return vector


def _pieces(word: str) -> Iterator[str]:
    return (word[at : at + size] for size in (3, 4) for at in range(len(word) - size + 1))


def _context(analysis: Analysis, turns: Sequence[Turn], speaker: str) -> Iterator[str]:
    """The paper's context: how the partner last used the issues and values that this turn names."""
    context = analysis.context
    mentions = [mention for clause in analysis.clauses for _, mention in clause.mentions]
    yield f"turn {len(turns).bit_length()}"
    yield f"values {min(2, sum(mention.names_value for mention in mentions))}"
    yield from (f"heard {act.intent}" for act in context.heard)
    if context.awaits_answer:
        yield "awaits answer"
    if turns and turns[-1].speaker == speaker:
        yield "speaks again"
    for mention in mentions:
        theirs = context.offered.get(mention.issue)
        if mention.value is None:
            yield "issue offered" if theirs is not None else "issue not offered"
        elif mention.value == context.agreed.get(mention.issue):
            yield "value agreed"
        elif theirs is None:
            yield "value of a new issue"
        else:
            yield "value offered" if mention.value == theirs else "value differs"


def _rules(analysis: Analysis) -> Iterator[str]:
    reading = analysis.reading
    if not reading.acts:
        yield "no act"
    for act in reading.acts:
        yield act.intent
        yield f"{act.intent} {'sure' if reading.confidence >= SURE else 'unsure'}"
        yield f"{act.intent} {'bare' if act.issue is None else 'named'}"
    for cue in english().cues:
        if any(says(cue, clause.text) for clause in analysis.clauses):
            yield f"cue {cue}"
