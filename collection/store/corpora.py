"""Finds corpora."""

from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.models import Corpus
from negolab.models import Project


def corpus_named(project: Project, name: str) -> Corpus:
    try:
        return project.corpora.get(name=name)
    except Corpus.DoesNotExist:
        known = project.corpora.values_list("name", flat=True)
        raise InputError(unknown_name("corpus", name, known)) from None
