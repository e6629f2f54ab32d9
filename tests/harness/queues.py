"""Small corpora, queues on them, and annotators who answer through the services."""

import uuid

import pytest

from agents.dialogue import Dialogue, Turn
from annotation.queues.actions import Request, take
from annotation.queues.leases import hold
from annotation.queues.lifecycle import create_queue
from annotation.queues.slots import parts_of
from annotation.queues.tabs import queue_url
from annotation.schemes.catalogue import adopt, preset
from collection.models import Corpus
from collection.store.dialogues import save_dialogues

LINES = ("Is the lodge free in May?", "It is, for $900.", "That is too much.", "Then $850.")


def talk(key, texts=LINES, **fields):
    turns = (Turn(("traveler", "agent")[n % 2], text) for n, text in enumerate(texts))
    return Dialogue(key, tuple(turns), **fields)


def phased(key, source="import"):
    """A dialogue that comes with a phase on every turn."""
    meta = {"label_sources": {"phase": source}}
    turns = [
        Turn("agent", f"{text} {key}", labels={"phase": ["problem-solving"]}, meta=meta)
        for text in LINES
    ]
    return Dialogue(key, tuple(turns))


@pytest.fixture
def make_corpus(project):
    """`make_corpus(3)` has the dialogues d0, d1 and d2, of four turns. It takes records too."""

    def make(dialogues=2, name="trips", **options):
        if isinstance(dialogues, int):
            dialogues = [
                talk(f"d{n}", [f"{line} ({n})" for line in LINES]) for n in range(dialogues)
            ]
        corpus = Corpus.objects.create(project=project, name=name)
        save_dialogues(corpus, dialogues, **options)
        return corpus

    return make


@pytest.fixture
def make_queue(make_corpus):
    """`make_queue([anna, ben], "trip-phases", overlap=2)`. Schemes are presets' names, or rows."""

    def make(annotators, *schemes, corpus=None, kind="label", name=None, **options):
        corpus = corpus or make_corpus()
        rows = [adopt(corpus, preset(s)) if isinstance(s, str) else s for s in schemes]
        return create_queue(
            corpus, name or kind, kind, schemes=rows, annotators=annotators, **options
        )

    return make


def request(lease, kind, slot="", value=None, **rest):
    token = getattr(lease, "token", lease)
    return Request(key=uuid.uuid4().hex, lease=token, kind=kind, slot=slot, value=value, **rest)


def work_through(queue, user, answer):
    """Finish all that this person is given. `answer(dialogue_key, turn_number, field)` is a value.

    `field` is a scheme's key, "text" or "pair". If any answer is None, the dialogue is skipped
    after the others are given.
    """
    annotator = queue.annotators.get(user=user)
    keys = {str(scheme.pk): scheme.key for scheme in queue.schemes}
    while leases := hold(annotator):
        lease, requests = leases[0], []
        for slot in lease.item.asks:
            field, number = parts_of(slot)
            value = answer(lease.item.dialogue.key, number, keys.get(field, field))
            turn = lease.item.dialogue.turns.filter(number=number).first()
            edit = turn and turn.revisions.order_by("pk").last()
            if value is not None:
                requests.append(request(lease, "answer", slot, value, revision=edit and edit.pk))
        ending = "finish" if len(requests) == len(lease.item.asks) else "skip"
        assert take(annotator, [*requests, request(lease, ending)]) == {}


class Desk:
    """An annotator's page in the browser, worked by keyboard."""

    def __init__(self, open_page, queue, user, **options):
        self.page = open_page(queue_url(queue, "queues:work"), user=user, **options)
        self.saved()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def saved(self):
        """Wait until the server has everything."""
        self.page.wait_for_selector("#saving[data-state=saved]")

    def texts(self):
        """The turns on the screen. Empty when there is no dialogue to show."""
        return self.page.locator("#transcript .words").all_inner_texts()

    def answers(self):
        return self.page.locator("#transcript .answer").all_inner_texts()
