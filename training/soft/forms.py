"""The form that orders soft labels."""

from collections.abc import Mapping
from typing import Any

from django import forms

from agents.embedding import SERVER
from agents.errors import InputError
from agents.understanding.soft.prompts import MAX_FILE, own_wording, read_wording
from negolab.models import Project
from training.forms import OrderForm
from training.origins import Origin
from training.soft.embedders import offered
from training.soft.orders import (
    COMPARE,
    LABEL,
    RULES,
    SAMPLE,
    Order,
    check_order,
    is_tags,
    schemes_for,
)

LABEL_TEXTS = {"word": "Its name", "simple": "A short sentence", "detailed": "With its definition"}
INSTRUCTIONS = {
    "none": "None",
    "genre": "The kind of label",
    "word": "The labels' names",
    "detailed": "The labels' definitions",
}
CONTEXTS = {False: "The turn alone", True: "With the preceding turn"}
_PLACES = {"corpus": "In this corpus", "project": "Your own", "preset": "Presets"}


def _part(label: str, choices: Mapping[Any, str]) -> forms.ChoiceField:
    listed = [("", "What suits the model"), *((str(key), words) for key, words in choices.items())]
    return forms.ChoiceField(label=label, required=False, choices=listed)


class SoftForm(OrderForm):
    task = forms.ChoiceField(
        label="What to do",
        initial=LABEL,
        widget=forms.RadioSelect,
        choices=[
            (LABEL, "Give every turn a soft label"),
            (COMPARE, "Compare all variants on a sample, and store nothing"),
            (RULES, "Only give the seven ZeSTEM tags by rule, with no model"),
        ],
    )
    scheme = forms.ChoiceField()
    embedder = forms.ChoiceField(
        label="Embedding model", help_text="Whoever runs this site sets the list."
    )
    suggest = forms.BooleanField(
        label="Also suggest a label for each unlabelled turn",
        required=False,
        help_text="A Verify queue then shows the suggestions to annotators.",
    )
    labels = _part("A label is embedded as", LABEL_TEXTS)
    instruction = _part("The instruction gives", INSTRUCTIONS)
    preceding = _part("Context", CONTEXTS)
    sample = forms.IntegerField(
        label="Dialogues to compare the variants on", required=False, min_value=1, initial=SAMPLE
    )
    seed = forms.IntegerField(required=False, min_value=0, help_text="Chooses that sample.")
    gpu = forms.BooleanField(label="Run the model on a GPU, in the GPU queue", required=False)
    prompts = forms.CharField(
        required=False,
        strip=False,
        max_length=MAX_FILE,
        initial=own_wording,
        widget=forms.Textarea({"rows": 22, "spellcheck": "false", "class": "yaml"}),
        help_text="Adapted from the paper. Paste its own sentences here to use those.",
    )

    def __init__(self, project: Project, origin: Origin, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project, self.origin = project, origin
        specs = schemes_for(origin.corpus_in(project))
        groups: dict[str, list[tuple[str, str]]] = {}
        for choice, spec in specs.items():
            place = _PLACES[choice.partition(":")[0]]
            groups.setdefault(place, []).append((choice, f"{spec.title} ({len(spec.options)})"))
        models = [(n, "The embedding server" if n == SERVER else n) for n in offered()]
        for name, choices in (("scheme", list(groups.items())), ("embedder", models)):
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        if (wanted := self.initial.get("scheme", "")) not in specs:
            # An earlier run may have brought the scheme into the corpus.
            title = self.initial.get("title")
            alike = (
                c for c, spec in specs.items() if spec.title == title or c.endswith(f":{wanted}")
            )
            tags = (choice for choice, spec in specs.items() if is_tags(spec))
            self.initial["scheme"] = next(alike, None) or next(tags, None)
        if origin.snapshot is not None:
            del self.fields["suggest"]

    def clean_prompts(self) -> str | None:
        text: str = self.cleaned_data["prompts"].replace("\r\n", "\n")
        if text.strip() in ("", own_wording().strip()):
            return None
        try:
            read_wording(text, "")
        except InputError as error:
            raise forms.ValidationError(str(error).removeprefix(", ")) from error
        return text

    def check(self) -> None:
        check_order(self.project, self.order())

    def order(self) -> Order:
        given = self.cleaned_data
        return Order(
            corpus=self.origin.corpus,
            snapshot=self.origin.snapshot,
            labels=given["labels"] or None,
            instruction=given["instruction"] or None,
            preceding=given["preceding"] == "True" if given["preceding"] else None,
            suggest=given.get("suggest", False),
            sample=given["sample"] or SAMPLE,
            seed=given["seed"] or 0,
            **{name: given[name] for name in ("task", "scheme", "embedder", "prompts", "gpu")},
        )
