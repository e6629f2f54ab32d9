"""The form that makes a snapshot."""

from typing import Any

from django import forms

from collection.models import Corpus
from collection.store.filters import Filter
from negolab.forms import as_form_error
from training.exports.forms import SelectionForm
from training.snapshots.freezing import check_name, name_taken
from training.snapshots.recipe import DEFAULT_LABELS, GROUPS, METHODS, UNITS, Recipe, target_in

_SETTINGS = ("seed", "validation", "test", "group", "balance", "unit")


class SnapshotForm(SelectionForm):
    name = forms.CharField(
        max_length=100, help_text="Commands and models name the snapshot by this."
    )
    validation = forms.FloatField(label="Validation (%)", initial=10, min_value=0, max_value=99)
    test = forms.FloatField(label="Test (%)", initial=10, min_value=0, max_value=99)
    group = forms.ChoiceField(
        label="Keep on one side",
        choices=GROUPS.items(),
        help_text="The snapshot's page says what was kept apart, and what could not be.",
    )
    seed = forms.IntegerField(initial=0, min_value=0, max_value=2**31)
    balance = forms.ChoiceField(label="Method", choices=METHODS.items())
    unit = forms.ChoiceField(label="Repeat, drop or weigh", choices=UNITS.items())
    scheme = forms.ChoiceField(label="By the labels of", required=False)
    target = forms.CharField(
        label="Target distribution",
        required=False,
        max_length=5000,
        help_text="Such as “Offer=40, Accept=30, Reject=30”. Leave it empty for equal shares.",
    )

    def __init__(self, *args: Any, corpus: Corpus, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.corpus = corpus
        self.fields["labels"].initial = DEFAULT_LABELS
        self.offer_schemes(corpus.schemes.all())

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        with as_form_error():
            check_name(self.corpus.project, name)
        if self.corpus.project.snapshots.filter(name=name).exists():
            raise forms.ValidationError(name_taken(name))
        return name

    def clean(self) -> None:
        if not self.errors:
            with as_form_error():
                self.recipe(Filter())

    def recipe(self, wanted: Filter) -> Recipe:
        given = self.cleaned_data
        return Recipe(
            self.selection(wanted),
            scheme=given["scheme"] or None,
            target=target_in(given["target"]),
            **{name: given[name] for name in _SETTINGS},
        )
