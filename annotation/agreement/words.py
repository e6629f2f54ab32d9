"""Reads spans as a label for each word.

Spans that differ by a word then agree in part, and chance agreement has a meaning.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

import numpy as np

from annotation.agreement.options import Level
from annotation.agreement.ratings import Category, Ints, Ratings
from annotation.judgements import Judgement
from collection.models import Revision, Turn
from collection.store.batches import batches

OUTSIDE = frozenset(["(no span)"])
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[^\W\u3040-\u30ff\u3400-\u9fff]+|\S")


def by_word(said: list[Judgement], whole: Ratings, known: list[Category]) -> tuple[Ratings, Ints]:
    """The ratings of words, and each word's turn. `whole` has the same answers by turn."""
    texts = dict(sorted(_texts(said)))
    # All the turns are laid end to end, so that one search finds the words under every span.
    offsets = np.cumsum([0, *(len(text) + 1 for text in texts.values())])
    found = map(re.Match.span, _WORD.finditer("\n".join(texts.values())))
    starts, ends = np.fromiter(chain.from_iterable(found), np.int64).reshape(-1, 2).T
    sizes = np.diff(np.searchsorted(starts, offsets))
    lengths = sizes[whole.row]
    # From a rating's place among all the ratings of words to its word's place among the words.
    shift = (sizes.cumsum() - sizes)[whole.row] - (lengths.cumsum() - lengths)

    spans: dict[str, list[int]] = defaultdict(list)
    for n, answer in enumerate(said):
        for span in answer.value:
            spans[span["label"]] += n, span["start"], span["end"]
    sets, value = [OUTSIDE, *(c.labels for c in known)], np.zeros(lengths.sum(), np.int64)
    for label in sorted(spans):
        owner, start, end = np.array(spans[label]).reshape(-1, 3).T
        offset, depth = offsets[whole.row[owner]], np.zeros(len(value) + 1, np.int64)
        np.add.at(depth, np.searchsorted(ends, offset + start, "right") - shift[owner], 1)
        np.add.at(depth, np.searchsorted(starts, offset + end) - shift[owner], -1)
        under = np.flatnonzero(depth.cumsum())
        before = value[under]
        for code in np.unique(before):
            if (labels := sets[code] - OUTSIDE | {label}) not in sets:
                sets.append(labels)
            value[under[before == code]] = sets.index(labels)
    ratings = Ratings(
        Level.NOMINAL,
        list(map(Category.of_set, sets)),
        whole.raters,
        unit=np.arange(len(value)) + np.repeat(shift, lengths),
        cluster=np.repeat(whole.cluster, lengths),
        rater=np.repeat(whole.rater, lengths),
        value=value,
        time=None if whole.time is None else np.repeat(whole.time, lengths),
    )
    return ratings, np.repeat(np.array(list(texts), np.int64), sizes)


def _texts(said: list[Judgement]) -> Iterator[tuple[int, str]]:
    for batch in batches(sorted({s.unit for s in said if s.revision is None}), 5000):
        yield from Turn.objects.filter(pk__in=batch).values_list("pk", "text")
    for batch in batches(sorted({s.revision for s in said if s.revision}), 5000):
        yield from Revision.objects.filter(pk__in=batch).values_list("turn", "text")
