"""Plain wording for the division game. Its sentences are in `division.yaml`."""

import random
from collections.abc import Iterable, Iterator, Sequence

from agents.dialogue import ACCEPT, OFFER, REJECT, Turn
from agents.games.division import CLOSING, ELICIT, GRATITUDE, GREETING, REQUEST, SELECT, Share
from agents.policies.agent import Move
from agents.wording.phrasebook import Sentence, phrasebook, say
from agents.wording.phrases import listed

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OPENING_CUES = ("unsure", "again", "not_agreed", "final", "leaving")


def items_phrase(counts: Share, share: Share) -> str:
    """Such as "both books, the hat and one ball"."""
    return listed(_amount(item, count, counts[item]) for item, count in share.items())


def _amount(item: str, count: int, of: int) -> str:
    if count == of == 1:
        return f"the {item}"
    if count == of == 2:
        return f"both {item}s"
    return f"all {_counted(item, count)}" if count == of > 0 else _counted(item, count)


def _counted(item: str, count: int) -> str:
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {item}{'s' * (count != 1)}"


def _kinds(counts: Share, items: Iterable[str]) -> dict[str, str]:
    return {"items": listed(f"the {item}{'s' * (counts[item] != 1)}" for item in items)}


def division_texts(
    counts: Share,
    turns: Sequence[Turn],
    speaker: str,
    move: Move,
    rng: random.Random,
    book: str = "division.yaml",
) -> list[str]:
    """Up to five ways to say the move, the least worn first."""
    templates = {**phrasebook("division.yaml"), **phrasebook(book)}
    sentences = list(sentences_of(counts, move)) or [Sentence("go_on")]
    return say(templates, sentences, [turn.text for turn in turns if turn.speaker == speaker], rng)


def sentences_of(counts: Share, move: Move) -> Iterator[Sentence]:
    """It needs only the acts: notes add a reason or a preference."""
    cue = move.notes.get("cue", "unsure" if move.kind == "clarify" else None)
    intents = {act.intent for act in move.acts}

    def about(key: str, intent: str) -> Iterator[Sentence]:
        items = [act.issue for act in move.acts if act.intent == intent and act.issue]
        if items:
            yield Sentence(f"{key}_items", _kinds(counts, dict.fromkeys(items)))
        elif intent in intents:
            yield Sentence(key)

    if GREETING in intents:
        yield Sentence("greet")
    if move.kind == "rephrase":
        yield Sentence("rephrase")
    yield from about("accept", ACCEPT)
    if GRATITUDE in intents:
        yield Sentence("thanks")
    yield from about("reject", REJECT)
    for key in ("likes", "dislikes"):
        if move.notes.get(key):
            yield Sentence(key, _kinds(counts, move.notes[key]))
    if cue in _OPENING_CUES:
        yield Sentence(cue)
    elif cue == "too_many":
        item = move.notes["item"]
        yield Sentence(cue, {"count": _counted(item, counts[item])})
    yield from _split(counts, move)
    yield from about("elicit", ELICIT)
    if move.event == SELECT:
        yield Sentence("entering")
    elif cue in ("waiting", "check_entry"):
        yield Sentence(cue)
    if CLOSING in intents:
        yield Sentence("closing")


def _split(counts: Share, move: Move) -> Iterator[Sentence]:
    slots = {}
    for slot, intent in (("mine", REQUEST), ("yours", OFFER)):
        share = {
            act.issue: counts[act.issue] if act.value is None else int(act.value)
            for act in move.acts
            if act.intent == intent and act.issue
        }
        if share:
            slots[slot] = items_phrase(counts, share)
    settled = move.kind == "wrap_up" or move.event == SELECT
    if len(slots) == 2:
        yield Sentence("settle" if settled else "propose", slots)
    elif slots:
        yield Sentence("settle_" * settled + ("request" if "mine" in slots else "offer"), slots)
