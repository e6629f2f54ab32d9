"""How well a forecaster ranks and is calibrated, on dialogues that it did not learn from."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from agents.dialogue import Dialogue
from agents.forecast.messages import read_on
from agents.forecast.model import Forecaster
from agents.progress import Progress
from agents.understanding.replay import game_in
from training.ml.forecast.auc import Bootstrap, Estimate, Floats
from training.ml.forecast.baselines import by_length, by_words
from training.ml.forecast.outcomes import broke_down, grouped, shortage, sides_of

# Of each outcome, in training and in the test, for a figure to be given.
LEAST = 2
_COUNTS = range(1, 9)
_MOST_BINS, _DIALOGUES_A_BIN = 10, 30


class Forecast(NamedTuple):
    """Each side forecasts alone. Their mean would know both sides' values."""

    dialogue: int
    messages: int
    side: str
    risk: float


def forecasts_of(
    model: Forecaster, dialogues: Sequence[Dialogue], most_messages: int, progress: Progress
) -> Iterator[Forecast]:
    for number, dialogue in enumerate(dialogues):
        progress(number / len(dialogues), "Forecasting the test dialogues")
        game = game_in(dialogue)
        read = read_on(game, dialogue.turns[:most_messages])
        for count in range(1, len(read) + 1):
            for side in sides_of(game):
                yield Forecast(number, count, side, model.risk(game, side, read[:count]))


def metrics_of(
    forecasts: Sequence[Forecast], train: Sequence[Dialogue], test: Sequence[Dialogue], seed: int
) -> dict[str, Any]:
    """Figures after each number of messages, among the chats that long, and over all of them."""
    groups, longest = grouped([test]), max(forecast.messages for forecast in forecasts)
    after = {}
    for count in _COUNTS:
        if not any(
            shortage([d for d in part if d.turns[count - 1 :]], LEAST) for part in (train, test)
        ):
            some = [forecast for forecast in forecasts if forecast.messages == count]
            after[str(count)] = _figures(some, range(count, count + 1), train, test, groups, seed)
    overall = _figures(forecasts, range(1, longest + 1), train, test, groups, seed)
    return {"dialogues": len(test), "after": after, "overall": overall}


def _figures(
    forecasts: Sequence[Forecast],
    counts: range,
    train: Sequence[Dialogue],
    test: Sequence[Dialogue],
    groups: Sequence[int],
    seed: int,
) -> dict[str, Any]:
    """The baselines learn from the training dialogues' prefixes of these same lengths."""
    learnt = [(d.turns[:n], broke_down(d)) for d in train for n in counts if n <= len(d.turns)]
    prefixes, known = [prefix for prefix, _ in learnt], [outcome for _, outcome in learnt]
    asked = [test[f.dialogue].turns[: f.messages] for f in forecasts]
    ended = [broke_down(test[f.dialogue]) for f in forecasts]
    bootstrap = Bootstrap(ended, [groups[f.dialogue] for f in forecasts], seed)
    outcomes, risks = np.array(ended, dtype=float), np.array([f.risk for f in forecasts])
    rivals = {
        "tfidf": by_words(prefixes, known, asked),
        "length": by_length(prefixes, known, asked),
    }
    area, areas = bootstrap.auc(risks), {name: bootstrap.auc(r) for name, r in rivals.items()}
    numbers = {f.dialogue for f in forecasts}
    bins = list(_reliability(bootstrap, risks, outcomes, len(numbers)))
    return {
        "dialogues": len(numbers),
        "breakdowns": sum(broke_down(test[number]) for number in numbers),
        "auc": {name: a.to_json() for name, a in ({"forecaster": area} | areas).items()},
        "gain": {name: area.against(rival) for name, rival in areas.items()},
        "brier": {
            name: bootstrap.mean((given - outcomes) ** 2).to_json()
            for name, given in ({"forecaster": risks} | rivals).items()
        },
        "calibration_error": round(sum(b["share"] * abs(b["risk"] - b["value"]) for b in bins), 4),
        "reliability": bins,
    }


def _reliability(
    bootstrap: Bootstrap, risks: Floats, outcomes: Floats, dialogues: int
) -> Iterator[dict[str, float]]:
    """For bins of about equal size, the mean risk and how often the talks did break down."""
    count = min(_MOST_BINS, max(2, dialogues // _DIALOGUES_A_BIN))
    edges = np.quantile(risks, np.linspace(0, 1, count, endpoint=False))
    for low, high in pairwise([*edges, np.inf]):
        inside = (low <= risks) & (risks < high)
        if inside.any():
            share, failed = bootstrap.mean(inside.astype(float)), bootstrap.mean(inside * outcomes)
            with np.errstate(invalid="ignore"):
                rate = Estimate(failed.value / share.value, failed.resampled / share.resampled)
            risk = round(float(risks[inside].mean()), 4)
            yield {"risk": risk, "share": round(share.value, 4), **rate.to_json()}
