"""The form that starts a fastText classifier."""

from typing import Any

from django import forms

from agents.understanding.division.extras import FASTTEXT
from negolab.models import Project
from training.trained.forms import ModelForm
from training.trained.orders import Order


class FastTextForm(ModelForm):
    kind = FASTTEXT
    corpus = forms.ChoiceField(help_text="Only its division games are used.")

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(project, *args, **kwargs)
        corpora = project.corpora.filter(dialogues__game="division").order_by("name").distinct()
        self.corpora = [(corpus.name, corpus.name) for corpus in corpora]
        self.fields["corpus"].choices = self.corpora  # type: ignore[attr-defined]
        self.order_fields(["corpus"])

    def order(self) -> Order:
        return Order(self.kind, **self.given())
