"""The comprehension check and questionnaires as forms. Fields are `q1`, `q2` and so on."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from collection.studies.questions import CheckQuestion, Item, Questionnaire

MAX_ANSWER = 5000
_MOST_RADIO_BUTTONS = 12
_ERRORS = {"required": "Please answer this question."}


class CheckForm(forms.Form):
    def __init__(self, questions: Sequence[CheckQuestion], data: QueryDict | None = None) -> None:
        super().__init__(data)
        for number, question in enumerate(questions, 1):
            self.fields[f"q{number}"] = _choice(question.text, question.options, required=True)

    def answers(self) -> list[str]:
        return [self.cleaned_data[name] for name in self.fields]


class QuestionnaireForm(forms.Form):
    def __init__(self, questionnaire: Questionnaire, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.items = {f"q{number}": item for number, item in enumerate(questionnaire.items, 1)}
        self.fields.update({name: _field(item) for name, item in self.items.items()})

    def rows(self) -> list[tuple[Item, forms.BoundField]]:
        return [(item, self[name]) for name, item in self.items.items()]

    def answers(self) -> dict[str, int | str]:
        given = ((item.name, self.cleaned_data[name]) for name, item in self.items.items())
        return {name: answer for name, answer in given if answer != ""}


def _field(item: Item) -> forms.Field:
    label = item.text if item.required else f"{item.text} (optional)"
    if item.type == "choice":
        return _choice(label, item.options, required=item.required)
    if item.type == "text":
        return forms.CharField(
            label=label,
            required=item.required,
            max_length=MAX_ANSWER,
            widget=forms.Textarea({"rows": 3}),
            error_messages=_ERRORS,
        )
    return forms.TypedChoiceField(
        label=label,
        required=item.required,
        choices=[(point, point) for point in range(item.low, item.high + 1)],
        coerce=int,
        widget=forms.RadioSelect,
        error_messages=_ERRORS,
    )


def _choice(label: str, options: Sequence[str], *, required: bool) -> forms.Field:
    choices, many = [(option, option) for option in options], len(options) > _MOST_RADIO_BUTTONS
    return forms.ChoiceField(
        label=label,
        required=required,
        choices=[("", "Choose…"), *choices] if many else choices,
        widget=forms.Select if many else forms.RadioSelect,
        error_messages=_ERRORS,
    )
