"""The forms that start a classifier."""

from typing import Any

from django import forms

from agents.understanding.manifest import ENCODER
from negolab.models import Project
from training.ml.encoder.settings import PRESETS
from training.trained.forms import ModelForm, by_preset, count_field, hub_name
from training.trained.orders import MOST, Order
from training.trained.schemes import learnable_in, learnable_schemes

_CPU, _A100 = PRESETS["cpu"], PRESETS["a100"]


class ClassifierForm(ModelForm):
    speaker = forms.CharField(
        required=False,
        max_length=200,
        help_text="Learn from this speaker alone. By default, from every person and no agent.",
    )
    balance = forms.FloatField(
        required=False,
        min_value=0,
        max_value=1,
        help_text="Extra weight for rare labels, from none (0) to even (1). The default is 0.5.",
    )

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(project, *args, **kwargs)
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

    def order(self) -> Order:
        given = self.given()
        corpus, snapshot, scheme = self.schemes[given.pop("data_set")]
        return Order(self.kind, corpus=corpus, snapshot=snapshot, scheme=scheme, **given)


class SvmForm(ClassifierForm):
    kind = "svm"
    cost = forms.FloatField(
        label="Cost (C)",
        required=False,
        min_value=0.001,
        max_value=100,
        help_text="A higher cost fits the training turns more closely. The default is 0.3.",
    )


class EncoderForm(ClassifierForm):
    kind = ENCODER
    preset = forms.ChoiceField(
        label="Hardware",
        choices=[("cpu", "CPU"), ("a100", "CUDA GPU with bf16, with the paper's settings")],
        help_text="A GPU job waits in a queue of its own.",
    )
    base = forms.CharField(
        label="Base model",
        required=False,
        max_length=200,
        validators=[hub_name],
        widget=forms.TextInput({"list": "bases"}),
        help_text="Any encoder on the Hugging Face Hub. "
        + by_preset(_CPU.settings.base, _A100.settings.base),
    )
    context = count_field(
        "context",
        "How many earlier messages go with a turn. "
        + by_preset(_CPU.window.context, _A100.window.context),
    )
    pairs = forms.BooleanField(
        label="Sentence pairs, for NLI",
        required=False,
        help_text="The message before a labelled turn is its premise.",
    )
    epochs = forms.IntegerField(
        label="Most epochs",
        required=False,
        min_value=1,
        max_value=MOST["epochs"],
        help_text=by_preset("4 to 10, by the corpus's size,", _A100.settings.epochs),
    )
    batch = count_field("batch", by_preset(_CPU.settings.batch, _A100.settings.batch), "Batch size")
    learning_rate = forms.FloatField(
        required=False,
        help_text=by_preset("chosen by the base's width", _A100.settings.learning_rate),
    )
    tokens = count_field(
        "tokens",
        by_preset(_CPU.settings.tokens, _A100.settings.tokens),
        "Longest input, in tokens",
    )
    frozen_layers = count_field(
        "frozen_layers", "Lower layers that do not learn, which saves time."
    )
    blend = forms.FloatField(
        label="The SVM's share",
        required=False,
        help_text="From 0, the encoder alone, to 0.9. " + by_preset("chosen on validation", 0),
    )
    processes = count_field("processes", "They share each batch. The default is 1.", "GPUs")

    MAIN = ("data_set", "name", "preset", "base", "context")

    def clean_processes(self) -> int | None:
        count: int | None = self.cleaned_data["processes"]
        if count and count > 1 and self.cleaned_data.get("preset") == "cpu":
            raise forms.ValidationError("Several GPUs need the GPU hardware.")
        return count
