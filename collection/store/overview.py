"""Counts a corpus: outcomes, speakers, lengths and labels.

A small corpus is counted afresh each time. A large one's counts are kept in a Tally, under a stamp
that changes with its dialogues, labels and edits, so no writer has to remember to clear them.
"""

import hashlib
import json
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, replace

from django.db.models import Count, Max, Sum

from collection.models import Corpus, Dialogue, Label, Revision, Source, Tally
from collection.store.filters import Filter
from collection.store.labels import unpack

SMALL = 500
_TALLIES_KEPT = 50
_SPEAKERS_KEPT = 50

Counts = dict[str, int]


@dataclass(frozen=True)
class Overview:
    """Turns are those with text. A length is the key of how many have it.

    `labels` maps scheme, speaker and name to the number of units with that label standing. The
    speaker is "" for a dialogue's label, and for all but the commonest speakers.
    """

    dialogues: int
    turns: int
    outcomes: Counts
    conditions: Counts
    speakers: Counts
    sources: Counts
    words_per_turn: Counts
    turns_per_dialogue: Counts
    labels: dict[str, dict[str, Counts]]
    label_sources: dict[str, Counts]

    def label_counts(self, scheme: str) -> Counter[str]:
        return sum(map(Counter, self.labels.get(scheme, {}).values()), Counter())


@dataclass(frozen=True)
class Census:
    """How many dialogues a corpus has, by whether they are in use."""

    usable: int
    simulated: int
    in_progress: int
    excluded: int
    stamp: str

    @property
    def small(self) -> bool:
        return self.usable + self.simulated <= SMALL


def census_of(corpus: Corpus) -> Census:
    groups = corpus.dialogues.values_list("status", "source", "excluded")
    rows = sorted(groups.annotate(Count("pk"), Sum("pk")))
    kinds: Counter[str] = Counter()
    for status, source, excluded, count, _ in rows:
        finished = "excluded" if excluded else "simulated" if source == Source.SIMULATION else ""
        kinds["open" if status == Dialogue.Status.OPEN else finished] += count
    newest = [scheme.labels.aggregate(Max("pk")) for scheme in corpus.schemes.order_by("pk")]
    stamp = _digest([rows, newest, Revision.objects.aggregate(Max("pk"))])
    return Census(kinds[""], kinds["simulated"], kinds["open"], kinds["excluded"], stamp)


def ready_overview(corpus: Corpus, wanted: Filter, census: Census) -> Overview | None:
    """The counts if they can be had at once."""
    if census.small:
        return _count(corpus, wanted)
    tally = corpus.tallies.filter(key=_key(wanted, census), stamp=census.stamp).first()
    return Overview(**tally.counts) if tally else None


def overview_of(corpus: Corpus, wanted: Filter, census: Census | None = None) -> Overview:
    census = census or census_of(corpus)
    if overview := ready_overview(corpus, wanted, census):
        return overview
    overview = _count(corpus, wanted)
    defaults = {"stamp": census.stamp, "counts": asdict(overview), "whole": _is_whole(wanted)}
    corpus.tallies.update_or_create(key=_key(wanted, census), defaults=defaults)
    old = corpus.tallies.filter(whole=False).order_by("-pk").values_list("pk", flat=True)
    if surplus := list(old[_TALLIES_KEPT:]):
        Tally.objects.filter(pk__in=surplus).delete()
    return overview


def rough_overview(corpus: Corpus, census: Census) -> Overview:
    """The whole corpus, simulated dialogues too, as last counted. Enough to offer choices from."""
    everything = Filter(simulated=True)
    tally = None if census.small else corpus.tallies.filter(key=_key(everything, census)).first()
    return Overview(**tally.counts) if tally else overview_of(corpus, everything, census)


def mean_length(lengths: Counts) -> float | None:
    total = sum(lengths.values())
    return sum(int(length) * count for length, count in lengths.items()) / total if total else None


def _is_whole(wanted: Filter) -> bool:
    return replace(wanted, simulated=False) == Filter()


def _key(wanted: Filter, census: Census) -> str:
    return _digest((wanted if census.simulated else replace(wanted, simulated=False)).to_json())


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()


def _count(corpus: Corpus, wanted: Filter) -> Overview:
    dialogues, turns = wanted.dialogues(corpus), wanted.turns(corpus)
    outcomes: Counter[str] = Counter()
    conditions: Counter[str] = Counter()
    for status, condition, count in dialogues.values_list("status", "condition").annotate(
        Count("pk")
    ):
        outcomes[status] += count
        conditions[condition] += count

    revisions = Revision.objects.filter(turn__dialogue__corpus=corpus).order_by("pk")
    edits = dict(revisions.values_list("turn", "text"))
    speakers: Counter[str] = Counter()
    sources: Counter[str] = Counter()
    words: Counter[int] = Counter()
    sizes: Counter[int] = Counter()
    rows = turns.exclude(text="").values_list("pk", "dialogue", "speaker", "source", "text")
    for pk, dialogue_id, speaker, source, text in rows.iterator():
        if length := len(edits.get(pk, text).split()):
            speakers[speaker] += 1
            sources[source] += 1
            words[length] += 1
            sizes[dialogue_id] += 1
    main_speakers = dict(speakers.most_common(_SPEAKERS_KEPT))

    labels: dict[str, dict[str, Counts]] = {}
    label_sources: dict[str, Counts] = {}
    for scheme in corpus.schemes.all():
        standing = Label.objects.filter(scheme=scheme, standing=True)
        if scheme.unit == scheme.Unit.TURN and wanted.turn_test(corpus):
            standing = standing.filter(turn__in=turns)
        else:
            standing = standing.filter(dialogue__in=dialogues)
        by_speaker: dict[str, Counter[str]] = defaultdict(Counter)
        by_source: Counter[str] = Counter()
        groups = standing.values_list("names", "turn__speaker", "source", "meta__unsure")
        for names, speaker, source, unsure, count in groups.annotate(Count("pk")):
            # An unsure reading is not a label, as in `agents.balance`.
            if not unsure:
                by_source[source] += count
                counts = by_speaker[speaker if speaker in main_speakers else ""]
                counts.update(dict.fromkeys(unpack(names), count))
        if by_source:
            labels[scheme.key] = {speaker: dict(counts) for speaker, counts in by_speaker.items()}
            label_sources[scheme.key] = dict(by_source)

    return Overview(
        dialogues=outcomes.total(),
        turns=words.total(),
        outcomes=dict(outcomes),
        conditions={name: count for name, count in conditions.items() if name},
        speakers=main_speakers,
        sources=dict(sources),
        words_per_turn={str(length): count for length, count in words.items()},
        turns_per_dialogue={str(size): count for size, count in Counter(sizes.values()).items()},
        labels=labels,
        label_sources=label_sources,
    )
