"""The forms that start a classifier, and what every model's form has."""

from abc import abstractmethod
from typing import Any

from django import forms

from agents.errors import InputError
from agents.neural.pretrained import check_hub_name
from agents.understanding.manifest import ENCODER
from negolab.models import Project
from training.forms import OrderForm
from training.ml.encoder.settings import PRESETS
from training.trained.orders import (
    MOST,
    RANGES,
    Order,
    check_name,
    check_order,
    learnable_in,
    learnable_schemes,
)

_CPU, _A100 = PRESETS["cpu"], PRESETS["a100"]


class ModelForm(OrderForm):
    """Its fields are named as an order's are, but for `data_set`. `MAIN` are shown first."""

    kind: str
    MAIN: tuple[str, ...] = ()
    name = forms.CharField(max_length=100, help_text="Studies and commands name the model by this.")
    seed = forms.IntegerField(
        required=False, min_value=0, help_text="Chooses the test dialogues. The default is 0."
    )

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project = project
        self.order_fields([name for name in self.fields if name != "seed"])

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        try:
            check_name(self.project, name)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return name

    def check(self) -> None:
        check_order(self.project, self.order())

    @abstractmethod
    def order(self) -> Order: ...

    def given(self) -> dict[str, Any]:
        answers = self.cleaned_data.items()
        return {name: x for name, x in answers if x is not False and x not in (None, "")}

    def main(self) -> list[forms.BoundField]:
        return [self[name] for name in self.MAIN]

    def more(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.MAIN]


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


def count_field(option: str, help_text: str, label: str | None = None) -> forms.IntegerField:
    least, most = map(int, RANGES[option])
    return forms.IntegerField(
        label=label, required=False, min_value=least, max_value=most, help_text=help_text
    )


def hub_name(name: str) -> None:
    """A folder can be named only on the command line."""
    try:
        check_hub_name(name)
    except InputError as error:
        raise forms.ValidationError(str(error)) from error


def by_preset(cpu: object, a100: object) -> str:
    return f"The default is {cpu} on a CPU, and {a100} with the paper's settings."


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
