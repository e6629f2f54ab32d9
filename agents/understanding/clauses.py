"""A message cut into clauses, with the domain's words picked out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.understanding.context import Context
from agents.understanding.english import english
from agents.understanding.lexicon import Lexicon
from agents.understanding.mentions import Mention, mentions_in
from agents.understanding.words import Word, words_of

_STOPS = frozenset(".!?;\n")
_MARKS = _STOPS | {","}
_JOINTS = frozenset(
    {"but", "however", "if", "unless", "although", "though", "because", "provided", "except"}
)
_SUBJECTS = frozenset({"i", "we", "you", "it", "that", "how", "what", "let", "no", "not"})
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
        """The words up to the next value, unless that only continues a list."""
        rest = self.words[at + 1 :]
        if "VALUE" in rest and rest[: rest.index("VALUE")] not in (("and",), ("or",)):
            rest = rest[: rest.index("VALUE")]
        return _plain(rest)


def _plain(words: Sequence[str]) -> str:
    """The words, with negatives that refuse nothing put out of the cues' sight."""
    cues = english().cues
    return cues["rhetorical"].sub("ASIDE", cues["no_problem"].sub("NOPROBLEM", " ".join(words)))


def clauses_of(text: str, lexicon: Lexicon, context: Context) -> list[Clause]:
    clauses: list[Clause] = []
    for sentence, asks in _sentences(words_of(text, lexicon.speller)):
        parts = list(_parts(sentence, mentions_in(sentence, lexicon, context)))
        for number, (words, mentions) in enumerate(parts, start=1):
            clauses.append(Clause(tuple(words), tuple(mentions), asks and number == len(parts)))
    return clauses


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
        following = sentence[at + 1].text if at + 1 < len(sentence) else ""
        joins = word in _JOINTS or (word in ("and", "so", "or") and following in _SUBJECTS)
        joins |= word == "and" and words in (["yes"], ["ok"], ["sure"], ["fine"], ["no"])
        if words and ((not mention and (joins or word in _MARKS)) or len(words) >= _LONGEST):
            yield words, found
            words, found = [], []
        if mention:
            found.append((len(words), mention))
            words.append("VALUE" if mention.names_value else "ISSUE")
        elif word not in (*_MARKS, ":", "-"):
            words.append(word)
        at = mention.end if mention else at + 1
    if words:
        yield words, found
