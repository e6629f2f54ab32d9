"""The forms that choose a text, labels and a format."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from django import forms

from collection.models import Scheme
from collection.store.filters import Filter
from training.exports.format import FORMATS, Format
from training.exports.selection import LABELS, TEXTS, Selection


class _SchemeForm(forms.Form):
    def offer_schemes(self, schemes: Iterable[Scheme]) -> None:
        self._offer((scheme.key, scheme.title) for scheme in schemes)

    def offer_turn_schemes(self, schemes: Iterable[Mapping[str, Any]]) -> None:
        self._offer((s["key"], s["title"]) for s in schemes if s["unit"] == Scheme.Unit.TURN)

    def _offer(self, choices: Iterable[tuple[str, str]]) -> None:
        default = ("", "Intents, or the only scheme")
        cast(forms.ChoiceField, self.fields["scheme"]).choices = [default, *sorted(choices)]


class SelectionForm(_SchemeForm):
    # The filter's own search box is called "text".
    wording = forms.ChoiceField(label="Wording", choices=TEXTS.items())
    labels = forms.ChoiceField(label="Labels", choices=LABELS.items(), initial="best")

    def selection(self, wanted: Filter) -> Selection:
        return Selection(wanted, self.cleaned_data["wording"], self.cleaned_data["labels"])


class FormatForm(_SchemeForm):
    """`format` is the button that was pressed: see exports/formats.html."""

    format = forms.ChoiceField(choices=[(name, name) for name in FORMATS])
    scheme = forms.ChoiceField(label="LibSVM: the labels", required=False)
    assistant = forms.CharField(
        label="Chat messages: the assistant's speaker",
        required=False,
        max_length=200,
        help_text="By default the agent's side, or else whoever speaks second.",
    )
    once = forms.BooleanField(
        label="CSV and Excel: each turn once, however often balancing drew it", required=False
    )

    # A snapshot's, so that each format can say what becomes of its balancing.
    facts: Mapping[str, Any] = {}

    def formats(self) -> list[tuple[str, Format, str]]:
        return [(name, format, format.caveat(self.facts)) for name, format in FORMATS.items()]
