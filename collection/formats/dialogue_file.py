"""The dialogue file, format 1: JSON Lines, one dialogue a line. See docs/dialogue-file.md."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from agents.dialogue import Act, Dialogue, Outcome, Status, Turn
from agents.errors import InputError
from collection.formats import limits
from collection.formats.documents import checked, json_values, shown
from collection.formats.files import File
from collection.formats.format import Format, has_keys
from collection.store.labels import MARK

VERSION = 1
# Kept in a record's meta, and written beside the turn's text.
_BESIDE_TEXT = ("table", "prices")
# Valid inside a JSON string, but many programs split lines on them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}

_encode = json.JSONEncoder(ensure_ascii=False, default=dict).encode


def dialogue_json(dialogue: Dialogue) -> dict[str, Any]:
    data: dict[str, Any] = {"format": VERSION, "id": dialogue.id}
    if dialogue.game:
        data["game"] = dialogue.game
    if dialogue.scenario is not None:
        data["scenario"] = dialogue.scenario
    data["turns"] = [_turn_json(turn) for turn in dialogue.turns]
    data["outcome"] = dialogue.outcome.to_json()
    return _with_labels(data, dialogue.labels, dialogue.meta)


def dialogue_line(dialogue: Dialogue) -> str:
    """One line of the file, with its line end."""
    return json_text(dialogue_json(dialogue)) + "\n"


def json_text(value: Any) -> str:
    """On one line, also for a program that splits lines on Unicode's other breaks."""
    text = _encode(value)
    return text if text.isascii() else text.translate(_LINE_BREAKS)


def dialogue_lines(dialogues: Iterable[Dialogue]) -> Iterator[str]:
    return map(dialogue_line, dialogues)


def read_dialogues(file: File) -> Iterator[Dialogue]:
    """The file's dialogues. Get a File from `collection.formats.files.read_file(path)`."""
    for line, value in json_values(file.text, file.name, mend=False):
        yield dialogue_from_json(value, f"{file.name}, line {line}")


def dialogue_from_json(value: Any, place: str) -> Dialogue:
    """Keys that the format does not know are kept in `meta`."""
    if isinstance(value, dict) and value.get("format", VERSION) not in (VERSION, str(VERSION)):
        raise InputError(
            f"{place}: “format” is {shown(value['format'])}, "
            f"and this version of negolab reads format {VERSION}."
        )
    data = checked(_Dialogue, value, place)
    turns = [_turn(turn, f"{place}, meta of turns[{n}]") for n, turn in enumerate(data.turns)]
    end = data.outcome or _Outcome()
    outcome = Outcome(end.status, end.terms, end.scores, end.reason or "")
    meta = _meta(data, _DialogueMeta, f"{place}, meta")
    if end.model_extra:
        meta["outcome"] = end.model_extra
    game = (data.game or "").strip().lower() or None
    return Dialogue(data.id, tuple(turns), game, data.scenario, outcome, data.labels or {}, meta)


def turn_from_json(value: Any, place: str) -> Turn:
    return _turn(checked(_Turn, value, place), place)


def _turn(turn: "_Turn", place: str) -> Turn:
    acts = None if turn.acts is None else tuple(Act(a.intent, a.issue, a.value) for a in turn.acts)
    meta = _meta(turn, _Meta, place)
    return Turn(turn.speaker, turn.text, acts, turn.event or None, turn.labels or {}, meta)


def _turn_json(turn: Turn) -> dict[str, Any]:
    data: dict[str, Any] = {"speaker": turn.speaker, "text": turn.text}
    if turn.event:
        data["event"] = turn.event
    if turn.acts is not None:
        data["acts"] = [act.to_json() for act in turn.acts]
    meta = dict(turn.meta)
    for key in _BESIDE_TEXT:
        if key in meta:
            data[key] = meta.pop(key)
    return _with_labels(data, turn.labels, meta)


def _with_labels(
    data: dict[str, Any], labels: Mapping[str, Any], meta: Mapping[str, Any]
) -> dict[str, Any]:
    if labels:
        data["labels"] = dict(sorted(labels.items()))
    if meta:
        data["meta"] = dict(sorted(meta.items()))
    return data


def _meta(data: "_Turn | _Dialogue", shape: type[BaseModel], place: str) -> dict[str, Any]:
    meta = {**(data.model_extra or {}), **(data.meta or {})}
    if meta:
        checked(shape, meta, place)
    return meta


def _is_number(value: Any) -> bool:
    return type(value) is float or (type(value) is int and abs(value) < 2**63)


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 200 and MARK not in value


def _is_span(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and "intent" not in value
        and _is_name(value.get("label"))
        and all(type(value.get(key)) is int for key in ("start", "end"))
        and 0 <= value["start"] <= value["end"]
    )


def _is_act(value: Any) -> bool:
    return isinstance(value, dict) and _is_name(value.get("intent"))


def _label(value: Any) -> Any:
    if _is_name(value):
        return [value]
    if (
        _is_number(value)
        or (
            isinstance(value, dict) and all(_is_name(k) and _is_number(v) for k, v in value.items())
        )
        or (
            isinstance(value, list)
            and any(all(map(test, value)) for test in (_is_name, _is_span, _is_act))
        )
    ):
        return value
    raise ValueError("should be a list of names or of spans, a number, or a number for each name")


def _not_acts(labels: dict[str, Any]) -> dict[str, Any]:
    if "acts" in labels:
        raise ValueError("cannot hold “acts”, which go beside a turn's “text”")
    return labels


def _score(value: Any) -> Any:
    if not _is_number(value):
        raise ValueError("should be a number")
    return value


def _act_value(value: Any) -> Any:
    if not (value is None or isinstance(value, str) or _is_number(value)):
        raise ValueError("should be text or a number")
    return value


def _name(value: str) -> str:
    if not _is_name(value):
        raise ValueError("should be a name of 1 to 200 characters")
    return value


_Name = Annotated[str, AfterValidator(_name)]
_Id = Annotated[_Name, BeforeValidator(lambda value: str(value) if type(value) is int else value)]
_Author = Annotated[str, Field(max_length=200)]
_Key = Annotated[str, Field(min_length=1, max_length=100)]
_Labels = Annotated[dict[_Key, Annotated[Any, AfterValidator(_label)]], AfterValidator(_not_acts)]
_Source = Literal["human", "rule", "model", "import", "simulation"]


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="allow")


class _Act(BaseModel):
    model_config = ConfigDict(strict=True)

    intent: _Name
    issue: str | None = None
    value: Annotated[Any, AfterValidator(_act_value)] = None


class _Turn(_Shape):
    speaker: _Id
    text: str = Field(max_length=limits.TEXT_CHARACTERS)
    event: str | None = Field(None, max_length=100)
    acts: list[_Act] | None = None
    labels: _Labels | None = None
    meta: dict[str, Any] | None = None


class _Outcome(_Shape):
    status: Status = "unknown"
    terms: dict[str, Any] | None = None
    scores: dict[str, Annotated[Any, AfterValidator(_score)]] | None = None
    reason: str | None = None


class _Dialogue(_Shape):
    format: Literal[1, "1"]
    id: _Id
    game: str | None = Field(None, max_length=40)
    scenario: dict[str, Any] | None = None
    turns: list[_Turn] = Field(max_length=limits.TURNS)
    outcome: _Outcome | None = None
    labels: _Labels | None = None
    meta: dict[str, Any] | None = None


class _Meta(_Shape):
    source: _Source = "import"
    author: _Author = ""
    label_sources: dict[str, _Source] = Field(default_factory=dict)
    label_authors: dict[str, _Author] = Field(default_factory=dict)
    stale_labels: list[str] = Field(default_factory=list)


class _DialogueMeta(_Meta):
    condition: str = Field("", max_length=100)
    workers: dict[str, _Name] = Field(default_factory=dict)
    seed: int | None = Field(None, ge=-(2**63), lt=2**63)
    excluded: str = ""


def _fits(file: File) -> bool:
    # A long scenario can push the turns far from the start of the first line.
    return has_keys(file, "format", "(?:turns|scenario)") or has_keys(file, "turns", "speaker")


FORMAT = Format("jsonl", "negolab's dialogue file", _fits, read_dialogues)
