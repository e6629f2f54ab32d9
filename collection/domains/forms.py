"""The fields of the domain editor and of the upload."""

import re
from typing import Any

from django import forms


class Number(forms.FloatField):
    """Takes “1,500” and a typographic minus. “1,5” could be either of two numbers, so it is not."""

    widget = forms.TextInput(attrs={"class": "number"})
    default_error_messages = {
        "invalid": "Write a number such as 1500 or 0.5.",
        "required": "Give a number.",
    }

    def to_python(self, value: Any) -> Any:
        text = str(value or "").strip().replace("−", "-")
        grouped = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text)
        return super().to_python(text.replace(",", "") if grouped else text)


class Synonyms(forms.CharField):
    """Split at commas, but not inside a number; or at semicolons, if there is one."""

    def clean(self, value: Any) -> list[str]:
        text = super().clean(value)
        parts = re.split(";" if ";" in text else r",(?!\d{3}\b)|(?<!\d),", text)
        return [part.strip() for part in parts if part.strip()]


def _text(label: str, hint: str = "", *, required: bool = False) -> forms.CharField:
    widget = forms.TextInput(attrs={"placeholder": hint} if hint else {})
    return forms.CharField(label=label, required=required, max_length=200, widget=widget)


class DomainForm(forms.Form):
    name = _text("Name", required=True)
    first_role = _text("First role", required=True)
    second_role = _text("Second role", required=True)
    story = forms.CharField(
        required=False,
        max_length=5000,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text="A sentence or two that sets the scene for the players.",
    )
    time_pressure = forms.BooleanField(required=False, label="Time changes the scores")
    rounds = forms.IntegerField(min_value=1, label="Rounds until the full discount")


class CardForm(forms.Form):
    name = _text("Name", "as the role")
    role = forms.TypedChoiceField(coerce=int)
    reservation = Number(required=False, label="Reservation")
    walk_away = Number(required=False, label="Points with no deal")
    time_effect = Number(required=False, label="Points a round")
    discount = Number(required=False, min_value=0.000001, max_value=1)

    def __init__(self, *args: Any, roles: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["role"] = forms.TypedChoiceField(choices=list(enumerate(roles)), coerce=int)


class IssueForm(forms.Form):
    kind = forms.CharField(widget=forms.HiddenInput)
    name = _text("Issue", required=True)
    noun = _text("In a sentence (optional)", "e.g. the delivery time")
    synonyms = Synonyms(required=False, label="Synonyms, with commas (optional)")


class RangeForm(IssueForm):
    low = Number(label="From")
    high = Number(label="To")
    unit = _text("Unit (optional)", "e.g. EUR")
    integer = forms.BooleanField(required=False, label="Whole numbers only")


class ValueForm(forms.Form):
    """One row of an issue. Its points are `p0`, `p1` and so on, one for each scorecard."""

    name: forms.Field = _text("Value", required=True)
    phrase = _text("In a sentence")
    synonyms = Synonyms(required=False)
    default = forms.BooleanField(required=False, label="Applies if left open")

    def __init__(self, *args: Any, cards: list[str], numeric: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if numeric:
            self.fields = {"name": Number(label="At")}
        for index, card in enumerate(cards):
            self.fields[f"p{index}"] = Number(label=f"Points for {card}", required=not numeric)


class _Files(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    uploads = forms.Field(
        label="Files",
        widget=_Files(attrs={"accept": ".xml,.zip,.yaml,.yml,.json"}),
        help_text="A Genius domain with its profiles (.xml), a zip of domains, or a .yaml file.",
        error_messages={"required": "Choose the files first."},
    )
    name = forms.CharField(
        label="Name (optional)", required=False, max_length=200, help_text="Else the files' own."
    )
    replace = forms.BooleanField(required=False, label="Replace a domain of the same name")
