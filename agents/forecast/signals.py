"""The state of the talks as named numbers. A signal that does not apply is left out.

The `speaker` is whoever wrote the last message, and the `listener` is the other side.
"""

import re
from collections.abc import Sequence
from statistics import fmean

from agents.dialogue import Turn
from agents.forecast.stakes import stakes_of
from agents.games.game import Game
from agents.understanding.sentiment import sentiment_of

Signals = dict[str, float]

_RECENT = ("last", "second_last", "third_last")
_AMOUNT = re.compile(r"(?<![\w.,])(\d{1,3}(?:,\d{3}){1,3}|\d{2,12})(?:\.\d+)?(k?)\b", re.IGNORECASE)


def signals_of(game: Game | None, side: str, read: Sequence[Turn]) -> Signals:
    """What `side` can tell after these messages, of which there is at least one."""
    signals = _of_talk(read) | _of_amounts(read)
    if game is not None:
        signals["own_message"] = read[-1].speaker == side
        signals.update(stakes_of(game.view(side), read))
    return signals


def _of_talk(read: Sequence[Turn]) -> Signals:
    texts = [turn.text for turn in read]
    signals: Signals = {
        "messages": len(read),
        "mean_words": fmean(len(text.split()) for text in texts),
        "first_words": len(texts[0].split()),
        "mean_sentiment": fmean(map(sentiment_of, texts)),
        "least_confidence": min(turn.meta["confidence"] for turn in read),
        "repeats": len(texts) - len(set(texts)),
    }
    for place, turn, text in zip(_RECENT, reversed(read), reversed(texts), strict=False):
        signals[f"{place}_words"] = len(text.split())
        signals[f"{place}_sentiment"] = sentiment_of(text)
        signals[f"{place}_asks"] = "?" in text
        signals[f"{place}_confidence"] = turn.meta["confidence"]
        signals |= {f"{place}_is_{intent}": 1 for intent in turn.intents}
    for turn in read:
        for intent in turn.intents:
            signals[f"count_of_{intent}"] = signals.get(f"count_of_{intent}", 0) + 1
    return signals


def _of_amounts(read: Sequence[Turn]) -> Signals:
    """Haggling over a price needs no game: the last amount in a message is taken as a bid."""
    own: list[float] = []
    other: list[float] = []
    for turn in read:
        found = _AMOUNT.findall(turn.text)
        if amounts := [int(n.replace(",", "")) * (1000 if k else 1) for n, k in found]:
            (own if turn.speaker == read[-1].speaker else other).append(amounts[-1])
    signals: Signals = {"amounts": len(own) + len(other)}
    if own and other:
        signals["amount_gap"] = _distance(own[-1], other[-1])
        signals["first_amount_gap"] = _distance(own[0], other[0])
    for role, bids in (("speaker", own), ("listener", other)):
        if len(bids) > 1:
            signals[f"{role}_amount_step"] = _distance(bids[-1], bids[-2])
    return signals


def _distance(first: float, second: float) -> float:
    return abs(first - second) / max(first, second, 1)
