"""What a study asks its workers: the comprehension check, and questionnaires."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from agents.games.domain import Record

Key = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20_000)]


class CheckQuestion(Record):
    """A question about the instructions. `answer` is the one right option."""

    text: Line
    options: Annotated[tuple[Line, ...], Field(min_length=2, max_length=20)]
    answer: Line


class Item(Record):
    """One question. Scale items with the same `dimension` are analysed together."""

    name: Key
    text: Line
    type: Literal["scale", "choice", "text"] = "scale"
    required: bool = True
    low: Annotated[int, Field(ge=-100, le=100)] = 1
    high: Annotated[int, Field(ge=-100, le=100)] = 5
    low_label: Label = "Strongly disagree"
    high_label: Label = "Strongly agree"
    dimension: Label = ""
    reversed: bool = False
    options: Annotated[tuple[Line, ...], Field(max_length=300)] = ()

    def scored(self, answer: int) -> int:
        """A scale answer, turned so that higher means more of the dimension."""
        return self.low + self.high - answer if self.reversed else answer


class Questionnaire(Record):
    name: Key
    title: Line = "A few questions"
    when: Literal["end", "each_game"] = "end"
    introduction: Prose = ""
    items: Annotated[tuple[Item, ...], Field(min_length=1, max_length=100)]
