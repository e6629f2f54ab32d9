"""Two corpora, or two parts of one, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from collection.corpora.figures import Distribution, compared_distribution, shape_charts
from collection.corpora.filter_form import FilterForm
from collection.models import Corpus
from collection.store.overview import Overview, mean_length
from negolab.charts import Chart


@dataclass(frozen=True)
class Side:
    """`overview` is None while a large corpus has yet to be counted."""

    prefix: str
    corpus: Corpus
    form: FilterForm
    overview: Overview | None

    @property
    def name(self) -> str:
        return f"{self.prefix.upper()}: {self.corpus.name}"


@dataclass(frozen=True)
class Comparison:
    rows: list[tuple[str, list[str]]]
    distributions: list[Distribution]
    charts: list[Chart]


def compared(sides: Sequence[Side]) -> Comparison | None:
    overviews = {side.name: side.overview for side in sides if side.overview}
    if len(overviews) < len(sides):
        return None
    figures = [_figures(overview) for overview in overviews.values()]
    rows = [(name, [side[name] for side in figures]) for name in figures[0]]
    schemes = [scheme for side in sides for scheme in side.corpus.schemes.order_by("pk")]
    distributions = []
    for key in dict.fromkeys(scheme.key for scheme in schemes):
        counts = {name: overview.label_counts(key) for name, overview in overviews.items()}
        if any(counts.values()):
            alike = [scheme for scheme in schemes if scheme.key == key]
            distributions.append(compared_distribution(alike, counts))
    return Comparison(rows, distributions, shape_charts(overviews))


def _figures(overview: Overview) -> dict[str, str]:
    known = overview.dialogues - overview.outcomes.get("unknown", 0)
    means = {
        "Mean turns a dialogue": mean_length(overview.turns_per_dialogue),
        "Mean words a turn": mean_length(overview.words_per_turn),
    }
    deals = f"{overview.outcomes.get('deal', 0) / known:.1%}" if known else "–"
    return {
        "Dialogues": f"{overview.dialogues:,}",
        "Turns with text": f"{overview.turns:,}",
        **{name: "–" if mean is None else f"{mean:.1f}" for name, mean in means.items()},
        "Deals, of known outcomes": deals,
    }
