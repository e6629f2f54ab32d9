"""How much post-editors changed, by who wrote the text and by what it was meant to do."""

from collections import defaultdict
from dataclasses import dataclass, field

from rapidfuzz.distance import Levenshtein

from annotation.judgements import answers_in
from annotation.models import Queue
from annotation.queues.slots import TEXT, slot_of
from collection.models import Label, Scheme
from collection.store.batches import batches
from collection.store.labels import unpack
from collection.store.pseudonyms import public_name
from negolab.models import User

_INTENT_KEYS = (Scheme.ACTS, "intent")


@dataclass
class Tally:
    """Of the turns that were reviewed. A word edit inserts, deletes or replaces one word."""

    turns: int = 0
    edited: int = 0
    words: int = 0
    word_edits: int = 0
    flagged: int = 0

    def add(self, original: str, text: str, flagged: bool) -> None:
        self.turns += 1
        self.edited += text != original
        self.words += len(original.split())
        self.word_edits += Levenshtein.distance(original.split(), text.split())
        self.flagged += flagged

    @property
    def turn_rate(self) -> float:
        return self.edited / self.turns if self.turns else 0.0

    @property
    def word_rate(self) -> float:
        return self.word_edits / self.words if self.words else 0.0


@dataclass
class EditRates:
    overall: Tally = field(default_factory=Tally)
    by_writer: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    by_intent: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    by_editor: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))


def edit_rates(queue: Queue) -> EditRates:
    """Each turn's latest review against its original. It counts under each of its intents."""
    answers = answers_in(queue)
    flagged = set(answers.exclude(scheme=None).values_list("turn", flat=True))
    reviews = answers.filter(slot__startswith=slot_of(TEXT)).order_by("pk")
    columns = ("turn", "turn__text", "value", "turn__source", "turn__author", "lease__user")
    latest = {row[0]: row for row in reviews.values_list(*columns).iterator()}
    editors = User.objects.in_bulk({row[-1] for row in latest.values()})
    rates = EditRates()
    for batch in batches(latest, 500):
        labels = Label.objects.filter(turn__in=batch, scheme__key__in=_INTENT_KEYS, standing=True)
        intents = {turn: unpack(names) for turn, names in labels.values_list("turn", "names")}
        for turn, original, text, source, author, editor in map(latest.__getitem__, batch):
            writer = f"{public_name(author)} ({source})" if author else source
            tallies = [
                rates.overall,
                rates.by_writer[writer],
                rates.by_editor[str(editors[editor])],
            ]
            tallies += [rates.by_intent[name] for name in intents.get(turn) or ["(no intent)"]]
            for tally in tallies:
                tally.add(original, text, turn in flagged)
    return rates
