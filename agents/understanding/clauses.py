"""A message cut into clauses, with the domain's words picked out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.understanding.context import Context
from agents.understanding.english import english, says
from agents.understanding.lexicon import Lexicon
from agents.understanding.mentions import Mention, mentions_in
from agents.understanding.words import Word, words_of

_STOPS = frozenset(".!?;\n")
# Cues look at a few words each, and longer clauses than this are not sentences.
_LONGEST = 40


@dataclass(frozen=True, slots=True)
class Clause:
    """`words` has VALUE or ISSUE in place of each mention, and `mentions` says where."""

    words: tuple[str, ...]
    mentions: tuple[tuple[int, Mention], ...]
    asks: bool

    @property
    def text(self) -> str:
        return _plain(self.words)

    def before(self, at: int) -> str:
        return _plain(self.words[:at])

    def after(self, at: int) -> str:
        """The words up to the next value or other issue, unless that only continues a list."""
        issue, last = dict(self.mentions)[at].issue, at
        for place, mention in self.mentions:
            if place > at:
                listed = {"and", "or"} & set(self.words[last + 1 : place]) and place - last <= 5
                if not listed and (mention.names_value or mention.issue != issue):
                    return _plain(self.words[at + 1 : place])
                last = place
        return _plain(self.words[at + 1 :])


def _plain(words: Sequence[str]) -> str:
    """The words, with negatives that refuse nothing put out of the cues' sight."""
    cues = english().cues
    return cues["rhetorical"].sub("ASIDE", cues["no_problem"].sub("NOPROBLEM", " ".join(words)))


def clauses_of(text: str, lexicon: Lexicon, context: Context) -> list[Clause]:
    clauses: list[Clause] = []
    for sentence, asks in _sentences(_excepting(words_of(text, lexicon.speller))):
        parts = list(_parts(sentence, mentions_in(sentence, lexicon, context)))
        for number, (words, mentions) in enumerate(parts, start=1):
            clauses.append(Clause(tuple(words), tuple(mentions), asks and number == len(parts)))
    return clauses


def _excepting(words: Sequence[Word]) -> list[Word]:
    """In "everything but the car is fine", the car is the one thing that is not."""
    return [
        Word("except") if word.text == "but" and last.text in ("everything", "anything") else word
        for last, word in zip([Word(""), *words], words, strict=False)
    ]


def _sentences(words: Sequence[Word]) -> Iterator[tuple[list[Word], bool]]:
    sentence: list[Word] = []
    for word in (*words, Word(".")):
        if word.text not in _STOPS:
            sentence.append(word)
        if sentence and (word.text in _STOPS or len(sentence) >= 3 * _LONGEST):
            yield sentence, word.text == "?"
            sentence = []


def _parts(
    sentence: Sequence[Word], mentions: Sequence[Mention]
) -> Iterator[tuple[list[str], list[tuple[int, Mention]]]]:
    starts = {mention.start: mention for mention in mentions}
    words: list[str] = []
    found: list[tuple[int, Mention]] = []
    at = 0
    while at < len(sentence):
        word, mention = sentence[at].text, starts.get(at)
        ahead = [word.text for word in sentence[at : at + 16]]
        continues_list = (
            words[-1:] == ["VALUE"] and "or" in ahead and {at + 1, at + 2} & set(starts)
        )
        breaks = _opens_clause(words, ahead, bool(found)) or (word == "," and not continues_list)
        if words and ((breaks and not mention) or len(words) >= _LONGEST):
            yield words, found
            words, found = [], []
        if mention:
            found.append((len(words), mention))
            words.append("VALUE" if mention.names_value else "ISSUE")
        elif word not in (",", ":", "-"):
            words.append(word)
        at = mention.end if mention else at + 1
    if words:
        yield words, found


def _opens_clause(words: Sequence[str], ahead: Sequence[str], has_mention: bool) -> bool:
    """People in a hurry leave out the stops: "i cant do 8 hours how about 9"."""
    text = " ".join(ahead[:4])
    if says("joint", text) or (ahead[0] == "and" and says("bare_answer", " ".join(words))):
        return True
    return has_mention and says("opener", text) and not says("subordinate", words[-1])
