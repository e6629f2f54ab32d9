"""The sentiment of a message, by VADER."""

from functools import cache, lru_cache
from typing import Any, Literal

Mood = Literal["positive", "neutral", "negative"]

# The threshold that VADER's authors recommend.
_NEUTRAL_WITHIN = 0.05


@cache
def _analyser() -> Any:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return SentimentIntensityAnalyzer()


@lru_cache(maxsize=8192)
def sentiment_of(text: str) -> float:
    """VADER's compound score, from −1 to 1."""
    return float(_analyser().polarity_scores(text)["compound"])


def mood_of(score: float) -> Mood:
    if abs(score) < _NEUTRAL_WITHIN:
        return "neutral"
    return "positive" if score > 0 else "negative"
