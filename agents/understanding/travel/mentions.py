"""What a clause does with each part of the package that it names."""

import re
from collections.abc import Collection, Iterator

from agents.dialogue import Act
from agents.games.travel import acts as a
from agents.games.travel.catalogue import Amenity, Part
from agents.understanding.travel.cues import cues, says
from agents.understanding.travel.message import Clause

# Of two cues that start at one word, the earlier in this list wins.
_STANCES = ("keep", "dislike", "remove", "add", "swap", "like")
_ACTS = {
    "keep": (a.ADD, a.AMENITIES),
    "add": (a.ADD, a.AMENITIES),
    "remove": (a.REMOVE, a.AMENITIES),
    "like": (a.INFORM, a.LIKES),
    "dislike": (a.INFORM, a.DISLIKES),
}
_PROPOSING = re.compile(
    r"\b(what if|how about|about \w+ing|possible|can|could|would you|will you)\b"
)
# The intent of a wish to change something that always comes with the package.
FIXED = "fixed"


def part_acts(
    clause: Clause, speaker: str, inside: Collection[str], pending: Collection[object]
) -> Iterator[Act]:
    """`inside` holds the amenities in the package, and `pending` those the partner just moved."""
    text = clause.text
    priced, asks = says("ask_price", text), says("about", text) and not clause.numbers
    # A seller's "which" or "details" is mostly part of a description.
    asks = asks and (speaker != a.AGENT or "?" in clause.words)
    stances = _stances(clause)
    if says("swap", text) and not any(part.name in pending for part in clause.parts.values()):
        _turn_round(stances, clause.parts, inside)
    if speaker == a.AGENT and not clause.numbers and not says("changing", text):
        stances = {at: None if stance == "add" else stance for at, stance in stances.items()}
    for at, part in clause.parts.items():
        stance, optional = stances[at], isinstance(part, Amenity)
        asking = asks and not (stance and _PROPOSING.search(text) and "tell" not in text)
        if priced and optional and not stance:
            yield Act(a.ASK_PRICE, a.AMENITIES, part.name)
        elif speaker == a.AGENT and (says("inform", text) or not optional):
            yield Act(a.INFORM, a.TOPIC, part.name)
        elif asking and not (priced and stance):
            yield Act(a.ASK_CLARIFICATION, a.TOPIC, part.name)
        elif stance and optional:
            if speaker != a.AGENT or stance not in ("like", "dislike"):
                yield Act(*_ACTS[stance], part.name)
        elif stance == "remove" and not clause.numbers:
            yield Act(FIXED, a.TOPIC, part.name)
        elif speaker == a.AGENT:
            proposes = "?" in clause.words and part.name not in inside
            yield Act(*((a.ADD, a.AMENITIES) if proposes else (a.INFORM, a.TOPIC)), part.name)
        elif optional and (clause.numbers or "how about" in text):
            yield Act(a.ADD, a.AMENITIES, part.name)
        elif not clause.numbers and ("?" in clause.words or len(clause.words) <= 3):
            yield Act(a.ASK_CLARIFICATION, a.TOPIC, part.name)


def _stances(clause: Clause) -> dict[int, str | None]:
    text = clause.text
    spans: list[tuple[int, int, str]] = []
    for rank, name in enumerate(_STANCES):
        spans += [(m.start(), rank, name) for m in cues()[name].finditer(text)]
    found: dict[int, str] = {}
    reach = 0
    for start, _, name in sorted(spans):
        if start >= reach and (match := cues()[name].match(text, start)):
            found[text.count(" ", 0, start)], reach = name, match.end()
    stances: dict[int, str | None] = {}
    stance, swapping = None, False
    for at, word in enumerate(clause.words):
        if swapping and stances and word in ("for", "with", "to", "by"):
            stance, swapping = "add", False
        elif at in found:
            swapping = found[at] == "swap"
            stance = "remove" if swapping else found[at]
        if at in clause.parts:
            stances[at] = _trailing(clause.after(at), stance) or stance
    return stances


def _trailing(after: str, stance: str | None) -> str | None:
    if stance is None and re.match(r"instead of|rather than|in place of", after):
        return "add"
    if says("remove_after", after) and stance != "keep":
        return "remove"
    names = ("dislike", "like", "add") if stance is None else ()
    return next((name for name in names if says(f"{name}_after", after)), None)


def _turn_round(
    stances: dict[int, str | None], parts: dict[int, Part], inside: Collection[str]
) -> None:
    """People swap "A for B" in both directions, and only one of them is possible."""
    wrong = {at: (parts[at].name in inside) == (s == "add") for at, s in stances.items()}
    if len(wrong) == 2 and all(wrong.values()) and set(stances.values()) == {"add", "remove"}:
        stances.update({at: "remove" if parts[at].name in inside else "add" for at in wrong})
