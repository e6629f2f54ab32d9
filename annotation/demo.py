"""A small corpus and three queues for `negolab demo`."""

from itertools import cycle
from pathlib import Path

import yaml

from agents.dialogue import Dialogue, Turn
from annotation.models import Queue
from annotation.queues.lifecycle import create_queue
from annotation.schemes.catalogue import adopt, preset
from collection.models import Source
from collection.store.staging import add_all
from negolab.models import Project

CORPUS = "sample-trips"
QUEUES = {
    Queue.Kind.RATE: ("turn-fluency", "turn-naturalness", "dialogue-fairness"),
    Queue.Kind.POST_EDIT: (),
    Queue.Kind.LABEL: ("trip-intents",),
}


def seed(project: Project) -> None:
    if project.corpora.filter(name=CORPUS).exists():
        return
    samples = yaml.safe_load(Path(__file__).with_name("samples.yaml").read_text(encoding="utf-8"))
    dialogues = [
        Dialogue(
            key,
            tuple(map(Turn, cycle(("traveler", "agent")), one["turns"])),
            scenario=one["scenario"],
        )
        for key, one in samples.items()
    ]
    corpus, _ = add_all(project, CORPUS, dialogues, source=Source.MODEL, author="demo sample")
    for kind, names in QUEUES.items():
        if not project.queues.filter(name=f"sample-{kind}").exists():
            schemes = [adopt(corpus, preset(name)) for name in names]
            create_queue(corpus, f"sample-{kind}", kind, schemes=schemes)
