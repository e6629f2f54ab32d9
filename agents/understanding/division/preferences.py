"""What a speaker says that they like and dislike."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.dialogue import OFFER, Turn
from agents.games.division import ELICIT, ITEMS
from agents.understanding.division.clauses import Clause, clauses_of
from agents.understanding.division.words import says

# A pastime stands for its item: "I love reading".
PASTIMES = {"read": "book", "reading": "book", "sports": "ball", "sport": "ball"}


@dataclass(frozen=True, slots=True)
class Preference:
    item: str
    likes: bool


def preferences_in(text: str) -> list[Preference]:
    """The speaker's own stated preferences. Of two about one item, the later counts."""
    return preferences_of(clauses_of(text))


def stated_in(turn: Turn) -> list[Preference]:
    """As the turn's reader found them, or else by the rules."""
    found = turn.meta.get("preferences")
    if isinstance(found, dict):
        return [Preference(item, bool(likes)) for item, likes in found.items()]
    return preferences_in(turn.text)


def preferences_of(clauses: Sequence[Clause]) -> list[Preference]:
    return list({found.item: found for found in _stated(clauses)}.values())


def _stated(clauses: Sequence[Clause]) -> Iterator[Preference]:
    for clause in clauses:
        outline = clause.outline
        of_partner = re.search(r"\b(?:you|your)\b", outline) and not re.search(r"\bi\b", outline)
        if clause.intent == ELICIT or clause.elsewhen or of_partner:
            continue
        items = [mention.item for mention in clause.mentions if mention.item in ITEMS]
        items += [PASTIMES[word] for word in outline.split() if word in PASTIMES]
        if says("dislikes", outline) and not re.search(r"not .*(?:without|give|part)", outline):
            yield from (Preference(item, False) for item in items)
        elif clause.intent != OFFER and (says("likes", outline) or says("insistence", outline)):
            yield from (Preference(item, True) for item in items)
