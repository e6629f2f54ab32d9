"""The form that starts a travel negotiator's pipeline."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from agents.policies.travel.transcript import NEGOTIATOR
from negolab.models import Project
from training.ml.trip.settings import PRESETS
from training.ml.trip.weights import PAPERS, SWEEP, in_words
from training.origins import origins_in
from training.trained.forms import ModelForm, by_preset, count_field, hub_name
from training.trained.negotiator_files import keep_pairs
from training.trained.orders import MOST, Order

_CPU, _A100 = PRESETS["cpu"], PRESETS["a100"]
_MOST_BYTES = 200_000_000


def _model(label: str, purpose: str, cpu: str, a100: str) -> forms.CharField:
    words = f"{purpose} {by_preset(cpu, a100)}"
    return forms.CharField(
        label=label, required=False, max_length=200, validators=[hub_name], help_text=words
    )


class NegotiatorForm(ModelForm):
    kind = NEGOTIATOR
    MAIN = ("data_set", "name", "preset", "weights")

    preset = forms.ChoiceField(
        label="Hardware",
        choices=[("cpu", "CPU, with small models"), ("a100", "40 GB GPU, with the paper's sizes")],
        help_text="A GPU job waits in a queue of its own.",
    )
    weights = forms.CharField(
        label="The rewards' weights",
        required=False,
        max_length=4000,
        widget=forms.Textarea({"rows": 2, "placeholder": in_words(PAPERS)}),
        help_text="Name those that are to differ from the paper's, as in grounding=0.3, which "
        "rewards right prices and amenities. Each further line is one more run to choose from.",
    )
    ablations = forms.BooleanField(
        required=False, help_text="Also train without each reward: eight more PPO runs."
    )
    sweep = forms.BooleanField(
        label="Sweep the paper's weights",
        required=False,
        help_text=f"{len(SWEEP)} more PPO runs. The lowest validation perplexity is kept.",
    )
    base = _model("Base model", "A causal language model.", _CPU.policy.base, _A100.policy.base)
    lora = count_field(
        "lora", f"0 trains all the weights. {by_preset(_CPU.policy.lora, 0)}", "LoRA rank"
    )
    epochs = forms.IntegerField(
        label="Most supervised epochs",
        required=False,
        min_value=1,
        max_value=MOST["epochs"],
        help_text=by_preset(_CPU.policy.epochs, _A100.policy.epochs),
    )
    context = count_field(
        "context", by_preset(_CPU.policy.context, _A100.policy.context), "Messages in a prompt"
    )
    steps = forms.IntegerField(
        label="PPO steps",
        required=False,
        min_value=1,
        max_value=MOST["steps"],
        help_text=f"A step is one turn. {by_preset(_CPU.ppo.steps, f'{_A100.ppo.steps:,}')}",
    )
    learning_rate = forms.FloatField(
        label="PPO's learning rate",
        required=False,
        help_text=f"The default is {_CPU.ppo.learning_rate:g} with LoRA, "
        f"and {_A100.ppo.learning_rate:g} without.",
    )
    encoder = _model(
        "Encoder", "For the strategy and the phase.", _CPU.classifier.base, _A100.classifier.base
    )
    nli = _model("NLI model", "For persona alignment.", _CPU.nli, _A100.nli)
    nli_file = forms.FileField(
        label="Dialogue NLI file",
        required=False,
        help_text="In place of an NLI model: the encoder is fine-tuned on these pairs.",
    )
    scorer = _model("BERTScore's model", "For coherence and the test.", _CPU.scorer, _A100.scorer)

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(project, *args, **kwargs)
        travels = project.corpora.filter(dialogues__game="travel").distinct()
        self.sources = {
            k: o for k, o in origins_in(project).items() if o.corpus_in(project) in travels
        }
        choices = [(key, str(origin)) for key, origin in self.sources.items()]
        self.fields["data_set"] = forms.ChoiceField(label="Travel dialogues", choices=choices)

    def clean_nli_file(self) -> str | None:
        upload: UploadedFile[bytes] | None = self.cleaned_data["nli_file"]
        if upload and (upload.size or 0) > _MOST_BYTES:
            raise forms.ValidationError(f"{upload.name} is over {_MOST_BYTES // 10**6} MB.")
        return keep_pairs(str(upload.name), upload.chunks()) if upload else None

    def order(self) -> Order:
        given = self.given()
        origin = self.sources[given.pop("data_set")]
        return Order(self.kind, corpus=origin.corpus, snapshot=origin.snapshot, **given)
