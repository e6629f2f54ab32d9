"""The form that starts a GRU negotiator's supervised learning or its self-play."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from collection.formats.files import File
from negolab.forms import as_form_error
from negolab.models import Project
from training.ml.gru.scenarios import DRAWN
from training.ml.gru.settings import Settings
from training.trained.forms import ModelForm
from training.trained.kinds import KINDS
from training.trained.orders import MOST, Order
from training.trained.scenario_files import keep_scenarios

_MOST_BYTES = 4_000_000
_DEFAULTS = Settings()


def _count(option: str, label: str, help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, required=False, min_value=1, max_value=MOST[option], help_text=help_text
    )


class GruForm(ModelForm):
    base = forms.ChoiceField(
        label="Supervised model",
        required=False,
        help_text="It is the starting point and the frozen opponent.",
    )
    corpus = forms.ChoiceField()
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
        super().__init__(project, *args, **kwargs)
        self.kind = kind
        self.order_fields(["base", "corpus"])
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
        with as_form_error():
            return keep_scenarios(File(str(upload.name), upload.read()))

    def order(self) -> Order:
        given = self.cleaned_data
        return Order(self.kind, **{name: value for name, value in given.items() if value})
