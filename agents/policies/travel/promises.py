"""What a travel agent's words would lead a reader to expect, beyond the acts that were read."""

import re
from collections.abc import Iterator
from functools import cache

from agents.games.travel import acts as a
from agents.games.travel.game import TravelGame
from agents.games.travel.standing import Standing
from agents.grounding.cues import cue, heard, plain
from agents.grounding.faults import INVENTED, ITEMS, Fault
from agents.grounding.mentions import AMOUNT, masked, package_names
from agents.synthesis.plan import Plan
from agents.understanding.words import stem, words_of
from agents.wording.phrasebook import phrasebook
from agents.wording.travel.texts import BOOK

_SENTENCE = re.compile(r"(?<=[.!?])\s+")
_CLAUSE = re.compile(r"[,;:]|\b(?:but|and|or|so)\b")
_BREAK = re.compile(r"[,;:]\s")
_CURRENCY = re.compile(r"\b(usd|eur|gbp|dollars?|euros?|pounds?) ")


def false_terms(text: str, before: Standing, after: Standing, *, closes: bool) -> Iterator[str]:
    """Each way in which the words agree to something other than the agent's price `after` them."""
    for sentence in _SENTENCE.split(text):
        read = words_of(sentence)
        words, numbers = plain(sentence), {word.number for word in read if word.number}
        if phrase := _affirmed("gives_away", words):
            yield f"It says “{phrase}”, which is not in the deal."
        if closes:
            continue
        phrase = _affirmed("gives_in", words) if not after.agreed else ""
        if (found := cue("closes").search(words)) and after.ask not in numbers:
            phrase = phrase or ("" if heard("negates", words[: found.start()]) else found[0])
        if phrase:
            yield f"It says “{phrase}”, and makes no deal."
        for number in sorted(numbers - {after.ask, before.ask}):
            around = " ".join(AMOUNT if word.number == number else word.text for word in read)
            if number in (before.bid, after.bid):
                if not _turned_down(number, sentence):
                    yield "It names the traveler's price without turning it down."
            elif number in after.package.prices.values() and _affirmed(
                "as_total", _CURRENCY.sub("", around)
            ):
                yield "It gives an amenity's price as the total."


def _turned_down(number: float, sentence: str) -> bool:
    """In its own clause or a later one: “Thanks, for you it is $900” turns nothing down."""
    clauses = _BREAK.split(sentence)
    naming = (n for n, c in enumerate(clauses) if number in {word.number for word in words_of(c)})
    words = plain(" ".join(clauses[next(naming, 0) :]))
    return bool(heard("negates", words) or heard("turns_down", words))


def _affirmed(name: str, words: str) -> str:
    """The first phrase of this cue that has no denial before it in its clause."""
    for clause in _CLAUSE.split(words):
        if (found := cue(name).search(clause)) and not heard("denies", clause[: found.start()]):
            return found[0]
    return ""


def false_promises(game: TravelGame, plan: Plan, text: str) -> Iterator[Fault]:
    """In a sentence that gives something, each word must be the package's or one of any sale.

    An amenity that is not in the deal may be named only as one that could be had.
    """
    package, names = game.package, package_names(game.package)
    told = (f"{p.name} {p.spoken} {p.description} {' '.join(p.synonyms)}" for p in package.parts)
    sources = [package.name, package.description, game.setting.currency, *told]
    known = {*map(stem, plain(" ".join(sources)).split()), *_sales_words()}
    explained = {act.value for act in plan.acts if act.intent == a.PROVIDE_CLARIFICATION}
    for words in map(plain, _SENTENCE.split(text)):
        # A word of the package's description is no mention of an amenity that goes by it.
        given = masked(words.replace(plain(package.description), ""), names)
        gives = heard("gives", words)
        for word in given.words if gives else ():
            if word.isalpha() and stem(word) not in known:
                yield Fault(INVENTED, f"It offers “{word}”, which the package does not have.")
        offered = heard("optional", words) or (not gives and heard("on_sale", words))
        for name, out in zip(given.parts, given.against(), strict=True):
            lacking = name in package.prices and name not in plan.table[a.AMENITIES]
            if lacking and not (out or name in explained or offered):
                yield Fault(ITEMS, f"It promises “{name}”, which is not in the deal.")


@cache
def _sales_words() -> frozenset[str]:
    templates = " ".join(text for texts in phrasebook(BOOK).values() for text in texts)
    sentences = re.split(r"[.?]", f"{templates} trip booking order")
    return frozenset(stem(word) for sentence in sentences for word in plain(sentence).split())
