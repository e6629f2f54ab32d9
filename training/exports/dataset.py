"""What goes out: masked dialogues, and the facts about them that the records cannot tell."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Count

from agents.dialogue import Dialogue, Turn
from agents.errors import InputError
from agents.games.domain import unknown_name
from annotation import drops
from annotation.gold import ANNOTATED
from collection import models
from collection.models import Corpus, Label, Scheme, Source
from collection.store.labels import names_in
from collection.store.masking import Masker
from training.exports.selection import Selection

TRAIN, VALIDATION, TEST = SPLITS = ("train", "validation", "test")


@dataclass(frozen=True)
class SchemeInfo:
    key: str
    title: str
    type: str
    unit: str

    def value_on(self, unit: Turn | Dialogue) -> Any:
        """None if the turn or dialogue is not labelled under this scheme."""
        if self.key == Scheme.ACTS and isinstance(unit, Turn):
            return None if unit.acts is None else [act.to_json() for act in unit.acts]
        return unit.labels.get(self.key)

    def names_on(self, unit: Turn | Dialogue) -> list[str] | None:
        value = self.value_on(unit)
        return None if value is None else names_in(self.type, value)


@dataclass(frozen=True)
class Dataset:
    """`facts` go on the data card. Only a snapshot is `frozen`, and has splits and weights."""

    dialogues: Callable[[], Iterator[Dialogue]]
    size: int
    facts: Mapping[str, Any]
    frozen: bool = False
    splits: Mapping[str, int] = field(default_factory=dict)

    @property
    def schemes(self) -> list[SchemeInfo]:
        return [SchemeInfo(**scheme) for scheme in self.facts["schemes"]]

    def schemes_of(self, unit: str) -> list[SchemeInfo]:
        return [scheme for scheme in self.schemes if scheme.unit == unit]

    def split_of(self, dialogue: Dialogue) -> str:
        return str(dialogue.meta["split"]) if self.frozen else TRAIN

    def copies(self, *units: Turn | Dialogue) -> int:
        """How often sampling drew a dialogue, or a dialogue's turn. 0 leaves it out."""
        return int(self._product("copies", units))

    def weight(self, *units: Turn | Dialogue) -> float:
        return self._product("weight", units)

    def only(self, split: str) -> "Dataset":
        if not self.frozen:
            raise InputError("A corpus has no splits. Make a snapshot of it first.")
        if split not in self.splits:
            raise InputError(unknown_name("split", split, self.splits))
        return replace(
            self,
            dialogues=lambda: (d for d in self.dialogues() if self.split_of(d) == split),
            size=self.splits[split],
            facts={**self.facts, "only": split},
            splits={split: self.splits[split]},
        )

    def _product(self, key: str, units: tuple[Turn | Dialogue, ...]) -> float:
        product = 1.0
        for unit in units if self.frozen else ():
            product *= unit.meta.get(key, 1)
        return product


def corpus_dataset(corpus: Corpus, selection: Selection) -> Dataset:
    masker = Masker.of(corpus.project)
    rows = selection.filter.dialogues(corpus)
    size = rows.count()
    labels = Label.objects.filter(selection.label_test(), dialogue__in=rows)
    schemes = sorted(corpus.schemes.all(), key=lambda s: (s.key != Scheme.ACTS, s.key))
    facts = {
        "corpus": masker.text(corpus.name),
        "credit": corpus.credit,
        "licence": corpus.licence,
        "notes": masker.text(corpus.notes),
        "filter": masker.text(selection.filter.describe()),
        "text": selection.text,
        "labels": selection.labels,
        "schemes": [
            {"key": s.key, "title": s.title, "type": s.type, "unit": s.unit}
            for s in schemes
            if labels.filter(scheme=s).exists()
        ],
        "dropped": _dropped(corpus, selection, size, masker),
        "agreement": _agreement(corpus, selection),
    }
    return Dataset(lambda: masker.dialogues(selection.records(corpus)), size, facts)


def nothing_in(dataset: Dataset) -> str:
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in dataset.facts["dropped"])
    left_out = f" Left out: {reasons}." if reasons else ""
    return f"There is no dialogue to take from “{dataset.facts['corpus']}”.{left_out}"


def _dropped(corpus: Corpus, selection: Selection, kept: int, masker: Masker) -> list[list[Any]]:
    """Each reason with its count. A dialogue is counted under the first reason that holds."""
    simulated = selection.filter.simulated or selection.filter.source == Source.SIMULATION
    reasons: Counter[str] = Counter()
    census = corpus.dialogues.values_list("status", "source", "excluded").annotate(n=Count("pk"))
    for status, source, excluded, count in census:
        if excluded.startswith(drops.PREFIX):
            reason = "Dropped for low ratings, or for a claim to be human"
        elif excluded:
            reason = f"Excluded: {masker.text(excluded)}"
        elif status == models.Dialogue.Status.OPEN:
            reason = "Still in progress"
        elif source == Source.SIMULATION and not simulated:
            reason = "Simulated, and not asked for"
        else:
            reason = "Outside the filter"
        reasons[reason] += count
    reasons["Outside the filter"] -= kept
    return [[reason, count] for reason, count in sorted(reasons.items()) if count > 0]


def _agreement(corpus: Corpus, selection: Selection) -> list[str]:
    if not Label.objects.filter(ANNOTATED, scheme__corpus=corpus).exists():
        return []
    from annotation.agreement.summary import agreement_summary

    rows = selection.filter.dialogues(corpus)
    return [agreement.sentence() for agreement in agreement_summary(corpus, rows)]
