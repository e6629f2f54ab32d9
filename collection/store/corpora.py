"""Finds, describes and deletes corpora."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.db import IntegrityError, models, transaction

from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.models import Corpus, Dialogue, Label, Revision, Scheme, Tally
from collection.store.staging import Credit, checked_name, discard
from negolab.models import Project


def corpus_named(project: Project, name: str) -> Corpus:
    try:
        return project.corpora.get(name=name)
    except Corpus.DoesNotExist:
        known = project.corpora.values_list("name", flat=True)
        raise InputError(unknown_name("corpus", name, known)) from None


def describe_corpus(corpus: Corpus, name: str, credit: Credit) -> None:
    name = checked_name(name)
    try:
        with transaction.atomic():
            Corpus.objects.filter(pk=corpus.pk).update(name=name, **asdict(credit))
    except IntegrityError:
        raise InputError(f"There is already a corpus called “{name}”.") from None


def delete_corpus(corpus: Corpus) -> None:
    """It is gone from view at once. `collection.store.staging.sweep` then erases its rows."""

    def check() -> None:
        if users := users_of(corpus):
            raise InputError(f"“{corpus.name}” is still used by {', '.join(users)}.")

    discard(corpus, check)


def users_of(corpus: Corpus) -> list[str]:
    """What forbids deleting the corpus, in whichever app it is declared."""
    return [
        f"the {rows.model._meta.verbose_name} “{row}”"
        for rows in _dependents(corpus, models.PROTECT, models.RESTRICT)
        for row in rows[:10]
    ]


def losses_of(corpus: Corpus) -> list[str]:
    """What would go with the corpus, above all work that no file can bring back."""
    counts = {
        ("dialogue", "dialogues"): corpus.dialogues.count(),
        ("label given here", "labels given here"): Label.objects.filter(
            scheme__corpus=corpus, user__isnull=False
        ).count(),
        ("edit", "edits"): Revision.objects.filter(turn__dialogue__corpus=corpus).count(),
    }
    for rows in _dependents(corpus, models.CASCADE):
        if rows.model not in (Dialogue, Scheme, Tally):
            about = rows.model._meta
            counts[str(about.verbose_name), str(about.verbose_name_plural)] = rows.count()
    return [f"{count:,} {nouns[count != 1]}" for nouns, count in counts.items() if count]


def _dependents(corpus: Corpus, *rules: Any) -> Iterator[models.QuerySet[Any]]:
    for relation in Corpus._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ForeignObjectRel) and relation.on_delete in rules:
            yield relation.field.model._base_manager.filter(**{relation.field.name: corpus})
