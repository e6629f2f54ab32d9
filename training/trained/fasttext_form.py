"""The form that starts a fastText classifier."""

from typing import Any

from django import forms

from agents.errors import InputError
from agents.understanding.division.extras import FASTTEXT
from negolab.models import Project
from training.trained.orders import Order, check_order


class FastTextForm(forms.Form):
    corpus = forms.ChoiceField(help_text="Only its division games are used.")
    name = forms.CharField(max_length=100, help_text="Studies and commands name the model by this.")
    seed = forms.IntegerField(
        required=False, min_value=0, help_text="Chooses the test dialogues. The default is 0."
    )

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project = project
        corpora = project.corpora.filter(dialogues__game="division").order_by("name").distinct()
        self.corpora = [(corpus.name, corpus.name) for corpus in corpora]
        self.fields["corpus"].choices = self.corpora  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors:
            try:
                check_order(self.project, self.order())
            except InputError as error:
                self.add_error("name", str(error))

    def order(self) -> Order:
        given = self.cleaned_data
        return Order(FASTTEXT, given["name"], corpus=given["corpus"], seed=given["seed"] or 0)
