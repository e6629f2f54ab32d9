"""A package's `cues.yaml`: under each name, one regular expression a line."""

import re
from functools import cache
from importlib.resources import files

import yaml


@cache
def cues_of(package: str) -> dict[str, re.Pattern[str]]:
    """Each matches whole words, in a text with one space between words."""
    text = files(package).joinpath("cues.yaml").read_text(encoding="utf-8")
    return {
        name: re.compile(rf"(?<!\S)(?:{'|'.join(lines.splitlines())})(?!\S)")
        for name, lines in yaml.load(text, yaml.BaseLoader).items()
    }
