"""Gives a corpus its label schemes."""

from collections.abc import Iterable

from collection.models import Corpus, Scheme


def acts_scheme(corpus: Corpus, intents: Iterable[str]) -> Scheme:
    """The corpus's scheme of acts, made or widened to hold these intents."""
    scheme, _ = Scheme.objects.get_or_create(
        corpus=corpus,
        key=Scheme.ACTS,
        defaults={"project_id": corpus.project_id, "title": "Acts", "type": Scheme.Type.ACTS},
    )
    if missing := [intent for intent in dict.fromkeys(intents) if intent not in scheme.names]:
        scheme.options += [{"name": intent} for intent in missing]
        scheme.save(update_fields=["options"])
    return scheme
