"""The shot bank: for each step of a flow, a task, the sentences of its summary, and shots."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import AfterValidator, Field, StringConstraints, ValidationError, model_validator

from agents.datafile import Place, mistakes_in, plain_data, refusal
from agents.errors import InputError
from agents.games.domain import Record, unknown_name

SLOTS = ("package", "price", "add", "remove", "about", "likes", "dislikes", "fact")
SLOT = re.compile(r"\{(\w*)\}")
MAX_SHOTS, MAX_CHARACTERS = 500, 1000
PAPER_MARK = r"\[task description\]"


def slots_in(template: str) -> frozenset[str]:
    return frozenset(SLOT.findall(template))


def filled(template: str, slots: Mapping[str, str]) -> str:
    return SLOT.sub(lambda slot: slots[slot[1]], template)


def _with_known_slots(template: str) -> str:
    if unknown := slots_in(template) - set(SLOTS):
        raise ValueError(unknown_name("slot", min(unknown), SLOTS))
    return template


Line = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CHARACTERS),
    AfterValidator(lambda text: " ".join(text.split())),
]
Template = Annotated[Line, AfterValidator(_with_known_slots)]


class WholeShot(Record):
    """A shot that is shown as it stands, such as one from the paper."""

    task: Line
    summary: Line
    utterance: Line


class StepPrompt(Record):
    """Where there are `whole` shots, prompts show those in place of `shots`."""

    title: Line
    speaker: Literal["traveler", "agent"]
    task: Line
    summary: Annotated[tuple[Template, ...], Field(max_length=20)]
    shots: Annotated[tuple[Template, ...], Field(max_length=MAX_SHOTS)] = ()
    whole: Annotated[tuple[WholeShot, ...], Field(max_length=MAX_SHOTS)] = ()

    @model_validator(mode="after")
    def _with_a_shot(self) -> Self:
        if not self.shots and not self.whole:
            raise ValueError("A step needs at least one shot.")
        return self


ShotBank = Mapping[str, StepPrompt]


@cache
def built_in_bank() -> ShotBank:
    text = files("agents.llm").joinpath("shots.yaml").read_text(encoding="utf-8")
    steps = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return {step: StepPrompt.model_validate(prompt) for step, prompt in steps.items()}


def changed_steps(
    changes: Any, source: str = "", lines: Mapping[Place, int] | None = None
) -> dict[str, StepPrompt]:
    """These steps, with the built-in value for whatever they leave out."""
    if not isinstance(changes, Mapping):
        raise InputError(f"{source} must list steps, such as “bid:”, each with its shots.")
    built_in, steps = built_in_bank(), {}
    mistakes: list[tuple[Place, str]] = []
    for step, change in changes.items():
        if step not in built_in:
            mistakes.append(((step,), unknown_name("step", step, built_in)))
            continue
        own = {"shots": change} if isinstance(change, list | str) else change
        try:
            steps[step] = StepPrompt.model_validate(built_in[step].model_dump() | own)
        except ValidationError as error:
            found = mistakes_in(error, StepPrompt.model_fields)
            mistakes += [((step, *place), message) for place, message in found]
            continue
        if steps[step].speaker != (speaker := built_in[step].speaker):
            mistakes.append(((step, "speaker"), f"This step is always the {speaker}'s."))
    if mistakes:
        raise refusal(mistakes, source, lines or {})
    return steps


def read_bank(text: str, source: str) -> dict[str, StepPrompt]:
    data, lines = plain_data(text, source, "a shot bank")
    return changed_steps(data, source, lines)


def bank_text(bank: ShotBank) -> str:
    steps = {step: p.model_dump(mode="json", exclude_defaults=True) for step, p in bank.items()}
    return yaml.safe_dump(steps, sort_keys=False, allow_unicode=True, width=MAX_CHARACTERS)


def read_paper_prompt(text: str, source: str) -> tuple[WholeShot, ...]:
    """The shots of a prompt that is laid out as in the paper's appendix A.2."""
    shots = []
    blocks = re.split(PAPER_MARK, re.sub(r"\\(?=[$\[\]_])|\*", "", text), flags=re.IGNORECASE)
    for number, block in enumerate(blocks[1:], 1):
        parts = re.split(r"(?i)\[summary\]|then you will say:?", " ".join(block.split()))
        if len(parts) != 3:
            raise InputError(
                f"{source}, shot {number}: it needs one “[Summary]”, and then one "
                "“Then you will say”."
            )
        if "generated_response" not in parts[2]:
            utterance = re.sub(r'^\s*["“]|["”](?=\.?\s*$)', "", parts[2])
            try:
                shots.append(WholeShot(task=parts[0], summary=parts[1], utterance=utterance))
            except ValidationError as error:
                raise refusal(mistakes_in(error, ()), f"{source}, shot {number}", {}) from None
    if not shots:
        raise InputError(f"{source} has no shot with an utterance.")
    return tuple(shots)
