"""BLEU and METEOR, as nltk computes them. nltk is slow to import, so it is imported on use."""

import re
import warnings
from collections.abc import Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any

from agents.wordnet import wordnet

_TOKEN = re.compile(r"\w+(?:[.,]\d+)*(?:['’]\w+)?")


def tokens(text: str) -> list[str]:
    """Lower-case words and numbers, without punctuation."""
    return _TOKEN.findall(text.lower().replace("’", "'"))


def bleu(texts: Sequence[str], references: Sequence[str], order: int = 4) -> float:
    """Corpus BLEU from 0 to 1, unsmoothed, of each text against the reference in its place."""
    from nltk.translate.bleu_score import corpus_bleu

    if not texts:
        return 0.0
    with warnings.catch_warnings():
        # It warns of each order of n-gram that has no match.
        warnings.simplefilter("ignore", UserWarning)
        wanted = [[tokens(reference)] for reference in references]
        return float(corpus_bleu(wanted, list(map(tokens, texts)), weights=(1 / order,) * order))


def meteor(texts: Sequence[str], references: Sequence[str]) -> float | None:
    """Mean METEOR, or None without WordNet: with no synonyms it would be another measure."""
    from nltk.translate.meteor_score import single_meteor_score

    if (tools := _meteor_tools()) is None:
        return None
    pairs = zip(references, texts, strict=True)
    scores = [single_meteor_score(tokens(wanted), tokens(text), **tools) for wanted, text in pairs]
    return sum(scores) / len(scores) if scores else 0.0


@cache
def _meteor_tools() -> dict[str, Any] | None:
    """nltk's own stemmer and synonyms, remembered: it looks each word up anew for every pair."""
    from nltk.stem.porter import PorterStemmer

    if (reader := wordnet()) is None:
        return None
    return {
        "stemmer": SimpleNamespace(stem=cache(PorterStemmer().stem)),
        "wordnet": SimpleNamespace(synsets=cache(reader.synsets)),
    }
