"""The form that starts a GRU negotiator's supervised learning or its self-play."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from agents.errors import InputError
from collection.formats.files import File
from negolab.models import Project
from training.forms import OrderForm
from training.ml.gru.scenarios import DRAWN
from training.ml.gru.settings import Settings
from training.trained.kinds import KINDS
from training.trained.orders import MOST, Order, check_order
from training.trained.scenario_files import keep_scenarios

_MOST_BYTES = 4_000_000
_DEFAULTS = Settings()


def _count(option: str, label: str, help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, required=False, min_value=1, max_value=MOST[option], help_text=help_text
    )


class GruForm(OrderForm):
    base = forms.ChoiceField(
        label="Supervised model",
        required=False,
        help_text="It is the starting point and the frozen opponent.",
    )
    corpus = forms.ChoiceField()
    name = forms.CharField(max_length=100, help_text="Studies and commands name the model by this.")
    scenarios = forms.FileField(
        label="Evaluation scenarios",
        required=False,
        help_text="A file like Deal or No Deal's selfplay.txt. Without one, self-play uses those "
        f"of its supervised model, and supervised learning draws {DRAWN}.",
    )
    rollout_games = _count(
        "rollout_games",
        "Games with rollouts",
        "Rollouts are slow. Evaluate them on a sample this large. By default, on every scenario.",
    )
    epochs = _count("epochs", "Most epochs", f"The default is {_DEFAULTS.epochs}.")
    games = _count("games", "Self-play games", f"The default is {_DEFAULTS.games:,}.")
    preset = forms.ChoiceField(
        label="Hardware", choices=[("cpu", "CPU"), ("a100", "CUDA GPU, with the paper's sizes")]
    )
    seed = forms.IntegerField(required=False, min_value=0, help_text="The default is 0.")

    def __init__(self, project: Project, kind: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project, self.kind = project, kind
        self.corpora = [
            corpus.name
            for corpus in project.corpora.order_by("name")
            if corpus.dialogues.filter(game="division").exists()
        ]
        bases = [model.name for model in project.trained_models.filter(kind="gru").order_by("-pk")]
        for name, choices in (("corpus", self.corpora), ("base", ["", *bases])):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [
                (choice, choice or "Train one first, in this job") for choice in choices
            ]
        for name in {"base", "epochs", "games"} - KINDS[kind].options:
            del self.fields[name]

    def clean_scenarios(self) -> str | None:
        upload: UploadedFile[bytes] | None = self.cleaned_data["scenarios"]
        if upload is None:
            return None
        if (upload.size or 0) > _MOST_BYTES:
            raise forms.ValidationError(f"{upload.name} is over {_MOST_BYTES // 10**6} MB.")
        try:
            return keep_scenarios(File(str(upload.name), upload.read()))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def check(self) -> None:
        check_order(self.project, self.order())

    def order(self) -> Order:
        given = self.cleaned_data
        return Order(self.kind, **{name: value for name, value in given.items() if value})
