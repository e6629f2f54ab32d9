"""CraigslistBargain: a buyer and a seller haggle over one listing."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints

from agents.dialogue import Act, Dialogue, Outcome, Turn
from agents.errors import InputError
from collection.formats.documents import checked, json_values
from collection.formats.files import File
from collection.formats.format import Format, has_keys
from collection.models import Source
from collection.store.staging import Credit

_REASONS = {"reject": "rejected", "quit": "quit"}


class _Reading(BaseModel):
    intent: str | None = None
    price: float | None = None


class _Event(BaseModel):
    action: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1)]
    agent: int
    data: Any = None
    metadata: _Reading | None = None


class _Personal(BaseModel):
    Role: str
    Target: Any = None
    Bottomline: Any = None


class _Side(BaseModel):
    personal: _Personal
    item: dict[str, Any] = Field(default_factory=dict)


class _Scenario(BaseModel):
    uuid: str | None = None
    category: str | None = None
    kbs: list[_Side]


class _Outcome(BaseModel):
    reward: float | None = None
    offer: dict[str, Any] | None = None


class _Dialogue(BaseModel):
    uuid: str
    scenario: _Scenario
    agents: dict[int, str] | None = None
    events: list[_Event]
    outcome: _Outcome | None = None


def read(file: File) -> Iterator[Dialogue]:
    for number, (line, value) in enumerate(json_values(file.text, file.name), 1):
        place = f"{file.name}, line {line}, dialogue {number}"
        data = checked(_Dialogue, value, place)
        turns = tuple(_turn(event, data, place) for event in data.events)
        yield Dialogue(data.uuid, turns, None, _scenario(data.scenario), _outcome(data))


def _turn(event: _Event, dialogue: _Dialogue, place: str) -> Turn:
    sides = dialogue.scenario.kbs
    if event.agent not in range(len(sides)):
        raise InputError(f"{place}: an event is by agent {event.agent}, who has no role in “kbs”.")
    speaker = sides[event.agent].personal.Role
    meta: dict[str, Any] = {}
    player = (dialogue.agents or {}).get(event.agent, "human")
    if player != "human":
        meta = {
            "source": (Source.RULE if "rule" in player else Source.MODEL).value,
            "author": player,
        }
    if event.action != "message" or isinstance(event.data, dict | list):
        if terms := _terms(event.data):
            meta["terms"] = terms
        elif event.data and not isinstance(event.data, dict):
            meta["data"] = event.data
        return Turn(speaker, event=event.action, meta=meta)
    acts = None
    if event.metadata and event.metadata.intent:
        price = event.metadata.price
        acts = (Act(event.metadata.intent, None if price is None else "price", price),)
        # The corpus's authors read these intents with a rule-based parser.
        meta["label_sources"] = {"acts": Source.RULE.value}
        meta["label_authors"] = {"acts": "CraigslistBargain parser"}
    return Turn(speaker, "" if event.data is None else str(event.data), acts, meta=meta)


def _terms(offer: Any) -> dict[str, Any]:
    parts = offer if isinstance(offer, dict) else {}
    return {name: value for name, value in parts.items() if value not in (None, "")}


def _scenario(scenario: _Scenario) -> dict[str, Any]:
    sides = {
        side.personal.Role: {
            "target": side.personal.Target,
            "bottom_line": side.personal.Bottomline,
            "listing": side.item,
        }
        for side in scenario.kbs
    }
    return {"id": scenario.uuid, "category": scenario.category, "sides": sides}


def _outcome(dialogue: _Dialogue) -> Outcome:
    if dialogue.outcome is None or dialogue.outcome.reward is None:
        return Outcome()
    if dialogue.outcome.reward == 1:
        return Outcome("deal", _terms(dialogue.outcome.offer) or None)
    reasons = (_REASONS[e.action] for e in reversed(dialogue.events) if e.action in _REASONS)
    return Outcome("no_deal", reason=next(reasons, "no offer accepted"))


FORMAT = Format(
    "craigslist",
    "CraigslistBargain",
    lambda file: has_keys(file, "kbs", "events"),
    read,
    author="CraigslistBargain",
    credit=Credit(
        "He, Chen, Balakrishnan and Liang, “Decoupling Strategy and Generation in Negotiation "
        "Dialogues” (EMNLP 2018).",
        "Not stated by its authors",
        "In CraigslistBargain a reward of 1 is a deal and 0 is no deal, whatever the last event.",
    ),
)
