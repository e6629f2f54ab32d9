"""CaSiNo: two campsite neighbours share out food, water and firewood."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from agents.dialogue import WALK_AWAY, Dialogue, Outcome, Turn
from collection.formats.documents import checked, json_values
from collection.formats.files import File
from collection.formats.format import Format, has_keys, options
from collection.models import Scheme
from collection.store.schemes import SchemeSpec
from collection.store.staging import Credit

_BUTTONS = {
    "Submit-Deal": "propose",
    "Accept-Deal": "accept",
    "Reject-Deal": "reject",
    "Walk-Away": WALK_AWAY,
}
_STRATEGIES = options(
    *("small-talk", "showing-empathy", "promote-coordination", "no-need", "elicit-pref"),
    *("uv-part", "vouch-fair", "self-need", "other-need", "non-strategic"),
)


class _Split(BaseModel):
    issue2youget: dict[str, int] = Field(default_factory=dict)
    issue2theyget: dict[str, int] = Field(default_factory=dict)


class _Message(BaseModel):
    id: str
    text: str
    task_data: dict[str, Any] | None = None


class _Results(BaseModel, extra="allow"):
    points_scored: int | None = None


class _Participant(BaseModel, extra="allow"):
    value2issue: dict[str, str] = Field(default_factory=dict)
    value2reason: dict[str, str] = Field(default_factory=dict)
    outcomes: _Results = _Results()


class _Dialogue(BaseModel):
    dialogue_id: int | str | None = None
    chat_logs: list[_Message]
    participant_info: dict[str, _Participant] = Field(default_factory=dict)
    annotations: list[tuple[str, str]] | None = None


def read(file: File) -> Iterator[Dialogue]:
    for number, (line, value) in enumerate(json_values(file.text, file.name), 1):
        place = f"{file.name}, line {line}, dialogue {number}"
        data = checked(_Dialogue, value, place)
        people = data.participant_info
        speakers = sorted({*people, *(message.id for message in data.chat_logs)})
        turns = [_turn(message, speakers, place) for message in data.chat_logs]
        meta: dict[str, Any] = {
            "participants": {
                name: {**(person.outcomes.model_extra or {}), **(person.model_extra or {})}
                for name, person in people.items()
            }
        }
        if unmatched := _annotate(turns, data.annotations or []):
            meta["unmatched_annotations"] = unmatched
        scenario = {
            "priorities": {name: person.value2issue for name, person in people.items()},
            "reasons": {name: person.value2reason for name, person in people.items()},
        }
        key = f"{file.stem}-{number}" if data.dialogue_id is None else str(data.dialogue_id)
        yield Dialogue(key, tuple(turns), None, scenario, _outcome(turns, people), meta=meta)


def _turn(message: _Message, speakers: list[str], place: str) -> Turn:
    event = _BUTTONS.get(message.text)
    if event is None:
        return Turn(message.id, message.text)
    if event != "propose":
        return Turn(message.id, event=event)
    split = checked(_Split, message.task_data or {}, f"{place}, Submit-Deal")
    shares = {
        name: split.issue2youget if name == message.id else split.issue2theyget for name in speakers
    }
    return Turn(message.id, event=event, meta={"terms": shares})


def _annotate(turns: list[Turn], annotations: list[tuple[str, str]]) -> list[list[str]]:
    """Matches by text, since some messages lack an annotation. Returns those that match none."""
    texts, start, unmatched = [turn.text.split() for turn in turns], 0, []
    for text, listed in annotations:
        try:
            position = texts.index(text.split(), start)
        except ValueError:
            unmatched.append([text, listed])
            continue
        start = position + 1
        if names := list(dict.fromkeys(filter(None, map(str.strip, listed.split(","))))):
            turns[position] = replace(turns[position], labels={"strategy": names})
    return unmatched


def _outcome(turns: list[Turn], people: dict[str, _Participant]) -> Outcome:
    points = {name: person.outcomes.points_scored for name, person in people.items()}
    scores = {name: score for name, score in points.items() if score is not None} or None
    presses = [turn for turn in turns if turn.event]
    ending = presses[-1].event if presses else None
    if ending == "accept":
        terms = next((turn.meta["terms"] for turn in presses[::-1] if turn.meta), None)
        return Outcome("deal", terms, scores)
    if ending == WALK_AWAY:
        return Outcome("no_deal", None, scores, "walked away")
    return Outcome("unknown", None, scores)


FORMAT = Format(
    "casino",
    "CaSiNo",
    lambda file: has_keys(file, "chat_logs"),
    read,
    author="CaSiNo",
    credit=Credit(
        "Chawla, Ramirez, Clever, Lucas, May and Gratch, “CaSiNo: A Corpus of Campsite Negotiation "
        "Dialogues for Automatic Negotiation Systems” (NAACL 2021).",
        "CC BY 4.0",
        "CaSiNo's Submit-Deal, Accept-Deal, Reject-Deal and Walk-Away are button presses, not "
        "text. Only some of its dialogues have strategy labels.",
    ),
    schemes=(SchemeSpec("strategy", "Strategy", Scheme.Type.SET, options=_STRATEGIES),),
)
