"""The texts that are embedded: one for each label, and one for each turn."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from agents import datafile
from agents.dialogue import Turn
from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.understanding.soft.tags import TAGS

LABEL_TEXTS = ("word", "simple", "detailed")
# The paper has the last three. A model that was not trained on instructions only gets distracted.
INSTRUCTIONS = ("none", "genre", "word", "detailed")
MAX_FILE = 200_000
# A turn is cut to this many characters.
MAX_TURN = 2000

_SLOT = re.compile(r"\{(\w+)\}")


def _template(*slots: str, needed: Sequence[str] = ()) -> AfterValidator:
    def check(template: str) -> str:
        used = _SLOT.findall(template)
        for slot in used:
            if slot not in slots:
                raise ValueError(unknown_name("placeholder", slot, slots))
        for slot in needed:
            if used.count(slot) != 1:
                raise ValueError(f"This must hold {{{slot}}} once.")
        return template

    return AfterValidator(check)


_Words = Annotated[str, Field(min_length=1, max_length=5000)]
_LabelText = Annotated[_Words, _template("name", "Name", "genre", "definition")]
_Instruction = Annotated[_Words, _template("genre", "names", "definitions")]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class _LabelTexts(_Part):
    word: _LabelText
    simple: _LabelText
    detailed: _LabelText


class _Instructions(_Part):
    genre: _Instruction
    word: _Instruction
    detailed: _Instruction


class _OwnLabel(_Part):
    name: str = ""
    definition: str = ""
    word: _LabelText | None = None
    simple: _LabelText | None = None
    detailed: _LabelText | None = None


class _OwnScheme(_Part):
    genre: str = ""
    labels: dict[str, _OwnLabel] = {}


class Wording(_Part):
    """The contents of prompts.yaml, or of a researcher's version of it."""

    labels: _LabelTexts
    instructions: _Instructions
    definition: _LabelText
    pair: Annotated[_Words, _template("previous", "text", needed=["previous", "text"])]
    instructed: Annotated[_Words, _template("instruction", "text", needed=["instruction", "text"])]
    schemes: dict[str, _OwnScheme] = {}


def own_wording() -> str:
    return Path(__file__).with_name("prompts.yaml").read_text(encoding="utf-8")


def read_wording(text: str, source: str) -> Wording:
    if len(text) > MAX_FILE:
        raise InputError(f"{source} is longer than {MAX_FILE:,} characters.")
    data, lines = datafile.plain_data(text, source, "a file of prompts")
    try:
        return Wording.model_validate(data)
    except ValidationError as error:
        parts = (Wording, _LabelTexts, _Instructions, _OwnScheme, _OwnLabel)
        fields = {name for part in parts for name in part.model_fields}
        raise datafile.refusal(datafile.mistakes_in(error, sorted(fields)), source, lines) from None


@dataclass(frozen=True)
class LabelSet:
    """A scheme, as far as a prompt needs it."""

    key: str
    title: str
    names: tuple[str, ...]
    definitions: Mapping[str, str] = field(default_factory=dict)


TAG_SET = LabelSet("tag", "dialogue act", TAGS)


@dataclass(frozen=True)
class Variant:
    labels: str
    instruction: str
    preceding: bool

    def __post_init__(self) -> None:
        if self.labels not in LABEL_TEXTS:
            raise InputError(unknown_name("label text", self.labels, LABEL_TEXTS))
        if self.instruction not in INSTRUCTIONS:
            raise InputError(unknown_name("instruction", self.instruction, INSTRUCTIONS))

    def __str__(self) -> str:
        return f"{self.labels}/{self.instruction}/{'preceding' if self.preceding else 'alone'}"


VARIANTS = tuple(
    Variant(labels, instruction, preceding)
    for instruction in INSTRUCTIONS
    for preceding in (False, True)
    for labels in LABEL_TEXTS
)


def default_variant(model: str) -> Variant:
    """The paper's choice for a model that follows instructions, and else the turn by itself."""
    if re.search("qwen|instruct", model, re.IGNORECASE):
        return Variant("word", "detailed", preceding=True)
    return Variant("detailed", "none", preceding=False)


@dataclass(frozen=True)
class Prompt:
    """All that decides a soft label, but for the model. An empty template is not used."""

    names: tuple[str, ...]
    texts: tuple[str, ...]
    instruction: str
    instructed: str
    pair: str

    def inputs(self, turns: Sequence[Turn]) -> list[str]:
        """What is embedded for each of a dialogue's spoken turns."""
        texts = inputs = [turn.text.strip()[:MAX_TURN] for turn in turns]
        if self.pair:
            pairs = pairwise(texts)
            inputs = texts[:1] + [_filled(self.pair, previous=a, text=b) for a, b in pairs]
        if self.instructed:
            return [_filled(self.instructed, instruction=self.instruction, text=t) for t in inputs]
        return inputs

    @property
    def sha256(self) -> str:
        return hashlib.sha256(json.dumps(self.to_json()).encode()).hexdigest()

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"names": list(self.names), "texts": list(self.texts)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "names": tuple(data["names"]), "texts": tuple(data["texts"])})


def prompt_for(labels: LabelSet, variant: Variant, wording: Wording | None = None) -> Prompt:
    wording = wording or read_wording(own_wording(), "prompts.yaml")
    own = wording.schemes.get(labels.key, _OwnScheme())
    genre = own.genre or labels.title.lower()
    texts, titles, lines = [], [], []
    for key in labels.names:
        label = own.labels.get(key, _OwnLabel())
        name = label.name or key.replace("_", " ")
        slots = {"name": name, "Name": name[0].upper() + name[1:], "genre": genre}
        slots["definition"] = label.definition or labels.definitions.get(key, "")
        template = getattr(label, variant.labels) or getattr(wording.labels, variant.labels)
        texts.append(_filled(template, **slots).strip() or name)
        titles.append(slots["Name"])
        lines.append(_filled(wording.definition, **slots).rstrip(": "))
    instruction = ""
    if variant.instruction != "none":
        template = getattr(wording.instructions, variant.instruction)
        listed = {"names": ", ".join(titles), "definitions": "\n".join(lines)}
        instruction = _filled(template, genre=genre, **listed)
    instructed = wording.instructed if instruction else ""
    pair = wording.pair if variant.preceding else ""
    return Prompt(labels.names, tuple(texts), instruction, instructed, pair)


def _filled(template: str, **slots: str) -> str:
    """One pass, so braces in a person's words stay as they are."""
    return _SLOT.sub(lambda found: slots[found[1]], template)
