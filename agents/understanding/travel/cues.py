"""The phrases of `cues.yaml`."""

import re
from functools import cache
from importlib.resources import files

import yaml


@cache
def cues() -> dict[str, re.Pattern[str]]:
    text = files("agents.understanding.travel").joinpath("cues.yaml").read_text(encoding="utf-8")
    return {
        name: re.compile(rf"(?<!\S)(?:{'|'.join(lines.splitlines())})(?!\S)")
        for name, lines in yaml.load(text, yaml.BaseLoader).items()
    }


def says(cue: str, text: str) -> bool:
    return cues()[cue].search(text) is not None
