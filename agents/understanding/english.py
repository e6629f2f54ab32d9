"""What the rules know of English, read from english.yaml."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import yaml


@dataclass(frozen=True, slots=True)
class English:
    rewrites: Mapping[str, str]
    spelt: frozenset[str]
    known: frozenset[str]
    other_units: frozenset[str]
    everyday: frozenset[str]
    cues: Mapping[str, re.Pattern[str]]


@cache
def english() -> English:
    text = files("agents.understanding").joinpath("english.yaml").read_text(encoding="utf-8")
    data = yaml.load(text, yaml.BaseLoader)  # Every scalar stays a string, "no" included.
    patterns = {name: "|".join(lines.splitlines()) for name, lines in data["cues"].items()}
    for name, part in data["parts"].items():
        patterns = {cue: text.replace(f"<{name}>", f"({part})") for cue, text in patterns.items()}
    cue_words = re.findall(r"[a-z]{3,}", " ".join(patterns.values()))
    return English(
        rewrites={old: new for new, olds in data["rewrites"].items() for old in olds.split()},
        spelt=frozenset(data["spelt"].split()),
        known=frozenset((*f"{data['known']} {data['other_units']}".split(), *cue_words)).union(
            *(olds.split() for olds in data["rewrites"].values())
        ),
        other_units=frozenset(data["other_units"].split()),
        everyday=frozenset(data["everyday"].split()),
        cues={name: _compiled(text) for name, text in patterns.items()},
    )


def _compiled(pattern: str) -> re.Pattern[str]:
    uncaptured = re.sub(r"\((?!\?)", "(?:", pattern)
    return re.compile(rf"(?<!\S)(?:{uncaptured})(?!\S)")


@lru_cache(maxsize=4096)
def says(cue: str, text: str) -> bool:
    """Whether these words, joined by single spaces, hold a phrase of the named cue."""
    return english().cues[cue].search(text) is not None
