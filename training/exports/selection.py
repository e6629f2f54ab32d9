"""Which dialogues of a corpus go out, with which text and which labels."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from django.db.models import F, Q, QuerySet

from agents import dialogue as records
from agents.errors import InputError
from agents.games.domain import unknown_name
from annotation.gold import ANNOTATED, choose_gold, choose_gold_or_best, verdict_of
from collection.models import Corpus, Dialogue, Label, Source, Turn
from collection.store.batches import batches
from collection.store.filters import Filter
from collection.store.labels import answer_key, current
from collection.store.loading import STANDING, Chooser, Text, load_dialogues
from collection.store.pseudonyms import public_name

TEXTS = {"edited": "Post-edited, where there is an edit", "original": "As first written"}
LABELS = {
    "gold-or-best": "Gold where annotators judged, else the most trusted source",
    "gold": "Gold only: adjudicated, or given by most annotators",
    "best": "Gold, else the most trusted source; a tie goes to the latest",
    "all": "Gold or most trusted, with every judgement and its disagreement",
    "human": "From people here only: annotators and wizards",
    "import": "Imported only",
    "rule": "From rules only",
    "model": "From models only",
    "simulation": "From simulation only",
}

_Unit = TypeVar("_Unit", records.Turn, records.Dialogue)


@dataclass(frozen=True)
class Selection:
    """A dialogue goes out whole if any of its turns passes the filter."""

    filter: Filter = field(default_factory=Filter)
    text: Text = "edited"
    labels: str = "best"

    def __post_init__(self) -> None:
        if self.text not in TEXTS:
            raise InputError(unknown_name("choice of text", self.text, TEXTS))
        if self.labels not in LABELS:
            raise InputError(unknown_name("choice of labels", self.labels, LABELS))

    def to_json(self) -> dict[str, Any]:
        return {"filter": self.filter.to_json(), "text": self.text, "labels": self.labels}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Selection":
        return cls(Filter.from_json(data["filter"]), data["text"], data["labels"])

    def label_test(self) -> Q:
        if self.labels in Source.values:
            return Q(source=self.labels)
        return {"gold": ANNOTATED, "best": STANDING}.get(self.labels, Q())

    def records(self, corpus: Corpus) -> Iterator[records.Dialogue]:
        """Not yet masked."""
        rows = self.filter.dialogues(corpus)
        which = self.label_test()
        choose: Chooser | None = choose_gold if self.labels == "gold" else None
        if self.labels in ("gold-or-best", "all"):
            # With no annotator's label the standing ones are the answer, and load far faster.
            judged = Label.objects.filter(ANNOTATED, scheme__corpus=corpus).exists()
            which, choose = (Q(), choose_gold_or_best) if judged else (STANDING, None)
        if self.labels != "all":
            yield from load_dialogues(rows, text=self.text, labels=which, choose=choose)
            return
        ids = array("q", rows.order_by("pk").values_list("pk", flat=True).iterator())
        for batch in batches(ids, 250):
            some = Dialogue.objects.filter(pk__in=batch)
            units = _units(some)
            for record in load_dialogues(some, text=self.text, labels=which, choose=choose):
                turns = (_judged(t, units[record.id, n]) for n, t in enumerate(record.turns))
                yield _judged(replace(record, turns=tuple(turns)), units[record.id, None])


def _units(dialogues: QuerySet[Dialogue]) -> dict[tuple[str, int | None], dict[str, list[Label]]]:
    units: dict[tuple[str, int | None], dict[str, list[Label]]] = defaultdict(dict)
    labels = Label.objects.filter(dialogue__in=dialogues).annotate(
        of=F("dialogue__key"), number=F("turn__number"), key=F("scheme__key")
    )
    for label in labels.order_by("pk"):
        units[label.of, label.number].setdefault(label.key, []).append(label)
    return units


def _judged(unit: _Unit, schemes: Mapping[str, list[Label]]) -> _Unit:
    """Adds every judgement, and the schemes under which annotators, or else sources, differ."""
    judgements, disputed = {}, []
    # Those that came in with an imported file stand, until somebody judges the unit here.
    brought = unit.meta.get("judgements")
    if brought and all(g.task == Label.Task.GIVEN for labels in schemes.values() for g in labels):
        return unit
    for key, labels in sorted(schemes.items()):
        if given := current(labels):
            judgements[key] = [
                {
                    "value": label.value,
                    "source": label.source,
                    "author": public_name(label.author, label.user_id),
                    "task": label.task,
                    "text": "edited" if label.revision_id else "original",
                }
                for label in given
            ]
            if len({answer_key(label.value) for label in verdict_of(labels).votes or given}) > 1:
                disputed.append(key)
    added = {"judgements": judgements, "disputed": disputed}
    kept = {key: value for key, value in unit.meta.items() if key not in added}
    return replace(unit, meta=kept | {key: value for key, value in added.items() if value})


def check_names(wanted: Filter, corpus: Corpus) -> None:
    """A mistyped name would otherwise give an empty export, and a script would carry on."""
    if wanted.dialogues(corpus).exists():
        return
    schemes = [s for s in corpus.schemes.all() if wanted.scheme in ("", s.key)]
    turns = Turn.objects.filter(dialogue__corpus=corpus)
    known: dict[str, Iterable[str]] = {
        "scheme": corpus.schemes.values_list("key", flat=True),
        "label": [name for scheme in schemes for name in scheme.names],
        "speaker": turns.order_by("speaker").values_list("speaker", flat=True).distinct(),
        "condition": corpus.dialogues.exclude(condition="")
        .order_by("condition")
        .values_list("condition", flat=True)
        .distinct(),
        "outcome": Dialogue.Status.values,
        "source": Source.values,
        "label_source": Source.values,
    }
    for kind, names in known.items():
        if (name := getattr(wanted, kind)) and name not in names:
            raise InputError(unknown_name(kind.replace("_", " "), name, names))
