"""What a speaker says that they like and dislike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from agents.dialogue import OFFER, Turn
from agents.games.division import ELICIT, ITEMS
from agents.understanding.division.clauses import Clause, clauses_of
from agents.understanding.division.words import cue, says

# A pastime stands for its item: "I love reading".
PASTIMES = {"read": "book", "reading": "book", "sports": "ball"}


@dataclass(frozen=True, slots=True)
class Preference:
    item: str
    likes: bool


def preferences_in(text: str) -> list[Preference]:
    """The speaker's own stated preferences. Of two about one item, the later counts."""
    return preferences_of(clauses_of(text))


def stated_in(turn: Turn) -> Sequence[Preference]:
    """As the turn's reader found them, or else by the rules."""
    found = turn.meta.get("preferences")
    if isinstance(found, dict):
        return [Preference(item, bool(likes)) for item, likes in found.items()]
    return _by_rules(turn.text)


@lru_cache(maxsize=8192)
def _by_rules(text: str) -> tuple[Preference, ...]:
    return tuple(preferences_in(text))


def preferences_of(clauses: Sequence[Clause]) -> list[Preference]:
    return list({found.item: found for found in _stated(clauses)}.values())


def items_at_stake(clause: Clause) -> list[str]:
    """The items on which this clause could state the speaker's own taste.

    Workers are reminded of these later, so a doubtful one is left out.
    """
    outline = _before_contrast(clause.outline)
    words = set(outline.split())
    of_partner = (words & {"you", "your"} and "i" not in words) or says("partners_taste", outline)
    if clause.intent == ELICIT or clause.elsewhen or of_partner:
        return []
    named = clause.mentions[: outline.count("@")]
    items = [mention.item for mention in named if mention.item in ITEMS and mention.number]
    return items + [PASTIMES[match[0]] for match in cue("pastime").finditer(outline)]


def _before_contrast(outline: str) -> str:
    """Of "I prefer the hats to the books", only the hats are liked."""
    contrast = cue("contrast").search(outline)
    return outline[: contrast.end()].rpartition("@")[0] if contrast else outline


def _stated(clauses: Sequence[Clause]) -> Iterator[Preference]:
    for clause in clauses:
        outline, items = _before_contrast(clause.outline), items_at_stake(clause)
        if says("dislikes", outline):
            if not says("keeping", outline):
                yield from (Preference(item, False) for item in items)
        elif clause.intent != OFFER and (
            says("insistence", outline) or (says("likes", outline) and not says("faint", outline))
        ):
            yield from (Preference(item, True) for item in items)
