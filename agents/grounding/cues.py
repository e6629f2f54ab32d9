"""The phrases that the checks listen for, read from cues.yaml."""

import re
from functools import cache
from importlib.resources import files

import yaml

from agents.understanding.words import words_of


@cache
def cue(name: str) -> re.Pattern[str]:
    """Matches whole words in a text that `plain` has made."""
    return re.compile(rf"(?<!\S)(?:{'|'.join(_cues()[name].splitlines())})(?!\S)")


@cache
def _cues() -> dict[str, str]:
    text = files("agents.grounding").joinpath("cues.yaml").read_text(encoding="utf-8")
    cues: dict[str, str] = yaml.load(text, yaml.BaseLoader)
    return cues


def plain(text: str) -> str:
    return " ".join(word.text for word in words_of(text))


def heard(name: str, words: str) -> str:
    """The first phrase of this cue in these plain words, or nothing."""
    return found[0] if (found := cue(name).search(words)) else ""
