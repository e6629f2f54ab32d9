"""The phrases of `cues.yaml`."""

import re

from agents.understanding.cuefile import cues_of


def cues() -> dict[str, re.Pattern[str]]:
    return cues_of("agents.understanding.travel")


def says(cue: str, text: str) -> bool:
    return cues()[cue].search(text) is not None
