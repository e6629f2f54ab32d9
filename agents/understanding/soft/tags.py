"""The rule labeller for the paper's seven tags."""

import re
from functools import cache
from pathlib import Path

import yaml

from agents.dialogue import Dialogue, Turn

TAGS = ("greet", "inquire", "inform", "propose", "agree", "disagree", "unk")
MOST_TAGS = 3
# With the space that a tokenised corpus has in "do n't" and "what 's".
_APOSTROPHE = re.compile(r" (?=n['’`]t\b)| ?['’`](?=[std]\b)")


def spoken(dialogue: Dialogue) -> list[Turn]:
    """The turns that get tags and soft labels. A button press has no words, and so gets none."""
    return [turn for turn in dialogue.turns if turn.text.strip()]


def rule_tags(dialogue: Dialogue) -> list[tuple[str, ...]]:
    """One to three tags for each spoken turn, from that turn and the one before it alone."""
    tagged, asker = [], None
    for turn in spoken(dialogue):
        cued = _cued(turn.text)
        tags = list(dict.fromkeys(cued))[:MOST_TAGS]
        tags = tags or ["unk" if asker in (None, turn.speaker) else "inform"]
        tagged.append(tuple(sorted(tags, key=TAGS.index)))
        asker = turn.speaker if cued[-1:] == ["inquire"] else None
    return tagged


def _cued(text: str) -> list[str]:
    """The tag of each cue, in the order of the text."""
    pattern, tags = _cues()
    plain = " ".join(_APOSTROPHE.sub("", text.lower()).split())
    return [tags[(found.lastindex or 0) - 1] for found in pattern.finditer(plain)]


@cache
def _cues() -> tuple[re.Pattern[str], list[str]]:
    listed = yaml.safe_load(Path(__file__).with_name("tags.yaml").read_text(encoding="utf-8"))
    cues = [(str(cue).lower().replace("'", ""), tag) for tag in listed for cue in listed[tag]]
    cues.sort(key=lambda pair: -len(pair[0]))
    return re.compile("|".join(f"({_pattern(cue)})" for cue, _ in cues)), [tag for _, tag in cues]


def _pattern(cue: str) -> str:
    if cue == "#":
        return r"\d+"
    if not cue[0].isalpha():
        return re.escape(cue)
    # "what's" has lost its apostrophe by now, and is still a question.
    return rf"\b{re.escape(cue)}{'s?' if cue in ('what', 'where', 'when') else ''}\b"
