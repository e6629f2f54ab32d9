"""One page of a corpus's dialogues, each with a line of its text."""

import re
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Q

from collection.models import Corpus, Dialogue, Revision, Turn
from collection.store.filters import Filter

PAGE = 25
_BEFORE, _LENGTH = 60, 200


@dataclass(frozen=True)
class Entry:
    """`excerpt` is the text before, of and after the words that were searched for."""

    dialogue: Dialogue
    turns: int
    turn: Turn | None
    excerpt: tuple[str, str, str]


@dataclass(frozen=True)
class Page:
    """`before` and `after` are the IDs from which the neighbouring pages, if any, go on."""

    entries: list[Entry]
    before: int | None
    after: int | None


def page_of(corpus: Corpus, wanted: Filter, *, after: int, before: int, unused: bool) -> Page:
    """Pages go by ID and not by number, so that the last is as quick as the first.

    `unused` lists the dialogues in progress or left out, which no filter finds.
    """
    if unused:
        rest = corpus.dialogues.exclude(pk__in=corpus.dialogues.usable(simulated=True))
        rest = rest.filter(Q(pk__lt=before) if before else Q(pk__gt=after))
        ids = list(
            rest.order_by("-pk" if before else "pk").values_list("pk", flat=True)[: PAGE + 1]
        )
    else:
        ids = wanted.nearest(corpus, before or after, PAGE + 1, back=bool(before))
    earlier, later = (len(ids) > PAGE, True) if before else (bool(after), len(ids) > PAGE)
    rows = list(Dialogue.objects.filter(pk__in=ids[:PAGE]).defer("scenario", "meta").order_by("pk"))
    if not rows:
        return Page([], None, None)
    spoken = Turn.objects.filter(dialogue__in=rows).exclude(text="")
    sizes = dict(spoken.values_list("dialogue").annotate(Count("pk")))
    first: dict[int, int] = {}
    matching = spoken.filter(wanted.turn_test(corpus)).order_by("dialogue", "number")
    for dialogue_id, pk in matching.values_list("dialogue", "pk"):
        first.setdefault(dialogue_id, pk)
    turns = Turn.objects.in_bulk(first.values())
    edits = defaultdict(list)
    for revision in Revision.objects.filter(turn__in=turns).order_by("-pk"):
        edits[revision.turn_id].append(revision.text)
    entries = []
    for row in rows:
        turn = turns.get(first.get(row.pk, 0))
        texts = [*edits[turn.pk], turn.text] if turn else [""]
        entries.append(Entry(row, sizes.get(row.pk, 0), turn, _excerpt(texts, wanted.text)))
    return Page(entries, rows[0].pk if earlier else None, rows[-1].pk if later else None)


def _excerpt(texts: list[str], words: str) -> tuple[str, str, str]:
    """From the newest version of the turn that holds the words."""
    for text in texts if words else ():
        if found := re.search(re.escape(words), text, re.IGNORECASE):
            before = text[: found.start()]
            before = before if len(before) <= _BEFORE else f"…{before[-_BEFORE:]}"
            return before, found[0], _cut(text[found.end() :], _LENGTH - len(before))
    return _cut(texts[0], _LENGTH), "", ""


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"
