"""Turns what annotators said, in one queue or in a whole corpus, into ratings."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotation.agreement.options import Level
from annotation.agreement.ratings import Category, Ints, Ratings, Sample
from annotation.agreement.words import by_word
from annotation.comparisons import side_names
from annotation.judgements import Judgement, judgements
from annotation.models import Queue
from annotation.queues.slots import FIRST, SECOND, TIE
from collection.models import Dialogue, Label, Scheme
from collection.store.batches import batches
from collection.store.labels import BY_ANNOTATOR, answer_key
from negolab.models import User

TASKS = {Label.Task.BLIND.value: "Blind labels", Label.Task.VERIFIED.value: "Corrected suggestions"}

_SEEN = (
    "These annotators corrected suggestions. Seeing the same suggestion makes people agree, so do "
    "not report this as the reliability of blind labels."
)
_HOW: dict[str, str] = {
    Scheme.Type.ACTS: "Two acts are the same if intent, issue and value are. Labels are intents.",
    Scheme.Type.SPANS: "Each word or punctuation mark takes the label of the spans that touch it.",
    Scheme.Type.ORDINAL: "Weighted kappas use the scheme's whole scale, unused points too.",
}


def queue_sample(queue: Queue, scheme: Scheme | None) -> Sample:
    """Without a scheme: the votes on a Compare queue's pairs."""
    said = list(judgements(queue, scheme))
    if scheme is not None:
        return _sample(said, scheme, queue.task)
    sides = vote_names(queue)
    ratings = _ratings(
        [vote._replace(dialogue=vote.unit) for vote in said],
        Level.NOMINAL,
        lambda side: Category.single(sides[side]),
        list(map(Category.single, sides.values())),
    )
    note = "A vote names the side that was chosen, wherever on the screen that was shown."
    return Sample(queue.question, ratings, "pair", "pair", queue.task, [note])


def vote_names(queue: Queue) -> dict[str, str]:
    first, second = side_names(queue)
    return {FIRST: f"First: {first}", SECOND: f"Second: {second}", TIE: "Tie"}


def corpus_sample(scheme: Scheme, task: str, dialogues: QuerySet[Dialogue]) -> Sample:
    """People's labels from every queue. Whatever a machine, a wizard or a file gave stays out."""
    rows = _by_people(scheme, task).filter(dialogue__in=dialogues.values("pk")).order_by("pk")
    # Post-editors record only what they flag, so they could never be seen to differ.
    editing = Queue.objects.filter(corpus=scheme.corpus_id, kind=Queue.Kind.POST_EDIT)
    for name in (queue.name for queue in editing if scheme.pk in queue.scheme_ids):
        rows = rows.exclude(pk__in=_by_people(scheme, task).filter(meta__queue=name).values("pk"))
    unit = "turn" if scheme.unit == Scheme.Unit.TURN else "dialogue_id"
    fields = (unit, "dialogue", "author", Cast("value", TextField()), "created_at", "revision")
    parsed, latest = lru_cache(maxsize=4096)(json.loads), {}
    authors: dict[str, int] = {}
    for key, dialogue, author, raw, time, revision in rows.values_list(*fields).iterator(5000):
        rater, value = authors.setdefault(author, len(authors)), parsed(raw or "null")
        latest[key, rater] = Judgement(key, dialogue, rater, value, task, time, revision)
    members = User.objects.filter(memberships__project=scheme.project_id)
    known = {user.pseudonym: user.username for user in members}
    names = {rater: known.get(author, author) for author, rater in authors.items()}
    return _sample(
        [said for said in latest.values() if said.value is not None], scheme, task, names
    )


def suggestions_kept(queue: Queue, scheme: Scheme) -> tuple[int, int]:
    """How many of a Verify queue's answers equal the suggestion, and how many there are."""
    labels = _by_people(scheme, queue.task).filter(meta__queue=queue.name).order_by("pk")
    unit = "turn" if scheme.unit == Scheme.Unit.TURN else "dialogue"
    offered = {(u, by): pk for u, by, pk in labels.values_list(unit, "user", "meta__proposal")}
    proposals: dict[int, str] = {}
    for batch in batches(sorted(filter(None, set(offered.values()))), 5000):
        rows = Label.objects.filter(pk__in=batch).values_list("pk", "value")
        proposals.update((pk, answer_key(value)) for pk, value in rows)
    kept = [
        proposals[pk] == answer_key(said.value)
        for said in judgements(queue, scheme)
        if (pk := offered.get((said.unit, said.annotator))) in proposals
    ]
    return sum(kept), len(kept)


def _by_people(scheme: Scheme, task: str) -> QuerySet[Label]:
    return Label.objects.filter(BY_ANNOTATOR, scheme=scheme, task=task)


def _sample(
    said: list[Judgement], scheme: Scheme, task: str, names: dict[int, str] | None = None
) -> Sample:
    current, unit, others = _on_newest_text(said), str(scheme.unit), {}
    turns = None
    singles = [Category.single(name) for name in scheme.names]
    match scheme.type:
        case Scheme.Type.ORDINAL:
            points = {float(name): Category.single(name, float(name)) for name in scheme.names}
            ratings = _ratings(
                current,
                Level.ORDINAL,
                lambda value: points.get(value) or Category.single(f"{value:g}", value),
                list(points.values()),
                names,
            )
        case Scheme.Type.SINGLE:
            ratings = _ratings(current, Level.NOMINAL, _named, singles, names)
        case Scheme.Type.ACTS:
            ratings = _ratings(current, Level.SET, _acts, singles, names)
            others["intents alone, MASI"] = _labels_alone(ratings)
        case Scheme.Type.SPANS:
            whole = _ratings(current, Level.SET, _spans, [], names)
            (ratings, turns), unit = by_word(current, whole, singles), "word"
            others["exact spans by turn, MASI"] = whole
        case _:
            ratings = _ratings(current, Level.SET, _named, singles, names)
    notes = [_SEEN] * (task == Label.Task.VERIFIED) + [_HOW.get(scheme.type, "")]
    dropped = {"labels of a text that was edited and labelled again": len(said) - len(current)}
    return Sample(
        scheme.title,
        ratings,
        unit,
        "dialogue",
        task,
        list(filter(None, notes)),
        dropped,
        others,
        turns=turns,
    )


def _on_newest_text(said: list[Judgement]) -> list[Judgement]:
    """People who read different texts did not rate the same thing."""
    newest: dict[int, int] = {}
    for answer in said:
        if answer.revision and answer.revision > newest.get(answer.unit, 0):
            newest[answer.unit] = answer.revision
    return [answer for answer in said if answer.revision == newest.get(answer.unit)]


def _named(names: list[str]) -> Category:
    return Category.of_set(frozenset(names))


def _acts(acts: list[dict[str, Any]]) -> Category:
    def spelt(act: dict[str, Any]) -> str:
        issue, value = act.get("issue"), act.get("value")
        value = int(value) if isinstance(value, float) and value.is_integer() else value
        if issue is None and value is None:
            return str(act["intent"])
        return f"{act['intent']}({issue or ''}{'' if value is None else f' = {value}'})"

    return Category.of_set(frozenset(map(spelt, acts)), frozenset(act["intent"] for act in acts))


def _spans(spans: list[dict[str, Any]]) -> Category:
    members = (f"“{span['text']}” at {span['start']}: {span['label']}" for span in spans)
    return Category.of_set(frozenset(members), frozenset(span["label"] for span in spans))


def _ratings(
    said: Sequence[Judgement],
    level: Level,
    category_of: Callable[[Any], Category],
    known: Sequence[Category],
    names: dict[int, str] | None = None,
) -> Ratings:
    # Equal answers mostly share one object, so each is read once.
    found = {key: category_of(value) for key, value in {id(s.value): s.value for s in said}.items()}
    categories = [*known, *sorted(set(found.values()) - set(known), key=lambda c: c.name)]
    if level == Level.ORDINAL:
        categories.sort(key=lambda category: category.number or 0)
    index = {category: n for n, category in enumerate(categories)}
    codes = {key: index[category] for key, category in found.items()}
    people = {answer.annotator for answer in said}
    if names is None:
        names = dict(User.objects.filter(pk__in=people).values_list("pk", "username"))
    raters = {pk: n for n, pk in enumerate(sorted(people, key=names.__getitem__))}
    return Ratings(
        level,
        categories,
        [names[pk] for pk in raters],
        unit=_ints(answer.unit for answer in said),
        cluster=_ints(answer.dialogue for answer in said),
        rater=_ints(raters[answer.annotator] for answer in said),
        value=_ints(codes[id(answer.value)] for answer in said),
        time=np.array([answer.time.timestamp() for answer in said], float),
    )


def _labels_alone(ratings: Ratings) -> Ratings:
    index: dict[frozenset[str], int] = {}
    codes = _ints(index.setdefault(c.labels, len(index)) for c in ratings.categories)
    return replace(
        ratings, categories=list(map(Category.of_set, index)), value=codes[ratings.value]
    )


def _ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)
