"""A small corpus for `negolab demo`, with a queue of each kind that is partly done."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import yaml
from django.db import transaction

from agents.dialogue import Dialogue, Turn
from annotation.models import Queue
from annotation.queues.lifecycle import create_queue
from annotation.queues.selection import Selection
from annotation.queues.simulated import simulated_annotators, work
from annotation.schemes.catalogue import adopt, preset
from collection.demo import synthesized
from collection.models import Corpus, Source
from collection.models import Dialogue as Stored
from collection.store.staging import add_all
from negolab.models import Project

CORPUS = "sample-trips"
_AGENT = Selection(speakers=("agent",))
_RATINGS = ("turn-fluency", "turn-naturalness", "dialogue-fairness")
Kind = Queue.Kind


def seed(project: Project) -> None:
    """Only beside the demo's own corpus, and only while nobody has made a queue."""
    if project.queues.exists() or (planned := synthesized(project)) is None:
        return
    samples = list(_samples())
    if Stored.objects.filter(corpus__project=project, corpus__name=CORPUS).exclude(
        key__in=[sample.id for sample in samples]
    ):
        return
    corpus, _ = add_all(project, CORPUS, samples, source=Source.MODEL, author="demo sample")
    _queues(corpus, planned)


def _samples() -> Iterator[Dialogue]:
    samples = yaml.safe_load(Path(__file__).with_name("samples.yaml").read_text(encoding="utf-8"))
    for key, one in samples.items():
        turns = tuple(map(Turn, cycle(("traveler", "agent")), one["turns"]))
        yield Dialogue(key, turns, scenario=one["scenario"])


@transaction.atomic
def _queues(faulty: Corpus, planned: Corpus) -> None:
    """Each with the dialogues that two simulated annotators finish. The rest is the visitor's."""
    plans = [
        (Kind.RATE, faulty, _RATINGS, _AGENT, 3),
        (Kind.POST_EDIT, faulty, (), Selection(), 1),
        (Kind.VERIFY, planned, ("trip-phases",), _AGENT, 1),
        (Kind.LABEL, planned, ("trip-strategies",), _AGENT, 3),
        (Kind.ADJUDICATE, planned, ("trip-strategies",), _AGENT, 0),
        (Kind.COMPARE, faulty, (), Selection(), 2),
    ]
    with simulated_annotators(faulty.project, 2) as crew:
        for kind, corpus, names, selection, done in plans:
            queue = create_queue(
                corpus,
                f"sample-{kind}",
                kind,
                schemes=[adopt(corpus, preset(name)) for name in names],
                annotators=crew,
                selection=selection,
                overlap=2 if kind == Kind.COMPARE else 3,
                rival=planned if kind == Kind.COMPARE else None,
            )
            for annotator in queue.annotators.order_by("pk")[: queue.overlap]:
                work(annotator, done)
