"""The job that ranks a corpus's labels by doubt, and the verify queue for the top of it."""

from collections.abc import Iterable
from typing import Any

from django.urls import reverse

from agents.errors import InputError
from annotation.models import Queue
from annotation.queues.lifecycle import create_queue
from annotation.queues.selection import Selection
from collection.models import Corpus, Label, Scheme
from collection.store.filters import Filter
from negolab.jobs import Run
from negolab.models import User
from training.ml.examples import selection_for
from training.origins import Origin
from training.trained.schemes import scheme_of

KIND = "doubts"
MOST_KEPT = 2000


def title_of(scheme: Scheme) -> str:
    return f"Doubtful “{scheme.key}” labels in {scheme.corpus}"


def params_of(scheme: Scheme) -> dict[str, Any]:
    return {"corpus_id": scheme.corpus_id, "scheme": scheme.key}


def find_doubts(run: Run, corpus: Corpus) -> dict[str, Any]:
    """The result names labels and holds no text, so a withdrawal leaves nothing behind in it."""
    from training.ml.doubts import FOLDS, doubts_of

    scheme = scheme_of(corpus, run.params["scheme"])
    Origin(corpus.name).check_size(run.project, FOLDS, "Collect or import more.")
    standing = Label.objects.filter(scheme=scheme, standing=True)
    ids = {
        (key, n): pk for key, n, pk in standing.values_list("dialogue__key", "turn__number", "pk")
    }
    dialogues = Origin(corpus.name).dialogues_in(run.project)
    selection = selection_for(dialogues, scheme.key, None)
    doubts = doubts_of(selection.among(dialogues), selection, progress=run.progress)
    ranking = [
        {"label": ids[d.dialogue, d.turn], "predicted": d.predicted, "strength": d.strength}
        | {"dialogue": d.dialogue, "turn": d.turn, "given": d.given}
        for d in doubts[:MOST_KEPT]
        if (d.dialogue, d.turn) in ids
    ]
    return {
        **params_of(scheme),
        "labels": len(doubts),
        "disputed": sum(set(d.given) != set(d.predicted) for d in doubts),
        "caveat": selection.caveat,
        "ranking": ranking,
        "url": reverse("doubts:run", args=[run.project.slug, run.job.pk]),
    }


def usual_top(result: dict[str, Any]) -> int:
    return max(1, min(round(result["labels"] / 10), len(result["ranking"])))


def verify_top(
    corpus: Corpus, result: dict[str, Any], top: int, name: str, annotators: Iterable[User] = ()
) -> Queue:
    """A label that has been corrected since the ranking is left out."""
    if not 1 <= top <= len(result["ranking"]):
        raise InputError(f"Choose from 1 to {len(result['ranking']):,} labels to verify.")
    ranked = [row["label"] for row in result["ranking"][:top]]
    standing = set(Label.objects.filter(pk__in=ranked, standing=True).values_list("pk", flat=True))
    if not standing:
        raise InputError("All these labels have been changed or deleted since. Rank them again.")
    selection = Selection(
        Filter(simulated=not corpus.dialogues.usable().exists()),
        labels=tuple(pk for pk in ranked if pk in standing),
        least_confident=True,
    )
    schemes = [scheme_of(corpus, result["scheme"])]
    return create_queue(
        corpus, name, Queue.Kind.VERIFY, schemes=schemes, annotators=annotators, selection=selection
    )
