"""The form from which an order is made."""

from itertools import count
from typing import Any, cast

from django import forms
from django.utils.text import slugify

from agents import llm
from agents.errors import InputError
from agents.games.travel.acts import INTENTS, STRATEGIES
from agents.synthesis.mix import MAX_WEIGHT, Mix
from agents.synthesis.record import TEMPLATES
from collection.catalogues.library import catalogue_named, catalogue_names
from collection.synthesis.orders import LLM, MAX_DIALOGUES, MAX_SEED, Order
from negolab.models import Project

BALANCED, NATURAL = "balanced", "natural"
_WEIGHTS = {
    kind: {f"{kind}-{slugify(name)}": name for name in names}
    for kind, names in (("intent", INTENTS), ("strategy", STRATEGIES))
}


class OrderForm(forms.Form):
    corpus = forms.CharField(label="Name of the corpus", max_length=100)
    dialogues = forms.IntegerField(initial=150, min_value=1, max_value=MAX_DIALOGUES)
    catalogue = forms.ChoiceField()
    seed = forms.IntegerField(
        help_text="The same seed, the same flows.", initial=0, min_value=0, max_value=MAX_SEED
    )
    writer = forms.ChoiceField(widget=forms.RadioSelect, initial=TEMPLATES)
    mix = forms.ChoiceField(
        widget=forms.RadioSelect,
        initial=BALANCED,
        choices=[
            (BALANCED, "Balanced: favour the intents and strategies that are behind"),
            (NATURAL, "Natural: leave them to chance"),
        ],
    )
    deals = forms.FloatField(
        label="Per cent that end in a deal",
        initial=round(100 * Mix().deals),
        min_value=0,
        max_value=100,
    )

    def __init__(self, project: Project, data: Any = None, initial: Any = None) -> None:
        names = (f"synthetic-{number}" for number in count(1))
        free = next(name for name in names if not project.corpora.filter(name=name).exists())
        super().__init__(data, initial={"corpus": free} | (initial or {}))
        self.project = project
        catalogue, writer = (
            cast(forms.ChoiceField, self.fields[n]) for n in ("catalogue", "writer")
        )
        catalogue.choices = [(name, name) for name in catalogue_names(project)]
        reason = llm.missing()
        model = "An LLM" if reason else f"An LLM: {llm.described()}"
        writer.choices = [(TEMPLATES, "Templates: no model, and marked as such"), (LLM, model)]
        writer.help_text = reason
        for fields in _WEIGHTS.values():
            for key, name in fields.items():
                self.fields[key] = forms.FloatField(
                    label=name[0].upper() + name[1:],
                    initial=1,
                    required=False,
                    min_value=0,
                    max_value=MAX_WEIGHT,
                )

    @property
    def weights(self) -> dict[str, list[forms.BoundField]]:
        intents, strategies = ([self[key] for key in fields] for fields in _WEIGHTS.values())
        return {"Intents": intents, "The agent's strategies": strategies}

    @property
    def weighted(self) -> bool:
        given = (field.value() for fields in self.weights.values() for field in fields)
        return any(value not in (None, "", "1", 1) for value in given)

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        intents, strategies = (
            {name: data[key] for key, name in fields.items() if data[key] not in (None, 1)}
            for fields in _WEIGHTS.values()
        )
        try:
            mix = Mix(data["deals"] / 100, data["mix"] == BALANCED, intents, strategies)
            catalogue = catalogue_named(self.project, data["catalogue"])
            self.order = Order(
                data["corpus"], data["dialogues"], data["seed"], data["writer"], mix, catalogue
            )
        except InputError as error:
            self.add_error(None, str(error))
