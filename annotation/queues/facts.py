"""What a dialogue was meant to be about, for those who edit or rate it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from annotation.schemes.values import game_in
from collection.models import Dialogue

_MOST = 80


def facts_of(dialogue: Dialogue) -> list[tuple[str, str]]:
    """Headings with their texts: the scenario or its issues, and then the outcome."""
    game = game_in(dialogue)
    issues = game.vocabulary()["issues"] if game else []
    # The scenario of a game of issues is a whole domain, of which only the values are spoken of.
    if issues and dialogue.game in ("job", "issues"):
        facts = [(issue["name"], _words(issue["values"])) for issue in issues]
    else:
        facts = list(islice(_flat("", dialogue.scenario or {}), _MOST))
    if dialogue.status != Dialogue.Status.UNKNOWN:
        facts.append(("Outcome", dialogue.get_status_display()))
    return facts + list(islice(_flat("agreed", dialogue.outcome.get("terms") or {}), _MOST))


def _flat(path: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _flat(f"{path} · {name}" if path else name, part)
    elif value not in (None, "", []):
        heading = path.replace("_", " ")
        yield heading[:1].upper() + heading[1:], _words(value)


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_words(part)}" for name, part in value.items())
    return "; ".join(map(_words, value)) if isinstance(value, list) else str(value)
