"""Checks an annotator's answer against its scheme and the text that it is about."""

from collections.abc import Sequence
from typing import Any

from agents.dialogue import Act
from agents.errors import InputError
from agents.games import game_of
from agents.games.domain import unknown_name
from agents.games.game import Game
from collection.models import Dialogue, Scheme

MAX_PARTS = 200


def game_in(dialogue: Dialogue) -> Game | None:
    """None for plain talk, and for a game or scenario that this installation cannot build."""
    try:
        return game_of(dialogue.game, dialogue.scenario) if dialogue.game else None
    except InputError:
        return None


def checked_value(
    scheme: Scheme, value: Any, text: str, game: Game | None, shown: Sequence[Any] = ()
) -> Any:
    """The value in its stored form. An act among the `shown` values may stay as it is."""
    if scheme.type == Scheme.Type.ORDINAL:
        if type(value) not in (int, float) or value not in map(float, scheme.names):
            raise InputError(f"{scheme.title} takes one of {', '.join(scheme.names)}.")
        return int(value) if value == int(value) else value
    if not isinstance(value, list) or len(value) > MAX_PARTS:
        raise InputError(f"{scheme.title} takes a list of at most {MAX_PARTS} labels.")
    match scheme.type:
        case Scheme.Type.SPANS:
            spans = {tuple(span.values()): span for span in (_span(scheme, s, text) for s in value)}
            return [spans[place] for place in sorted(spans)]
        case Scheme.Type.ACTS:
            known = [act for acts in shown for act in acts]
            acts = [act if act in known else _act(scheme, act, game) for act in value]
            return [act for index, act in enumerate(acts) if act not in acts[:index]]
        case Scheme.Type.SINGLE if len(value) != 1:
            raise InputError(f"{scheme.title} takes exactly one label.")
    return sorted({_name(scheme, name) for name in value}, key=scheme.names.index)


def without_words(value: Any) -> Any:
    """Spans as offsets alone, for a copy that must hold nothing of a worker who withdraws."""
    if not isinstance(value, list):
        return value
    return [{k: v for k, v in p.items() if k != "text"} if _is_span(p) else p for p in value]


def with_words(value: Any, text: str) -> Any:
    if not isinstance(value, list):
        return value
    return [p | {"text": text[p["start"] : p["end"]]} if _is_span(p) else p for p in value]


def _is_span(part: Any) -> bool:
    return isinstance(part, dict) and "start" in part


def _name(scheme: Scheme, name: Any) -> str:
    if not isinstance(name, str) or name not in scheme.names:
        raise InputError(unknown_name("label", str(name)[:100], scheme.names))
    return name


def _span(scheme: Scheme, span: Any, text: str) -> dict[str, Any]:
    if not isinstance(span, dict) or {type(span.get("start")), type(span.get("end"))} != {int}:
        raise InputError("A span needs a whole number for its start and for its end.")
    start, end = span["start"], span["end"]
    if not 0 <= start < end <= len(text) or text[start:end] != span.get("text"):
        raise InputError(
            f"The span from {start} to {end} does not match the turn's text. "
            "Offsets count code points."
        )
    label = _name(scheme, span.get("label"))
    return {"start": start, "end": end, "text": text[start:end], "label": label}


def _act(scheme: Scheme, data: Any, game: Game | None) -> dict[str, Any]:
    if not isinstance(data, dict) or not isinstance(data.get("intent"), str):
        raise InputError("An act needs an intent.")
    act = Act.from_json(data)
    if not isinstance(act.issue, str | None) or not isinstance(act.value, str | int | float | None):
        raise InputError("An act's issue is a name, and its value a name or a number.")
    if game and act.intent in game.vocabulary()["intents"]:
        return game.check_act(act).to_json()
    if act.issue is not None and not game:
        raise InputError("This dialogue has no game, so its acts have no issues.")
    _name(scheme, act.intent)
    return act.to_json()
