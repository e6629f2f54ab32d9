"""The phrases that the checks listen for, read from cues.yaml."""

import re

from agents.understanding.cuefile import cues_of
from agents.understanding.words import words_of


def cue(name: str) -> re.Pattern[str]:
    """Matches whole words in a text that `plain` has made."""
    return cues_of("agents.grounding")[name]


def plain(text: str) -> str:
    return " ".join(word.text for word in words_of(text))


def heard(name: str, words: str) -> str:
    """The first phrase of this cue in these plain words, or nothing."""
    return found[0] if (found := cue(name).search(words)) else ""
