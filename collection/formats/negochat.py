"""NegoChat: a person as the employer, and a rule-based agent as the candidate."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field

from agents.dialogue import INTENTS, OFFER, QUERY, Act, Dialogue, Turn
from agents.errors import InputError
from collection.formats.documents import checked, json_values, shown
from collection.formats.files import File
from collection.formats.format import Format, has_keys, options
from collection.models import Scheme, Source
from collection.store.schemes import SchemeSpec
from collection.store.staging import Credit

# The corpus names the sides, and the paper's appendix says who played them.
_SPEAKERS = {"human": "employer", "agent": "candidate"}
_AGENT = "NegoChat agent"


class _Turn(BaseModel):
    role: str = Field(min_length=1)
    input: Any = None
    data: Any = None
    output: Any = None
    solicited: str | None = Field(None, alias="desired intent")


class _Dialogue(BaseModel):
    id: str | int | None = None
    set: str | None = None
    turns: list[_Turn]


def read(file: File) -> Iterator[Dialogue]:
    """A file holds a dialogue, a bare list of its turns, or several of either."""
    found = list(json_values(file.text, file.name))
    if found and isinstance(found[0][1], dict) and "role" in found[0][1]:
        found = [(1, [turn for _, turn in found])]
    for number, (line, value) in enumerate(found, 1):
        place = f"{file.name}, dialogue at line {line}"
        data = checked(_Dialogue, {"turns": value} if isinstance(value, list) else value, place)
        turns = [_turn(turn, f"{place}, turn {n}") for n, turn in enumerate(data.turns, 1)]
        key = file.stem if len(found) == 1 else f"{file.stem}-{number}"
        meta = {"set": data.set} if data.set else {}
        yield Dialogue(key if data.id is None else str(data.id), tuple(turns), "job", meta=meta)


def _turn(turn: _Turn, place: str) -> Turn:
    role = turn.role.strip().lower()
    speaker = _SPEAKERS.get(role, role)
    texts = [
        part.get("text") if isinstance(part, dict) else part for part in (turn.input, turn.data)
    ]
    text = next(filter(None, texts), "")
    if not isinstance(text, str):
        raise InputError(f"{place}: “input” should be text. It is {shown(text)}.")
    acts = None if turn.output is None else tuple(_acts(turn.output, place))
    meta: dict[str, Any] = {"solicited": turn.solicited} if turn.solicited else {}
    if speaker == "candidate":
        meta |= {"source": Source.RULE.value, "author": _AGENT}
        meta |= {"label_sources": {"acts": Source.RULE.value}, "label_authors": {"acts": _AGENT}}
    return Turn(speaker, text, acts, meta=meta)


def _acts(output: Any, place: str) -> Iterator[Act]:
    for group in output if isinstance(output, list) else [output]:
        if not isinstance(group, dict):
            raise InputError(f"{place}: an act should be an object. It is {shown(group)}.")
        for intent, arguments in group.items():
            for argument in arguments if isinstance(arguments, list) else [arguments]:
                yield from _with_argument(intent, argument, place)


def _with_argument(intent: str, argument: Any, place: str) -> Iterator[Act]:
    # A query names what it asks for before the issue: "Offer", or {"Offer": issue}.
    if intent == QUERY and isinstance(argument, dict) and OFFER in argument:
        argument = argument[OFFER]
    if argument is True or argument in (None, {}) or (intent, argument) == (QUERY, OFFER):
        yield Act(intent)
    elif isinstance(argument, str):
        yield Act(intent, argument)
    elif isinstance(argument, dict) and all(
        isinstance(value, str | int | float) for value in argument.values()
    ):
        for issue, value in argument.items():
            yield Act(intent, issue, None if value is True else value)
    else:
        raise InputError(
            f"{place}: the argument of {intent} should be true, an issue, or an issue with its "
            f"value. It is {shown(argument)}."
        )


def _fits(file: File) -> bool:
    return has_keys(file, "role", "(?:input|data|output)") and not has_keys(file, "speaker")


FORMAT = Format(
    "negochat",
    "NegoChat",
    _fits,
    read,
    author="NegoChat",
    credit=Credit(
        "Konovalov, Artstein, Melamud and Dagan, “The Negochat Corpus of Human-agent Negotiation "
        "Dialogues” (LREC 2016).",
        "Apache-2.0",
        "NegoChat's candidate is a rule-based agent, so its turns and acts have the source “rule”.",
    ),
    schemes=(SchemeSpec(Scheme.ACTS, "Acts", Scheme.Type.ACTS, options=options(*INTENTS)),),
)
