"""Clauses and preferences from spaCy's dependency parse. The web process never imports this."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token

from agents.errors import InputError
from agents.games.division import ITEMS
from agents.understanding.division.extras import pipeline_name
from agents.understanding.division.preferences import PASTIMES, Preference
from agents.understanding.division.words import plain

_CLAUSAL = ("conj", "advcl", "ccomp", "parataxis")
_OBJECTS = ("dobj", "pobj", "attr", "xcomp")
_LIKING = {"like", "love", "need", "want", "prefer", "value", "adore", "enjoy", "collect", "care"}
_LOATHING = {"hate", "dislike", "detest", "despise", "loathe"}
_WORTHY = {"worth", "valuable", "important", "favorite", "favourite", "value", "matter", "priority"}
_WORTHLESS = {"worthless", "useless", "pointless"}
_NEGATIONS = {"not", "no", "never", "nothing", "0"}


@cache
def pipeline(name: str) -> Language:
    try:
        loaded = spacy.load(name, exclude=["ner"])
    except (OSError, ValueError) as error:
        raise InputError(f"The spaCy pipeline “{name}” cannot be loaded: {error}") from error
    if not loaded.has_pipe("parser"):
        raise InputError(f"The spaCy pipeline “{name}” has no dependency parser.")
    return loaded


@lru_cache(maxsize=64)
def _parsed(text: str) -> Doc:
    # The parser does better on mended words, and knows "I" only as a capital.
    words = ["I" if word == "i" else word for word in plain(text).split()]
    nlp = pipeline(pipeline_name())
    return nlp(Doc(nlp.vocab, words))


def parts_of(text: str) -> list[str]:
    """The text, cut at the edges of each clause that has a subject of its own."""
    doc = _parsed(text)
    cuts = {0, len(doc)}
    for verb in doc:
        has_subject = any(child.dep_ == "nsubj" for child in verb.lefts)
        if verb.dep_ in _CLAUSAL and verb.pos_ in ("VERB", "AUX") and has_subject:
            if verb.i < verb.head.i:
                after = doc[verb.right_edge.i + 1]
                cuts.add(after.i + after.is_punct)
            elif verb.head.lemma_ != "let":
                start = verb.left_edge.i
                cuts.add(start - (doc[start - 1].dep_ == "cc"))
    return [doc[start:end].text for start, end in pairwise(sorted(cuts))]


def parsed_preferences(text: str) -> list[Preference]:
    """From the patterns "I (don't) like the hats" and "the hats are (not) worth a lot"."""
    found = (stated for verb in _parsed(text) for stated in _stated(verb))
    return list({stated.item: stated for stated in found}.values())


def _stated(verb: Token) -> Iterator[Preference]:
    if verb.pos_ not in ("VERB", "AUX") or verb.tag_ == "VBD" or _is_question(verb):
        return
    subjects = [child for child in verb.children if child.dep_ == "nsubj"]
    if not subjects and verb.dep_ == "conj":
        subjects = [child for child in verb.head.children if child.dep_ == "nsubj"]
    predicate = [verb, *(t for child in verb.children for t in _phrase(child) if t not in subjects)]
    lemmas = {token.lemma_.lower() for token in predicate} | {token.lower_ for token in predicate}
    if any(subject.lower_ == "i" for subject in subjects):
        if verb.lemma_ in _LIKING | _LOATHING:
            objects = [token for token in predicate if token.dep_ in _OBJECTS]
            # In "I need the ball, not the hats", the ball is not denied.
            first = min((token.i for token in objects if any(_items([token]))), default=0)
            denied = any(t.lower_ in _NEGATIONS and t.i < first for t in predicate)
            likes = (verb.lemma_ in _LIKING) != denied
            yield from (Preference(item, likes) for item in _items(objects))
    elif lemmas & (_WORTHY | _WORTHLESS) and not lemmas & {"you", "your"}:
        likes = bool(lemmas & _WORTHLESS) == bool(lemmas & _NEGATIONS)
        yield from (Preference(item, likes) for item in _items(subjects))


def _phrase(token: Token) -> Iterator[Token]:
    """A word and its dependents, short of any other clause."""
    if not (token.dep_ in (*_CLAUSAL, "relcl") and token.pos_ in ("VERB", "AUX")):
        yield token
        for child in token.children:
            yield from _phrase(child)


def _is_question(verb: Token) -> bool:
    conditional = any(child.lower_ == "if" for child in verb.lefts)
    return conditional or (verb.sent[-1].text == "?" and verb.dep_ == "ROOT")


def _items(heads: list[Token]) -> Iterator[str]:
    for head in heads:
        for token in (head, *head.conjuncts):
            word = PASTIMES.get(token.lower_, token.lower_.removesuffix("s"))
            if word in ITEMS:
                yield word
