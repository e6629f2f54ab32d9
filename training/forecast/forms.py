"""The forms that start the grid and a forecaster's training."""

from typing import Any

from django import forms

from agents.embedding import SERVER
from agents.forecast import FORECASTER
from negolab.models import Project
from training.forecast import orders as grids
from training.forms import OrderForm
from training.origins import Origin, origins_in
from training.soft.embedders import offered
from training.trained import orders as models
from training.trained.forms import ModelForm


def with_outcomes(project: Project) -> dict[str, Origin]:
    """The corpora in which some dialogue is known to have ended either way, and their snapshots."""
    decided = project.corpora.filter(dialogues__status__in=("deal", "no_deal"))
    known = set(decided.values_list("pk", flat=True).distinct())
    return {key: o for key, o in origins_in(project).items() if o.corpus_in(project).pk in known}


def _seed(help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        required=False, min_value=0, max_value=grids.MOST_SEED, help_text=help_text
    )


class GridForm(OrderForm):
    dialogues = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        help_text=f"Up to {grids.MOST_ORIGINS}. Every mix of them is trained on, and each is "
        "tested apart.",
    )
    embedder = forms.ChoiceField(
        label="Embedding model", help_text="For the soft labels. Whoever runs this site lists them."
    )
    kernels = forms.IntegerField(
        initial=grids.KERNELS,
        min_value=grids.LEAST_KERNELS,
        max_value=grids.MOST_KERNELS,
        help_text="MiniRocket's default is 10,000. With thousands of dialogues, 840 is far faster.",
    )
    sample = forms.IntegerField(
        label="Most dialogues from each",
        required=False,
        min_value=grids.LEAST_SAMPLE,
        help_text="By default, all of them.",
    )
    seed = _seed("Chooses the sample, the folds and the kernels. The default is 0.")
    gpu = forms.BooleanField(label="Embed on a GPU, in the GPU queue", required=False)

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project, self.origins = project, with_outcomes(project)
        embedders = [(n, "The embedding server" if n == SERVER else n) for n in offered()]
        for name, choices in (("dialogues", list(self.origins.items())), ("embedder", embedders)):
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def check(self) -> None:
        grids.check_order(self.project, self.order())

    def order(self) -> grids.Order:
        given = self.cleaned_data
        origins = tuple(self.origins[key] for key in given["dialogues"])
        settings = {name: given[name] for name in ("embedder", "kernels", "sample", "gpu")}
        return grids.Order(origins, seed=given["seed"] or 0, **settings)


class ForecasterForm(ModelForm):
    dialogues = forms.ChoiceField(
        help_text="A snapshot brings its own test split. Of a corpus, a fifth is held out."
    )
    seed = _seed("Chooses the folds, and a corpus's test dialogues. The default is 0.")

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(project, *args, **kwargs)
        self.origins = with_outcomes(project)
        self.fields["dialogues"].choices = list(self.origins.items())  # type: ignore[attr-defined]
        self.order_fields(["dialogues"])

    def order(self) -> models.Order:
        given = self.cleaned_data
        origin, seed = self.origins[given["dialogues"]], given["seed"] or 0
        return models.Order(FORECASTER, given["name"], origin.corpus, origin.snapshot, seed=seed)
