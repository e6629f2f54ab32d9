"""The two-step annotation of "TRIP Negotiator": a model proposes labels, and people verify them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from django.db import transaction
from django.utils.text import slugify

from agents import dialogue as records
from agents.errors import InputError
from agents.understanding import understander_of
from agents.understanding.manifest import ACTS
from agents.understanding.replay import replayed, understood
from agents.understanding.rules import Rules
from agents.understanding.understander import Understander
from annotation.models import Queue
from annotation.queues.lifecycle import create_queue, staff_for
from annotation.queues.selection import Selection
from annotation.schemes.catalogue import adopt
from collection.models import Corpus, Dialogue, Label, Revision, Scheme, Source
from collection.store.dialogues import load_dialogue
from collection.store.filters import Filter
from collection.store.labels import add_label
from collection.store.schemes import SchemeSpec, acts_scheme, widen_scheme
from negolab.jobs import Run
from negolab.models import TrainedModel
from training.trained.mistakes import source_of

_PEOPLE = (Source.HUMAN, Source.IMPORT)
_NAMED = (Scheme.Type.SET, Scheme.Type.SINGLE)


def prelabel(run: Run) -> dict[str, Any]:
    model = run.project.trained_models.filter(pk=run.params["model_id"]).first()
    corpus = run.project.corpora.filter(pk=run.params["corpus_id"]).first()
    if model is None or corpus is None:
        raise InputError("That model or corpus has been deleted.")
    simulated = not corpus.dialogues.usable().exists()
    rows = corpus.dialogues.usable(simulated=simulated).order_by("pk")
    if model.manifest["scheme"] == ACTS and (game := model.manifest["game"]):
        rows = rows.filter(game=game)
        if not rows.exists():
            raise InputError(f"“{model}” reads the game “{game}”, and “{corpus}” has none of it.")
    run.progress(0, "Loading the model")
    reader, scheme = understander_of(model.folder), _scheme(model, corpus)
    wanted = _wanted(scheme.key, model, run.params["labelled_too"])
    ids, turns = list(rows.values_list("pk", flat=True)), 0
    for done, pk in enumerate(ids):
        run.progress(0.95 * done / len(ids), "Labelling")
        if row := rows.filter(pk=pk).first():
            turns += _propose(row, reader, model, scheme, wanted)
    if not turns:
        raise InputError(
            f"“{corpus}” has no turn for this model that people have not labelled already. "
            "To have their labels checked against it, include labelled turns."
        )
    queue = _queue(run, model, scheme, Filter(simulated=simulated))
    run.log(f"Proposed labels for {turns:,} turns. The queue “{queue}” has the least sure first.")
    return {"turns": turns, "queue": queue.name, "url": queue.get_absolute_url()}


def _scheme(model: TrainedModel, corpus: Corpus) -> Scheme:
    """With the definitions that the training data had, where that is still there."""
    key, labels = model.manifest["scheme"], model.manifest["labels"]
    if key == ACTS:
        return acts_scheme(corpus, labels)
    for place in filter(None, (corpus, source_of(model))):
        scheme = place.schemes.filter(key=key, unit=Scheme.Unit.TURN, type__in=_NAMED).first()
        if scheme and set(labels) <= set(scheme.names):
            return scheme if place == corpus else _adopted(corpus, SchemeSpec.of(scheme))
    options = [{"name": label} for label in labels]
    return _adopted(corpus, SchemeSpec(key, type=Scheme.Type.SET, options=options))


def _adopted(corpus: Corpus, spec: SchemeSpec) -> Scheme:
    """An imported scheme lists only the labels that have come up so far."""
    names = {option["name"] for option in spec.options}
    held = corpus.schemes.filter(key=spec.key, unit=spec.unit, type__in=_NAMED).first()
    if held and set(held.names) <= names:
        several = Scheme.Type.SET in (held.type, spec.type)
        return widen_scheme(corpus, replace(spec, type=Scheme.Type.SET if several else spec.type))
    return adopt(corpus, spec)


def _wanted(key: str, model: TrainedModel, labelled_too: bool) -> Callable[[records.Turn], bool]:
    speaker = model.manifest["trained_on"].get("speaker")

    def wanted(turn: records.Turn) -> bool:
        # A live agent's acts are known, and need no guess.
        known = key == ACTS and "move" in turn.meta
        labelled = turn.meta.get("label_sources", {}).get(key) in _PEOPLE
        readable = bool(turn.text.strip()) and speaker in (None, turn.speaker)
        return readable and not known and (labelled_too or not labelled)

    return wanted


def _propose(
    row: Dialogue,
    reader: Understander,
    model: TrainedModel,
    scheme: Scheme,
    wanted: Callable[[records.Turn], bool],
) -> int:
    # Revisions come first, so that an edit made meanwhile leaves the label stale.
    edits = Revision.objects.filter(turn__dialogue=row).order_by("pk")
    revisions = dict(edits.values_list("turn", "pk"))
    dialogue, key = load_dialogue(row), model.manifest["scheme"]
    ids = row.turns.order_by("number").values_list("pk", flat=True)
    places = [(n, pk) for n, pk in enumerate(ids) if wanted(dialogue.turns[n])]
    made = {"source": Source.MODEL, "author": model.name, "task": Label.Task.PREDICTED}
    given = set(row.labels.filter(scheme=scheme, **made).values_list("turn", "revision"))
    if missing := [(n, pk) for n, pk in places if (pk, revisions.get(pk)) not in given]:
        # An SVM of another scheme looks at the earlier acts, as it does in `negolab understand`.
        read = replayed(dialogue if key == ACTS else understood(dialogue, Rules()), reader, wanted)
        with transaction.atomic():
            for number, pk in missing:
                turn = read.turns[number]
                acts = [act.to_json() for act in turn.acts or ()]
                label = Label(scheme=scheme, dialogue=row, turn_id=pk, **made)
                label.value = acts if key == ACTS else turn.labels[key]
                label.revision_id, label.confidence = (
                    revisions.get(pk),
                    turn.meta["confidence"][key],
                )
                add_label(label)
    return len(places)


def _queue(run: Run, model: TrainedModel, scheme: Scheme, dialogues: Filter) -> Queue:
    corpus, kept = scheme.corpus, run.folder / "queue"
    assert corpus is not None
    # The name is kept, so that an attempt that follows a finished one makes no second queue.
    name = kept.read_text() if kept.exists() else ""
    if queue := corpus.queues.filter(name=name).first():
        return queue
    taken = set(run.project.queues.values_list("name", flat=True))
    name = next(name for name in _names(corpus, model) if name not in taken)
    kept.write_text(name)
    return create_queue(
        corpus,
        name,
        Queue.Kind.VERIFY,
        schemes=[scheme],
        annotators=[user for user in staff_for(corpus) if user == run.job.created_by],
        selection=Selection(dialogues, proposer=Source.MODEL, least_confident=True),
    )


def _names(corpus: Corpus, model: TrainedModel) -> Iterator[str]:
    stem = slugify(f"verify {corpus.name[:30]} {model.name[:30]}")[:72]
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))
