"""A message as clauses, each with one speech act and the items that it is about."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from agents.dialogue import ACCEPT, OFFER, REJECT
from agents.games.division import CLOSING, ELICIT, GRATITUDE, GREETING, REQUEST
from agents.understanding.division.mentions import NOTHING, REST, SAME, Mention, mentions_in
from agents.understanding.division.words import cue, plain, says

OPPOSITE = {REQUEST: OFFER, OFFER: REQUEST}
# From a clause's words to its speech act and a confidence.
Classify = Callable[[str], tuple[str | None, float]]

_LEAD = (
    r"(?:(?:and|but|so|or|if|then|as long as|while|since|because|unless|provided|how about"
    r"|what about|what if|why do not|that way|which means|can|could|would|will|may|do|did|are"
    r"|shall) )*"
)
_OBJECT_OF = re.compile(
    r"\b(?:give|gives|giving|gave|for|to|offer|offering|let|letting|thank|with|leave|leaves|trade|"
    r"see|meet|of|from|all|what|which|much|many|how|(?:what|which|much|many) (?:\w+ )?@?) ?$"
)
_SUBJECT = re.compile(
    rf"(?<= ){_LEAD}(?:i|you|we|give me|let me|let us|me(?= (?:@|get))|split|share)(?!\S)"
)
_BREAK = re.compile(
    r"(?<=[.?] )(?=[^.?])|(?<= )but |(?<=, )(?!(?:and |or )?@)|(?<=[^@] , )"
    r"|(?<=@ )(?:, )?(?:(?:in (?:exchange|return|trade) )?for|except|minus|besides|other than) "
    r"(?:for )?@|(?<=@ )(?:, )?(?:and|if) (?:(?:can|will|would|am|willing|to|just) )*"
    r"(?:take|keep|give|leave|offer|let) |(?<=@ , )@ you can (?:have|take|keep)(?: [.,]|$)"
)
# "I love hats and books, balls are worthless": the list ends at the comma.
_NEW_TOPIC = re.compile(
    r"\b(?:i|you|me) [^,]*@ (?:,|and) (?=@ (?:and @ )?(?:is|are|has|have|do)\b)"
)
_LIST = re.compile(r"@(?: (?:, and|and|,)? ?@)*$")


@dataclass(frozen=True, slots=True)
class Clause:
    """`outline` is its plain words with an @ for each of `mentions`.

    `intent` is None for small talk and for remarks on what is worth having. A proposal is `vague`
    when it does not say who gets the items, and `shared` when both sides get them. A clause
    that `follows` takes its act from the one before, as "for the ball" does. One that is `elsewhen`
    speaks of another game.
    """

    outline: str
    mentions: tuple[Mention, ...] = ()
    intent: str | None = None
    vague: bool = False
    shared: bool = False
    follows: bool = False
    elsewhen: bool = False
    confidence: float = 1.0

    @property
    def stands_alone(self) -> bool:
        return not (self.follows or self.elsewhen)

    @property
    def words(self) -> str:
        named = iter(self.mentions)
        return re.sub("@", lambda _: next(named).words, self.outline)


def clauses_of(
    text: str, parts: Sequence[str] | None = None, classify: Classify | None = None
) -> list[Clause]:
    """`parts` is the text as a parser has split it; the rules only split those further.

    `classify` overrules the rules on each clause that can be read by itself.
    """
    outlined = [mentions_in(plain(part)) for part in parts or [text]]
    named = (mention for _, mentions in outlined for mention in mentions)
    clauses: list[Clause] = []
    for sentence in re.split(r"(?<=[.?]) (?=[^.?])", " | ".join(words for words, _ in outlined)):
        elsewhen = says("other_time", sentence) and not says("this_time", sentence)
        for piece in (p for part in sentence.split("|") for p in _pieces(part.strip())):
            past = says("past", piece) and "if" not in piece.split()
            own = tuple(islice(named, piece.count("@")))
            clause = Clause(piece, own, elsewhen=elsewhen or past)
            clause = _classified(clause, clauses[-1] if clauses else None)
            if classify and clause.stands_alone:
                intent, chance = classify(clause.words)
                vague = clause.vague and intent == REQUEST
                clause = replace(clause, intent=intent, vague=vague, confidence=chance)
            clauses.append(clause)
    return clauses


def _pieces(sentence: str) -> Iterator[str]:
    cuts = {0, len(sentence), *(match.start() for match in _BREAK.finditer(sentence))}
    for match in _SUBJECT.finditer(sentence):
        before = sentence[max(0, match.start() - 30) : match.start()]
        conjoined = re.match(r"and|but|if|so|or", match[0])
        opens = re.fullmatch(
            _LEAD, sentence[max(c for c in cuts if c <= match.start()) : match.start()]
        )
        verb = match[0] in ("give me", "let me", "split", "share") and not re.search(
            r"[@,] $", before
        )
        if (conjoined or not _OBJECT_OF.search(before)) and not opens and not verb:
            cuts.add(match.start())
    cuts |= {match.end() for match in _NEW_TOPIC.finditer(sentence)}
    for start, end in pairwise(sorted(cuts)):
        yield from _by_recipient(sentence[start:end].strip())


def _by_recipient(piece: str) -> Iterator[str]:
    """Split "I take the hat, the rest is yours" and "hats for me and books for you"."""
    while piece:
        ends = [m for name in ("speaker_after", "partner_after") if (m := cue(name).search(piece))]
        if not ends:
            yield piece
            return
        end = min(ends, key=lambda match: match.start())
        listed = _LIST.search(piece[: end.start() + 1])
        assert listed is not None
        head = piece[: listed.start() + 1]
        before = _before(head) if says("claim", head) else None
        if before and before != _after(end[0]) and listed[0] != "@":
            comma = listed[0].rfind(" , ")
            cut = listed.start() + comma + 3 if comma > 0 else end.start()
            yield piece[:cut].strip()
        else:
            cut = 0
        stop = end.end() if "@" in piece[end.end() :] else len(piece)
        yield piece[cut:stop]
        piece = piece[stop:].strip()


def _before(outline: str) -> str | None:
    """Request or Offer, by the cue that is nearest to the first items."""
    head = outline[: outline.find("@") + 1]
    ends = [
        (match.end(), -match.start(), intent)
        for intent, name in ((REQUEST, "speaker_before"), (OFFER, "partner_before"))
        for word in re.finditer(r"\S+", head)
        if (match := cue(name).match(head, word.start()))
    ]
    return max(ends)[2] if ends else None


def _after(outline: str) -> str | None:
    if says("speaker_after", outline):
        return REQUEST
    return OFFER if says("partner_after", outline) else None


def _classified(clause: Clause, previous: Clause | None) -> Clause:
    outline = clause.outline
    if says("question", outline):
        return replace(clause, intent=ELICIT)
    if clause.elsewhen or not clause.mentions or _is_idiom(clause):
        return replace(clause, intent=_without_items(clause))
    negated = says("negation", outline) and not says("polite", outline)
    if says("insistence", outline) and (negated or _before(outline) != OFFER):
        return replace(clause, intent=REQUEST)
    if negated:
        remark = says("dislikes", outline) or says("remark", outline)
        return replace(clause, intent=None if remark else REJECT)
    if says("remark", outline) and not re.search(r"\b(?:take|keep|give me|can have) @", outline):
        return clause
    if says("shared", outline):
        return replace(clause, intent=REQUEST, shared=True)
    if previous and (says("exchange", outline) or says("exception", outline)):
        # "The balls but no hat" goes on about the same side.
        same = clause.mentions[0].number == 0
        intent = previous.intent if same else OPPOSITE.get(previous.intent or "")
        return replace(clause, intent=intent, vague=previous.vague, follows=True)
    if intent := _after(outline) or _before(outline):
        return replace(clause, intent=intent)
    if previous and previous.mentions and _continues(outline, previous.outline):
        return replace(clause, intent=previous.intent, vague=previous.vague, follows=True)
    asks = re.search(r"\b(?:need|want|like|get|have|prefer|love)\b", outline)
    if not asks and all(mention.item in (SAME, REST) for mention in clause.mentions):
        return replace(clause, intent=_without_items(clause))
    return replace(clause, intent=REQUEST, vague=not asks)


def _continues(outline: str, previous: str) -> bool:
    if previous.endswith((".", "?")):
        return outline.startswith(("and ", "or "))
    return outline.split()[0] in ("and", "or", ",", "@")


def _is_idiom(clause: Clause) -> bool:
    """Such as "I'll take it", which is about the deal and not an item."""
    if all(mention.item == NOTHING for mention in clause.mentions):
        return bool(re.search(r"\b(?:would|then|gives|leaves|that|both|we)\b", clause.outline))
    return bool(re.search(r"i (?:will|can) take it|take it or|you got it|we have it", clause.words))


def _without_items(clause: Clause) -> str | None:
    words = clause.words
    asking = words.endswith("?")
    for intent in (GREETING, CLOSING, REJECT, ACCEPT, GRATITUDE):
        answer = intent in (REJECT, ACCEPT)
        if answer and (clause.elsewhen or words.startswith("if ") or asking):
            continue
        if says(intent, words) and not (intent == REJECT and says("polite", words)):
            return intent
    return None
