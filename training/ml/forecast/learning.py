"""Fits the forecaster: words, signals and trees, joined and calibrated on out-of-fold opinions."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from scipy import optimize, sparse, special
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from agents.dialogue import Dialogue, Turn
from agents.forecast import EARLY
from agents.forecast.messages import read_on
from agents.forecast.model import Forecaster, Fork, Signal
from agents.forecast.signals import signals_of
from agents.forecast.words import BLOCKS, tf_idf
from agents.progress import Progress
from agents.understanding.replay import game_in
from training.ml.forecast.auc import Floats
from training.ml.forecast.outcomes import FOLDS, broke_down, folded, sides_of

OPINIONS = ("words", "signals", "trees")


@dataclass(frozen=True)
class Settings:
    most_messages: int = 60
    least_dialogues_with_a_gram: int = 3
    words_cost: float = 0.4
    signals_cost: float = 0.01
    trees: int = 150
    learning_rate: float = 0.05
    depth: int = 4
    most_leaf_rows: int = 80


class _Opinions:
    """The three learners, fitted on the same rows. `signals` are not standardised yet."""

    def __init__(
        self, words: Any, signals: Floats, outcomes: Floats, settings: Settings, seed: int
    ) -> None:
        self.mean, self.spread = signals.mean(axis=0), signals.std(axis=0)
        self.spread[self.spread < 1e-9] = np.inf
        self.words = LogisticRegression(C=settings.words_cost, max_iter=1000).fit(words, outcomes)
        self.signals = LogisticRegression(C=settings.signals_cost, max_iter=1000)
        self.signals.fit((signals - self.mean) / self.spread, outcomes)
        self.trees = GradientBoostingClassifier(
            n_estimators=settings.trees,
            learning_rate=settings.learning_rate,
            max_depth=settings.depth,
            min_samples_leaf=min(settings.most_leaf_rows, max(5, len(outcomes) // 20)),
            max_features=0.2,
            subsample=0.5,
            random_state=seed,
        ).fit(signals, outcomes)
        self.prior = float(special.logit(outcomes.mean()))

    def log_odds(self, words: Any, signals: Floats) -> Floats:
        standard = (signals - self.mean) / self.spread
        asked = ((self.words, words), (self.signals, standard), (self.trees, signals))
        return np.column_stack([model.decision_function(rows) for model, rows in asked])


def fit_forecaster(
    dialogues: Sequence[Dialogue], seed: int, progress: Progress, settings: Settings
) -> tuple[Forecaster, dict[str, Any]]:
    """The model, and how it was made. Every prefix of each `decided` dialogue is an example."""
    _, fold_of = folded([dialogues], seed)
    rng, readings, named, places = random.Random(seed), [], [], []
    for number, dialogue in enumerate(dialogues):
        progress(0.5 * number / len(dialogues), "Reading the training dialogues")
        game = game_in(dialogue)
        readings.append(read := read_on(game, dialogue.turns[: settings.most_messages]))
        for count in range(1, len(read) + 1):
            named.append(signals_of(game, rng.choice(sides_of(game)), read[:count]))
            places.append((number, count))
    columns = DictVectorizer(sparse=False)
    signals = columns.fit_transform(named)
    rarity = _rarity(readings, settings.least_dialogues_with_a_gram)
    words = _matrix(rarity, (readings[number][:count] for number, count in places))
    numbers, counts = np.array(places).T
    outcomes = np.array([broke_down(dialogue) for dialogue in dialogues], dtype=float)[numbers]
    folds = np.array(fold_of)[numbers]

    unseen = np.empty((len(places), len(OPINIONS)))
    for fold in np.unique(folds):
        progress(0.5 + 0.5 * fold / (FOLDS + 1), f"Calibrating on fold {fold + 1} of {FOLDS}")
        kept, left = folds != fold, folds == fold
        fitted = _Opinions(words[kept], signals[kept], outcomes[kept], settings, seed)
        unseen[left] = fitted.log_odds(words[left], signals[left])
    shares, bias = _calibration(unseen, outcomes)
    progress(1 - 0.5 / (FOLDS + 1), "Learning from all training dialogues")
    fitted = _Opinions(words, signals, outcomes, settings, seed)
    model = _joined(fitted, shares, bias, rarity, columns.feature_names_, signals)

    making = asdict(settings) | {"examples": len(places), "grams": len(rarity)}
    making |= {f"weight_of_{n}": round(float(s), 3) for n, s in zip(OPINIONS, shares, strict=True)}
    if len(set(outcomes[early := counts == EARLY])) == 2:
        for name, odds in (*zip(OPINIONS, unseen.T, strict=True), ("all", unseen @ shares)):
            area = roc_auc_score(outcomes[early], odds[early])
            making[f"cross_validated_auc_of_{name}"] = round(float(area), 4)
    return model, making


def _rarity(readings: Sequence[Sequence[Turn]], least: int) -> dict[str, float]:
    """Inverse dialogue frequency. Rare grams are left out, and with them most names."""
    found = Counter(g for read in readings for g in {g for t in read for g in t.meta["grams"]})
    common = sorted(gram for gram, count in found.items() if count >= least)
    return {gram: round(1 + math.log(len(readings) / found[gram]), 4) for gram in common}


def _matrix(rarity: dict[str, float], prefixes: Iterator[Sequence[Turn]]) -> Any:
    first = {gram: number * len(BLOCKS) for number, gram in enumerate(rarity)}
    values, columns, ends = [], [], [0]
    for prefix in prefixes:
        for block, gram, value in tf_idf(rarity, prefix):
            values.append(value)
            columns.append(first[gram] + block)
        ends.append(len(values))
    shape = len(ends) - 1, max(1, len(rarity)) * len(BLOCKS)
    return sparse.csr_array((values, columns, ends), shape=shape, dtype=float)


def _calibration(opinions: Floats, outcomes: Floats) -> tuple[Floats, float]:
    """Platt scaling of several opinions at once. None may count against what it says."""

    def loss(weights: Floats) -> float:
        odds = opinions @ weights[1:] + weights[0]
        penalty = weights[1:] @ weights[1:] / len(outcomes)
        return float(np.mean(np.logaddexp(0, odds) - outcomes * odds) + penalty)

    bounds = [(None, None), *[(0, None)] * opinions.shape[1]]
    best = optimize.minimize(loss, np.zeros(len(bounds)), bounds=bounds).x
    return best[1:], float(best[0])


def _joined(
    fitted: _Opinions,
    shares: Floats,
    bias: float,
    rarity: dict[str, float],
    names: Sequence[str],
    signals: Floats,
) -> Forecaster:
    """Each opinion's share is multiplied into its weights."""
    slopes = fitted.signals.coef_[0] / fitted.spread
    starts = fitted.words.intercept_[0], fitted.signals.intercept_[0] - slopes @ fitted.mean
    by_gram = (shares[0] * fitted.words.coef_[0]).reshape(-1, len(BLOCKS)).round(6).tolist()
    ranges = zip(names, signals.min(axis=0), signals.max(axis=0), shares[1] * slopes, strict=True)
    scale = shares[2] * fitted.trees.learning_rate
    return Forecaster(
        bias=float(bias + shares @ (*starts, fitted.prior)),
        words={g: (rarity[g], a, b, c) for g, (a, b, c) in zip(rarity, by_gram, strict=False)},
        signals=[Signal(*parts) for parts in ranges],
        trees=[_node(tree.tree_, 0, scale) for tree in fitted.trees.estimators_[:, 0]],
    )


def _node(tree: Any, at: int, scale: float) -> Fork | float:
    left, right = tree.children_left[at], tree.children_right[at]
    if left == right:
        return round(float(scale * tree.value[at, 0, 0]), 7)
    branches = _node(tree, left, scale), _node(tree, right, scale)
    return Fork(int(tree.feature[at]), float(tree.threshold[at]), *branches)
