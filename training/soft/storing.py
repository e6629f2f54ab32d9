"""Puts soft labels, rule tags and suggestions into a corpus."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
from django.db.models import Q

from agents.embedding import Vectors
from agents.understanding.soft.cosines import suggested
from agents.understanding.soft.prompts import Prompt
from annotation.schemes.catalogue import adopt
from collection.models import Corpus, Scheme, Source
from collection.store.predictions import Place, Prediction, store_predictions
from collection.store.schemes import SchemeSpec

# Begins the author of every label that is made here.
AUTHOR = "ZeSTEM"
_DECIMALS = 6


def rounded(cosines: Vectors) -> list[list[float]]:
    """About all that a 32-bit float holds."""
    rows: list[list[float]] = np.round(cosines.astype(float), _DECIMALS).tolist()
    return rows


def store_tags(
    corpus: Corpus, spec: SchemeSpec, places: Sequence[Place], tags: Iterable[Sequence[str]]
) -> None:
    labels = (Prediction(place, list(names)) for place, names in zip(places, tags, strict=True))
    store_predictions(adopt(corpus, spec), labels, source=Source.RULE, author=f"{AUTHOR} rules")


def vector_scheme(corpus: Corpus, spec: SchemeSpec, prompt: Prompt) -> Scheme:
    """Where the soft labels of this scheme go. Its options are in the order of the cosines."""
    held = {scheme.key: scheme for scheme in corpus.schemes.all()}

    def usable(key: str) -> bool:
        if (scheme := held.get(key)) is None:
            return True
        vectors = (scheme.type, scheme.unit) == (Scheme.Type.VECTOR, Scheme.Unit.TURN)
        return vectors and set(scheme.names) <= set(prompt.names)

    stem = f"{spec.key[:85]}_soft"
    key = next(filter(usable, (stem if n == 1 else f"{stem}_{n}" for n in count(1))))
    texts = zip(prompt.names, prompt.texts, strict=True)
    fields = {
        "project_id": corpus.project_id,
        "title": f"{spec.title[:190]} (soft)",
        "description": "The cosine between the turn's embedding and each label's.",
        "type": Scheme.Type.VECTOR,
        "options": [{"name": name, "definition": text} for name, text in texts],
    }
    return Scheme.objects.update_or_create(corpus=corpus, key=key, defaults=fields)[0]


def store_cosines(
    scheme: Scheme, places: Sequence[Place], cosines: Vectors, author: str, meta: Mapping[str, Any]
) -> None:
    values = (dict(zip(scheme.names, row, strict=True)) for row in rounded(cosines))
    labels = (Prediction(*pair) for pair in zip(places, values, strict=True))
    store_predictions(scheme, labels, source=Source.MODEL, author=author, meta=meta)


def store_suggestions(
    scheme: Scheme,
    names: Sequence[str],
    places: Sequence[Place],
    cosines: Vectors,
    author: str,
    meta: Mapping[str, Any],
) -> int:
    """One label for each turn that has none from elsewhere, and how many such turns there are.

    A model's label outranks a rule's, so a guess would otherwise displace a live chat's reading.
    """
    ours = Q(author__startswith=f"{AUTHOR} ", source__in=(Source.RULE, Source.MODEL))
    taken = set(scheme.labels.exclude(ours).values_list("turn", flat=True))
    labels = [
        Prediction(place, _value(scheme, names[column]), round(confidence, 3))
        for place, (column, confidence) in zip(places, suggested(cosines), strict=True)
        if place.turn not in taken
    ]
    store_predictions(scheme, labels, source=Source.MODEL, author=author, meta=meta)
    return len(labels)


def _value(scheme: Scheme, name: str) -> Any:
    if scheme.type == Scheme.Type.ORDINAL:
        return int(float(name)) if float(name).is_integer() else float(name)
    return [{"intent": name}] if scheme.type == Scheme.Type.ACTS else [name]
