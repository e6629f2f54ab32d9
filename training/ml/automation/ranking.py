"""One round of learning to choose: a new ranker, and its test against the order in use."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.automation.choices import Cues
from agents.automation.ranker import Ranker
from training.ml.automation.logit import Cut, Trial, cut_for, fit_logit
from training.ml.automation.reading import FEWEST_TESTED, is_held_out

_PENALTY = 3
# People favour what is on top. The fit is told of that, and the ranker is not.
_ON_TOP = "shown first"


@dataclass(frozen=True, slots=True)
class Pick:
    """A wizard's choice among wordings, in the order shown. `groups` are their strategies."""

    dialogue: str
    options: Sequence[Cues]
    groups: Sequence[str]
    chosen: int
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Ranking:
    """`new` and `old` are the shares of held-out picks whose strategy came first."""

    ranker: Ranker | None
    cut: Cut
    tested: int
    new: float
    old: float
    promoted: bool


def ranking_of(picks: Sequence[Pick], in_use: Ranker | None, agreement: float) -> Ranking | None:
    """The better of a new ranker and the one in use. Without one, that is the order shown."""
    test = [pick for pick in picks if is_held_out(pick.dialogue)]
    train = [pick for pick in picks if not is_held_out(pick.dialogue)]
    if not train or not test:
        return None
    choices = [[{**pick.options[0], _ON_TOP: 3}, *pick.options[1:]] for pick in train]
    weights = fit_logit(choices, [pick.chosen for pick in train], _PENALTY)
    fresh = Ranker(weights={name: w for name, w in weights.items() if name != _ON_TOP})
    new, old = (_accuracy(_trials(ranker, test)) for ranker in (fresh, in_use))
    promoted = new > old and len(test) >= FEWEST_TESTED
    if (kept := fresh if promoted else in_use) is None:
        return Ranking(None, Cut(), len(test), new, old, promoted)
    cut = cut_for(_trials(kept, test), agreement, calibrated=False)
    kept = Ranker(weights=kept.weights, threshold=cut.threshold)
    return Ranking(kept, cut, len(test), new, old, promoted)


def _trials(ranker: Ranker | None, picks: Sequence[Pick]) -> list[Trial]:
    trials = []
    for pick in picks:
        order, trust = ranker.order(pick.options, pick.groups) if ranker else ([0], 0.0)
        trials.append(Trial(trust, pick.groups[order[0]] == pick.groups[pick.chosen], pick.weight))
    return trials


def _accuracy(trials: Sequence[Trial]) -> float:
    return round(sum(t.weight * t.right for t in trials) / sum(t.weight for t in trials), 4)
