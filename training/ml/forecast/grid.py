"""The paper's experiment: every mix of training corpora, at three rates of progress."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from pathlib import Path
from typing import Any

import numpy as np

from agents.dialogue import Dialogue
from agents.progress import Progress
from agents.understanding.soft.tags import TAGS, rule_tags
from training.ml.forecast.auc import Bootstrap, Floats
from training.ml.forecast.baselines import by_length, by_words
from training.ml.forecast.outcomes import FOLDS, LEAST_TO_TEST, broke_down, folded, shortage
from training.ml.forecast.rocket import Series, by_rocket

RATES = (Fraction(1, 4), Fraction(1, 2), Fraction(1))
METHODS = ("soft", "hard", "length", "tfidf")

Mix = tuple[str, ...]


def messages_at(rate: Fraction, dialogue: Dialogue) -> int:
    return math.ceil(rate * len(dialogue.turns))


@dataclass(frozen=True)
class Cell:
    """Each method's score for every dialogue, from the model that did not see its fold."""

    rate: Fraction
    mix: Mix
    scores: Mapping[str, Floats]


class Grid:
    """The corpora hold `decided` dialogues, and `soft` has the soft labels of each of them."""

    def __init__(
        self,
        corpora: Mapping[str, Sequence[Dialogue]],
        soft: Mapping[str, Sequence[Series]],
        kernels: int,
        seed: int,
    ) -> None:
        self.corpora, self.kernels, self.seed = corpora, kernels, seed
        self.dialogues = [dialogue for own in corpora.values() for dialogue in own]
        self.sources = np.array([name for name, own in corpora.items() for _ in own])
        self.outcomes = np.array([broke_down(dialogue) for dialogue in self.dialogues])
        self.groups, self.folds = map(np.array, folded(list(corpora.values()), seed))
        self.testable = [name for name, own in corpora.items() if not shortage(own, LEAST_TO_TEST)]
        hard = [
            np.array([[tag in tags for tag in TAGS] for tags in rule_tags(d)], dtype=np.float32)
            for d in self.dialogues
        ]
        self._labels = {"soft": [series for name in corpora for series in soft[name]], "hard": hard}

    @cached_property
    def mixes(self) -> list[Mix]:
        """A corpus with too few of an outcome can only join others."""
        names = list(self.corpora)
        every = (mix for size in range(len(names)) for mix in combinations(names, size + 1))
        return [mix for mix in every if set(mix) & set(self.testable)]

    def cells(self, checkpoints: Path, progress: Progress) -> Iterator[Cell]:
        """Each finished fold is kept in `checkpoints`, which must belong to these very inputs."""
        checkpoints.mkdir(parents=True, exist_ok=True)
        settings = list(product(RATES, self.mixes))
        for number, (rate, mix) in enumerate(settings):
            scores = np.empty((len(METHODS), len(self.dialogues)))
            for fold in np.unique(self.folds):
                step = f"Progress {float(rate):g}, trained on {' + '.join(mix)}, fold {fold + 1}"
                progress((number + fold / FOLDS) / len(settings), step)
                path = checkpoints / f"{number}-{fold}.npy"
                if not path.exists():
                    np.save(draft := path.with_name("draft.npy"), self._scores(rate, mix, fold))
                    draft.replace(path)
                scores[:, self.folds == fold] = np.load(path)
            yield Cell(rate, mix, dict(zip(METHODS, scores, strict=True)))

    def _scores(self, rate: Fraction, mix: Mix, fold: int) -> Floats:
        train = np.flatnonzero((self.folds != fold) & np.isin(self.sources, mix))
        test, outcomes = np.flatnonzero(self.folds == fold), self.outcomes[train].tolist()
        ends = [messages_at(rate, dialogue) for dialogue in self.dialogues]

        def cut(every: Sequence[Any]) -> tuple[list[Any], list[bool], list[Any]]:
            learnt, tested = (
                [every[n][: ends[n]] for n in rows.tolist()] for rows in (train, test)
            )
            return learnt, outcomes, tested

        talk = cut([dialogue.turns for dialogue in self.dialogues])
        scores = {"length": by_length(*talk), "tfidf": by_words(*talk)}
        for kind, series in self._labels.items():
            scores[kind] = by_rocket(*cut(series), self.kernels, self.seed)
        return np.array([scores[method] for method in METHODS])

    def results(self, cells: Sequence[Cell]) -> Iterator[dict[str, Any]]:
        """A row for each test corpus and cell, with the soft labels' gain over the others."""
        for name in self.testable:
            own = self.sources == name
            outcomes, groups, folds = (
                a[own].tolist() for a in (self.outcomes, self.groups, self.folds)
            )
            bootstrap = Bootstrap(outcomes, groups, self.seed, folds)
            for cell in cells:
                areas = {method: bootstrap.auc(cell.scores[method][own]) for method in METHODS}
                yield {
                    "test": name,
                    "progress": float(cell.rate),
                    "train": list(cell.mix),
                    "auc": {method: area.to_json() for method, area in areas.items()},
                    "soft_minus": {m: areas["soft"].against(areas[m]) for m in METHODS[1:]},
                }
