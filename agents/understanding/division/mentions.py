"""The phrases that name items and counts: "both hats", "the rest", "one of each"."""

import re
from dataclasses import dataclass
from typing import Literal

# How many: a number, or
#   all      "both hats"             plural   "the hats", less any that the other side is given
#   singular "the hat"               others   "the other hats"
#   but      all but `number`        more     `number` more than before
#   half     "half the books"
Amount = Literal["number", "all", "plural", "singular", "others", "but", "more", "half"]
# In place of an item: what is left, every kind, no item at all, and the item last spoken of.
REST, EACH, NOTHING, SAME = "rest", "each", "nothing", "same"

_ITEM = r"(?P<item>book|hat|ball)(?P<plural>s)?"
_THE = r"(?:(?:the|those|these|that|this|your|my|them) )"
_THINGS = r"(?:items?|things?|stuff|objects?)"
_ENDS = r"(?= [.,?]|$| (?:and|if|i|you|then|for|to|too|as|but|please|though|each|or|is|are)\b)"
_VERBS = ("have", "take", "get", "keep", "need", "want", "give", "me", "you", "least", "split")
_AFTER_VERB = "(?:" + "|".join(rf"(?<=\b{verb} )" for verb in _VERBS) + ")"

_PATTERNS: tuple[tuple[str, str | None, Amount | None], ...] = (
    (rf"all (?:but|except) (?P<n>\d+|a) (?:of )?{_THE}?{_ITEM}", None, "but"),
    (rf"all (?:of )?{_THE}?{_ITEM} (?:but|except|minus)(?: for)? (?P<n>\d+){_ENDS}", None, "but"),
    (rf"all (?:of them )?(?:but|except) (?P<n>\d+){_ENDS}", SAME, "but"),
    (rf"half (?:of )?{_THE}?{_ITEM}", None, "half"),
    (rf"(?:(?P<n>\d+) more|another|a (?:extra|additional)) {_ITEM}", None, "more"),
    (rf"{_THE}?(?:other|remaining) (?P<n>\d+) {_ITEM}", None, "number"),
    (rf"{_THE}?(?:(?:rest|remainder) of {_THE}?|other |remaining |last ){_ITEM}", None, "others"),
    (
        rf"(?:all (?:of )?)?{_THE}?(?P<n>\d+|a|no|none) (?:x |other |remaining )?"
        rf"(?:(?:out )?of {_THE}?(?:\d )?|the )?{_ITEM}",
        None,
        "number",
    ),
    (rf"(?:all|both|every) (?:of )?{_THE}?{_ITEM}", None, "all"),
    (rf"(?:{_THE}|some |any )?{_ITEM}", None, None),
    (rf"(?P<n>\d+) of (?:each|everything|every)(?: {_THINGS})?", EACH, "number"),
    (rf"the other (?:1{_ENDS}|1$)", SAME, "others"),
    (
        rf"(?:all (?:of )?)?(?:the )?(?:rest|remainder|others)(?: of (?:it|them|the {_THINGS}))?"
        r"(?! of (?:the|your) day)|(?:everything|all|every thing) else"
        rf"|(?:all (?:of )?)?(?:the )?(?:\d )?(?:other|remaining)(?: \d)?(?: {_THINGS}|{_ENDS})"
        r"|(?:what is|whatever is) left",
        REST,
        "others",
    ),
    (
        rf"everything|all (?:of )?(?:the )?(?:\d )?{_THINGS}|it all"
        rf"|{_AFTER_VERB}all(?: of it)?(?= [.,?]|$| but| except| and| if)",
        REST,
        "all",
    ),
    (rf"{_AFTER_VERB}nothing(?! (?:else|for|from|out|to))", NOTHING, "all"),
    (
        rf"{_AFTER_VERB}(?:them(?: all| both)?|(?:all|both)(?: of (?:them|those))?|those{_ENDS})",
        SAME,
        "all",
    ),
    (rf"{_AFTER_VERB}it{_ENDS}", SAME, "singular"),
    (rf"{_AFTER_VERB}(?:all )?(?P<n>[1-9])(?: of (?:them|those)|{_ENDS})", SAME, "number"),
)
_COMPILED = [(re.compile(rf"(?:{p})(?!\S)"), item, amount) for p, item, amount in _PATTERNS]


@dataclass(frozen=True, slots=True)
class Mention:
    words: str
    item: str
    amount: Amount
    number: int = 1


def mentions_in(words: str) -> tuple[str, tuple[Mention, ...]]:
    """The words with an @ in place of each mention, and the mentions in order."""
    outline, found, at = [], [], 0
    while at < len(words):
        if mention := _mention_at(words, at):
            found.append(mention)
        taken = mention.words if mention else words[at:].partition(" ")[0]
        outline.append("@" if mention else taken)
        at += len(taken) + 1
    return " ".join(outline), tuple(found)


def _mention_at(words: str, at: int) -> Mention | None:
    for pattern, item, amount in _COMPILED:
        if match := pattern.match(words, at):
            parts = match.groupdict()
            written = parts.get("n") or "a"
            number = int(written[:4]) if written.isdecimal() else int(written == "a")
            unstated: Amount = "plural" if parts.get("plural") else "singular"
            return Mention(match[0], item or parts["item"], amount or unstated, number)
    return None
