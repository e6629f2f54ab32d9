"""The form that starts an SVM."""

from typing import Any

from django import forms

from agents.errors import InputError
from negolab.models import Project
from training.trained.orders import Order, check_name, learnable_in, learnable_schemes


class SvmForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="Studies and commands name the model by this.")
    speaker = forms.CharField(
        required=False,
        max_length=200,
        help_text="Learn from this speaker alone. By default, from every person and no agent.",
    )
    cost = forms.FloatField(
        label="Cost (C)",
        required=False,
        min_value=0.001,
        max_value=100,
        help_text="A higher cost fits the training turns more closely. The default is 0.3.",
    )
    balance = forms.FloatField(
        required=False,
        min_value=0,
        max_value=1,
        help_text="Extra weight for rare labels, from none (0) to even (1). The default is 0.5.",
    )
    seed = forms.IntegerField(
        required=False, min_value=0, help_text="Chooses the test dialogues. The default is 0."
    )

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project = project
        corpora = project.corpora.order_by("name")
        # Each choice is an order's corpus, snapshot and scheme.
        self.schemes: dict[str, tuple[str | None, str | None, str]] = {}
        choices = []
        for corpus in corpora:
            for scheme in learnable_schemes(corpus):
                self.schemes[str(scheme.pk)] = (corpus.name, None, scheme.key)
                choices.append((str(scheme.pk), f"{corpus.name}: {scheme.title}"))
        for snapshot in project.snapshots.order_by("name"):
            for key, title in learnable_in(snapshot).items():
                self.schemes[f"{snapshot.pk}:{key}"] = (None, snapshot.name, key)
                choices.append((f"{snapshot.pk}:{key}", f"{snapshot.name} (snapshot): {title}"))
        self.fields["data_set"] = forms.ChoiceField(label="Corpus and labels", choices=choices)

    def prefer(self, corpus: str | None, snapshot: str | None) -> None:
        keys = (key for key, choice in self.schemes.items() if choice[:2] == (corpus, snapshot))
        self.initial = {"data_set": next(keys, None)}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        try:
            check_name(self.project, name)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return name

    def order(self) -> Order:
        given = self.cleaned_data
        corpus, snapshot, scheme = self.schemes[given["data_set"]]
        return Order(
            "svm",
            given["name"],
            corpus=corpus,
            snapshot=snapshot,
            scheme=scheme,
            speaker=given["speaker"] or None,
            seed=given["seed"] or 0,
            cost=given["cost"],
            balance=given["balance"],
        )
