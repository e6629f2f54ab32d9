"""A division dialogue as the numbers that the GRU negotiator reads."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from agents.dialogue import Turn
from agents.errors import InputError
from agents.games.division import ITEMS, TOTAL_POINTS, DivisionView

# WRITE opens one's own message and READ the partner's. SELECTION, in place of words, ends the talk.
SPECIAL = ("<pad>", "<unk>", "<write>", "<read>", "<eos>", "<selection>")
PAD, UNKNOWN, WRITE, READ, END, SELECTION = range(len(SPECIAL))
LARGEST = TOTAL_POINTS
LONGEST_MESSAGE = 100

Tokens = list[int]

_WORD = re.compile(r"\w+(?:'\w+)*|[^\w\s]")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))[:LONGEST_MESSAGE]


def goal_of(view: DivisionView) -> list[int]:
    """The count and the value of each item in turn."""
    goal = [part.get(item, 0) for item in ITEMS for part in (view.counts, view.values)]
    if max(goal) > LARGEST:
        raise InputError(f"The GRU negotiator takes counts and values up to {LARGEST}.")
    return goal


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = tuple(words)
        self._numbers = {word: number for number, word in enumerate(words)}

    @classmethod
    def of(cls, texts: Iterable[str], least: int) -> "Vocabulary":
        """The words that occur at least so often."""
        counts = Counter(word for text in texts for word in words_of(text))
        return cls([*SPECIAL, *sorted(word for word, n in counts.items() if n >= least)])

    def encode(self, speaker: str, turns: Iterable[Turn]) -> Tokens:
        """The messages as one side sees them. END comes first, so there is always a state."""
        tokens = [END]
        for turn in turns:
            if words := words_of(turn.text):
                tokens.append(WRITE if turn.speaker == speaker else READ)
                tokens += [*(self._numbers.get(word, UNKNOWN) for word in words), END]
        return tokens

    def decode(self, tokens: Iterable[int]) -> str:
        """The words, with the spaces and capitals that a person would type."""
        text = " ".join(self.words[token] for token in tokens if token >= len(SPECIAL))
        text = re.sub(r" (?=[.,!?;])", "", text)
        return re.sub(r"(?:^|(?<=[.!?] ))\w|\bi\b", lambda letter: letter[0].upper(), text)
