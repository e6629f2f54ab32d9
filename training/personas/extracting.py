"""Extracts the personas of a corpus, stores them as a model's labels, and queues them."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from agents import persona
from agents.errors import InputError
from agents.games import game_of
from agents.persona.persona import SIDES, Comparison, planned, traveler_turns
from agents.synthesis.grounding import travel_game
from annotation.models import Queue
from annotation.queues.lifecycle import create_queue, staff_for, top_up
from annotation.queues.selection import Selection
from collection.formats.format import options
from collection.models import Corpus, Dialogue, Label, Scheme, Source
from collection.store.batches import batches
from collection.store.filters import Filter
from collection.store.predictions import Prediction, store_predictions, stored_turns
from collection.store.schemes import SchemeSpec, widen_scheme
from training.soft.embedders import embedder_for, missing_for, offered

KIND = "personas"
_KEYS = {"likes": "persona", "dislikes": "dislikes"}
_DIALOGUES_AT_ONCE = 50
_GUIDELINES = (
    "A model read these from the traveler's words. A turn should list all that the traveler has "
    "shown to like, or to dislike, up to and including that turn. A mere question is neither."
)


def missing() -> str:
    return persona.missing() or missing_for(offered()[0])


def travel_dialogues(corpus: Corpus) -> QuerySet[Dialogue]:
    """Simulated ones only if it has no others."""
    rows = corpus.dialogues.filter(game="travel")
    return rows.usable(simulated=not rows.usable().exists())


def check_corpus(corpus: Corpus) -> None:
    if not travel_dialogues(corpus).exists():
        raise InputError(f"“{corpus.name}” has no dialogue of the travel game.")
    if reason := missing():
        raise InputError(reason)


def extract_personas(corpus: Corpus, progress: Callable[[float, str], None]) -> dict[str, Any]:
    """A second run adds only the labels that differ, such as those of edited turns."""
    check_corpus(corpus)
    progress(0, "Loading the models")
    from agents.persona.extraction import Extractor
    from agents.persona.sentiment import load_sentiment

    extractor = Extractor(embedder_for(corpus, offered()[0]), load_sentiment())
    author = f"{extractor.embedder.name} + {extractor.sentiment.name}"
    rows, keys, comparison = travel_dialogues(corpus), _keys(corpus), Comparison()
    total, done, turns = rows.count(), 0, 0
    for batch in batches(stored_turns(rows), _DIALOGUES_AT_ONCE):
        progress(done / total, f"{done:,} of {total:,} dialogues")
        talks = [
            (
                travel_game(game_of("travel", dialogue.scenario)).package,
                [dialogue.turns[number].text for number in traveler_turns(dialogue)],
            )
            for dialogue, _ in batch
        ]
        placed = []
        for (dialogue, places), found in zip(batch, extractor.personas(talks), strict=True):
            numbered = zip(traveler_turns(dialogue), found, strict=True)
            placed += [(places[number], persona) for number, persona in numbered]
            if meant := planned(dialogue):
                comparison.add(found[-1], meant[-1])
        parts = {part.name for sold, _ in talks for part in (*sold.services, *sold.amenities)}
        for side in SIDES:
            spec = SchemeSpec(keys[side], type=Scheme.Type.SET, options=options(*sorted(parts)))
            labels = [Prediction(at, list(getattr(p, side)), p.confidence) for at, p in placed]
            store_predictions(
                widen_scheme(corpus, spec), labels, source=Source.MODEL, author=author
            )
        done, turns = done + len(batch), turns + len(placed)
    if not turns:
        raise InputError(f"No speaker in “{corpus.name}” is called “traveler”.")
    report = {"corpus": corpus.name, "dialogues": done, "turns": turns, "models": author}
    queue = _queue(corpus, list(keys.values()))
    report |= {"schemes": [*keys.values()], "queue": queue.name, "url": queue.get_absolute_url()}
    return report | {"against_plan": comparison.to_json() if comparison.dialogues else None}


def _keys(corpus: Corpus) -> dict[str, str]:
    """A model's labels would outrank a plan's, so personas that are there keep their scheme."""
    given = Label.objects.filter(scheme__corpus=corpus, scheme__key__in=_KEYS.values())
    taken = given.filter(source__in=[Source.RULE, Source.IMPORT]).exists()
    return {side: f"extracted_{key}" if taken else key for side, key in _KEYS.items()}


def _queue(corpus: Corpus, keys: list[str]) -> Queue:
    schemes = [corpus.schemes.get(key=key) for key in keys]
    for queue in Queue.objects.filter(corpus=corpus, kind=Queue.Kind.VERIFY).order_by("pk"):
        if queue.schemes == schemes and queue.state != Queue.State.CLOSED:
            top_up(queue)
            return queue
    taken = set(Queue.objects.filter(project=corpus.project).values_list("name", flat=True))
    names = ("personas", *(f"personas-{n}" for n in range(2, len(taken) + 2)))
    simulated = not corpus.dialogues.filter(game="travel").usable().exists()
    return create_queue(
        corpus,
        next(name for name in names if name not in taken),
        Queue.Kind.VERIFY,
        schemes=schemes,
        annotators=staff_for(corpus),
        selection=Selection(
            Filter(simulated=simulated), proposer=Source.MODEL, least_confident=True
        ),
        guidelines=_GUIDELINES,
    )


def title_of(corpus: Corpus) -> str:
    return f"Extract the personas of {corpus.name}"
