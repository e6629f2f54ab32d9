"""What a forecast has to beat. Each learns from `train` and gives the risk of each of `test`."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from agents.dialogue import Turn
from training.ml.forecast.auc import Floats

Prefixes = Sequence[Sequence[Turn]]

_LENGTHS = 20


def by_length(train: Prefixes, outcomes: Sequence[bool], test: Prefixes) -> Floats:
    """The number of messages alone. Each has its own weight, since short chats can fail too."""

    def columns(prefixes: Prefixes) -> Floats:
        lengths = np.minimum([len(prefix) for prefix in prefixes], _LENGTHS)
        return np.column_stack([lengths, np.eye(_LENGTHS + 1)[lengths]])

    model = LogisticRegression(max_iter=1000).fit(columns(train), outcomes)
    return np.asarray(model.predict_proba(columns(test))[:, 1])


def by_words(train: Prefixes, outcomes: Sequence[bool], test: Prefixes) -> Floats:
    """TF-IDF of words and pairs of words, and logistic regression."""
    words = TfidfVectorizer(token_pattern=r"\w+|[^\w\s]", ngram_range=(1, 2), sublinear_tf=True)
    learnt, tested = ([" ".join(t.text for t in p) for p in part] for part in (train, test))
    model = LogisticRegression(solver="liblinear").fit(words.fit_transform(learnt), outcomes)
    return np.asarray(model.predict_proba(words.transform(tested))[:, 1])
