"""The form that orders learning curves."""

from typing import Any

from django import forms

from agents.understanding.manifest import ACTS
from collection.models import Scheme
from negolab.forms import as_form_error
from negolab.models import Project
from training.curves.orders import MOST_FOLDS, MOST_REPEATS, Order, check_order, read_sizes
from training.forms import OrderForm
from training.origins import Origin, origins_in

_USUAL = Order(Origin())
_NAMED = (Scheme.Type.ACTS, Scheme.Type.SET, Scheme.Type.SINGLE)


class CurvesForm(OrderForm):
    natural = forms.ChoiceField(
        label="Natural dialogues", help_text="Every method is tested on these."
    )
    biased = forms.ChoiceField(
        label="Biased dialogues",
        required=False,
        help_text="Only learnt from. A simulated corpus is marked on the chart.",
    )
    scheme = forms.ChoiceField(initial=ACTS, help_text="Both must have labels under it.")
    folds = forms.IntegerField(
        min_value=2,
        max_value=MOST_FOLDS,
        initial=_USUAL.folds,
        help_text="One is learnt from and the rest are tested on, so fewer give longer curves.",
    )
    repeats = forms.IntegerField(
        min_value=1,
        max_value=MOST_REPEATS,
        initial=_USUAL.repeats,
        help_text="Each deals the folds anew. More give smoother curves.",
    )
    sizes = forms.CharField(
        required=False,
        max_length=300,
        help_text="Numbers of labelled utterances, such as 20, 50, 100. Empty fills a fold.",
    )
    speaker = forms.CharField(
        required=False, max_length=100, help_text="Empty takes the turns of all who are people."
    )
    features = forms.ChoiceField(
        initial=_USUAL.features,
        choices=[("paper", "The paper's: unigrams and context"), ("all", "All that the SVM has")],
    )
    cost = forms.FloatField(label="The SVM's C", initial=_USUAL.cost)
    seed = forms.IntegerField(min_value=0, initial=_USUAL.seed)

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project = project
        held = project.schemes.filter(
            corpus__in=project.corpora.all(), unit=Scheme.Unit.TURN, type__in=_NAMED
        )
        schemes = sorted(set(held.values_list("key", flat=True)))
        self.origins = origins_in(project, conditions=True) if schemes else {}
        origins = [(key, str(origin)) for key, origin in self.origins.items()]
        for name, choices in {
            "natural": [("", "Choose one"), *origins],
            "biased": [("", "None: compare resampling alone"), *origins],
            "scheme": [(key, key) for key in schemes],
        }.items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def start_from(self, order: Order) -> None:
        keys: dict[Origin | None, str] = {origin: key for key, origin in self.origins.items()}
        self.initial = order.to_json() | {
            "natural": keys.get(order.natural),
            "biased": keys.get(order.biased),
            "sizes": ", ".join(map(str, order.sizes)),
        }

    def details(self) -> list[forms.BoundField]:
        return self.visible_fields()[3:]

    def clean_sizes(self) -> tuple[int, ...]:
        with as_form_error():
            return read_sizes(self.cleaned_data["sizes"])

    def check(self) -> None:
        check_order(self.project, self.order())

    def order(self) -> Order:
        given = self.cleaned_data
        origins = {key: self.origins.get(given[key]) for key in ("natural", "biased")}
        parts: dict[str, Any] = given | origins | {"speaker": given["speaker"] or None}
        return Order(**parts)
