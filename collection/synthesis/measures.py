"""A corpus's variety and grounding. A job measures them, because METEOR loads WordNet."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Count, Max, Q, Sum

from agents.dialogue import Dialogue
from agents.synthesis.fidelity import Fidelity
from agents.synthesis.variety import Variety, variety_of
from collection.models import Corpus, Revision
from collection.store.loading import load_dialogues

_KEY = "variety"


@dataclass(frozen=True)
class Measures:
    """`fidelity` is the JSON of a `Fidelity`. `outdated`: the corpus has changed since."""

    variety: Variety
    fidelity: dict[str, Any]
    outdated: bool


def measure(corpus: Corpus, progress: Callable[[float], None] = lambda _: None) -> None:
    stamp, dialogues, fidelity = _stamp(corpus), corpus.dialogues.usable(), Fidelity()
    total = dialogues.count()

    def records() -> Iterator[Dialogue]:
        for done, record in enumerate(load_dialogues(dialogues, labels=Q(pk__in=()))):
            progress(0.8 * done / max(total, 1))
            yield record

    variety = variety_of(fidelity.counting(records()))
    counts = {"variety": asdict(variety), "fidelity": fidelity.to_json()}
    corpus.tallies.update_or_create(
        key=_KEY, defaults={"stamp": stamp, "counts": counts, "whole": True}
    )


def measures_of(corpus: Corpus) -> Measures | None:
    if not (tally := corpus.tallies.filter(key=_KEY).first()):
        return None
    variety = Variety(**tally.counts["variety"])
    return Measures(variety, tally.counts["fidelity"], tally.stamp != _stamp(corpus))


def _stamp(corpus: Corpus) -> str:
    dialogues = corpus.dialogues.usable().aggregate(Count("pk"), Sum("pk"))
    edits = Revision.objects.filter(turn__dialogue__corpus=corpus).aggregate(Max("pk"))
    return hashlib.sha256(repr((dialogues, edits)).encode()).hexdigest()
