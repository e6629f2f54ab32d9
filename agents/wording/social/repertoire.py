"""The file of strategies: templates, their preconditions, and emoticons."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from importlib.resources import files
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from agents.datafile import mistakes_in, plain_data, refusal
from agents.errors import InputError
from agents.games.domain import Record, unknown_name
from agents.wording.social import vocabulary as names

MAX_CHARACTERS = 200_000
SLOT = re.compile(r"\{(\w+)\}")


def _one_of(kind: str, known: Iterable[str], prefix: str = "") -> Callable[[str], str]:
    valid = tuple(known)

    def check(name: str) -> str:
        name = " ".join(name.lower().split())
        if name.removeprefix(prefix) not in valid:
            raise ValueError(unknown_name(kind, name.removeprefix(prefix), valid))
        return name

    return check


def _check_slots(text: str) -> str:
    for slot in SLOT.findall(text):
        if slot not in names.SLOTS:
            raise ValueError(unknown_name("slot", slot, names.SLOTS))
    if {"{", "}"} & set(SLOT.sub("", text)):
        raise ValueError("A slot is one word in braces, such as {plain}.")
    return text


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _quoted(value: Any) -> Any:
    if not isinstance(value, str):
        raise ValueError("Put the line in double quotes: it has a colon, or starts with a slot.")
    return value


_Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=400),
    BeforeValidator(_quoted),
]
_Texts = Annotated[tuple[_Text, ...], Field(min_length=1), BeforeValidator(_as_list)]
_Line = Annotated[_Text, AfterValidator(_check_slots)]
_Move = Annotated[str, AfterValidator(_one_of("move", names.MOVES))]
_FACTS = [fact for facts in names.PRECONDITIONS.values() for fact in facts]
_Precondition = Annotated[str, AfterValidator(_one_of("precondition", _FACTS, names.NOT))]
_Emoticon = Annotated[str, AfterValidator(_one_of("emoticon", names.EMOTICONS))]
_LeadIn = Annotated[str, AfterValidator(_one_of("lead-in", names.LEAD_INS))]


class Templates(Record):
    """Lines of one strategy and sub-category that share their preconditions.

    `human` marks lines that only a person could say truthfully.
    """

    strategy: Annotated[str, AfterValidator(_one_of("strategy", names.STRATEGIES))]
    kind: Annotated[str, StringConstraints(max_length=40)] = ""
    moves: Annotated[tuple[_Move, ...], BeforeValidator(_as_list), Field(alias="for")] = ()
    when: Annotated[tuple[_Precondition, ...], BeforeValidator(_as_list)] = ()
    weight: Annotated[float, Field(ge=0.01, le=100)] = 1
    human: bool = False
    say: Annotated[tuple[_Line, ...], Field(min_length=1), BeforeValidator(_as_list)]

    @model_validator(mode="after")
    def _says_the_move(self) -> Self:
        for line in self.say:
            slots = set(SLOT.findall(line))
            if not self.moves and "plain" not in slots:
                raise ValueError(f"“{line}” needs {{plain}}, or a “for” that names its moves.")
            if {"proposal", "counter"} & {*self.moves} and not slots & {*names.MOVE_SLOTS}:
                raise ValueError(f"“{line}” leaves out the proposal. Add {{split}} or {{plain}}.")
        return self


class Repertoire(Record):
    emoticons: dict[_Emoticon, _Texts] = {}
    lead_ins: dict[_LeadIn, _Texts] = {}
    templates: Annotated[tuple[Templates, ...], Field(min_length=1)]


def built_in_text() -> str:
    return files(__package__).joinpath("strategies.yaml").read_text(encoding="utf-8")


@lru_cache(maxsize=16)
def repertoire_of(text: str = "", source: str = "The strategies") -> Repertoire:
    """A researcher's file, or else ours. Emoticons and lead-ins that it leaves out are ours."""
    if not text.strip():
        return _read(built_in_text(), source)
    own, ours = _read(text, source), repertoire_of()
    filled = {"emoticons": ours.emoticons | own.emoticons, "lead_ins": ours.lead_ins | own.lead_ins}
    return own.model_copy(update=filled)


def _read(text: str, source: str) -> Repertoire:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{source}: use at most {MAX_CHARACTERS:,} characters.")
    data, lines = plain_data(text, source, "a file of strategies")
    try:
        return Repertoire.model_validate(data)
    except ValidationError as error:
        settings = [*Repertoire.model_fields, *({*Templates.model_fields, "for"} - {"moves"})]
        raise refusal(mistakes_in(error, settings), source, lines) from None
