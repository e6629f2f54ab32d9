"""The DataFrames behind `negolab.load_corpus` and `negolab.load_snapshot`."""

from dataclasses import fields
from typing import Any

import pandas as pd

from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.store.corpora import corpus_named
from collection.store.filters import Filter
from collection.store.loading import Text
from negolab.models import Project
from training.exports.dataset import Dataset, corpus_dataset
from training.exports.selection import Selection, check_names
from training.exports.utterances import Utterances
from training.snapshots.shelf import snapshot_dataset, snapshot_named


def corpus_frame(
    project: Project, name: str, text: Text, labels: str, where: dict[str, Any]
) -> pd.DataFrame:
    known = [field.name for field in fields(Filter)]
    for key in where.keys() - set(known):
        raise InputError(unknown_name("filter", key, known))
    selection = Selection(Filter(**where), text, labels)
    corpus = corpus_named(project, name)
    check_names(selection.filter, corpus)
    return _frame(corpus_dataset(corpus, selection))


def snapshot_frame(project: Project, name: str, split: str | None, once: bool) -> pd.DataFrame:
    dataset = snapshot_dataset(snapshot_named(project, name))
    return _frame(dataset.only(split) if split else dataset, sampled=not once)


def _frame(dataset: Dataset, *, sampled: bool = False) -> pd.DataFrame:
    table = Utterances(dataset, sampled=sampled)
    frame = pd.DataFrame(table.rows(dataset.dialogues()), columns=table.header)
    frame.attrs = {key: dataset.facts.get(key) for key in ("corpus", "credit", "licence", "sha256")}
    return frame
