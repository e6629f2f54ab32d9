"""What the partner's values probably are, from what they have said and proposed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from agents.dialogue import OFFER, REJECT, Turn
from agents.games.board import applied_acts
from agents.games.division import (
    REQUEST,
    TOTAL_POINTS,
    DivisionView,
    Share,
    rest,
    seen_by,
    tables_of,
    valuations,
)
from agents.understanding.division.preferences import stated_in

# How often a stated preference is taken to be untrue.
BLUFF = 0.1


@dataclass(frozen=True, slots=True)
class Beliefs:
    """Every way in which the partner may value the items, each with its probability."""

    candidates: Sequence[tuple[Share, float]]

    def worth(self, share: Share) -> float:
        """The partner's expected points for this share."""
        return sum(chance * _worth(values, share) for values, chance in self.candidates)

    def acceptance(self, share: Share) -> float:
        """The chance that the partner would settle for this share."""
        return sum(chance * _settles(_worth(values, share)) for values, chance in self.candidates)


def beliefs_of(view: DivisionView, turns: Sequence[Turn]) -> Beliefs:
    """Bayes' rule over the valuations that the game's rules allow."""
    counts = view.counts
    possible = valuations(counts) or [dict.fromkeys(counts, TOTAL_POINTS // len(counts))]
    weights = [_prior(view, values) for values in possible]
    seen: set[object] = set()
    for turn, acts, table in zip(turns, applied_acts(turns), tables_of(counts, turns), strict=True):
        if turn.speaker != view.partner:
            continue
        share, intents = seen_by(view.partner, counts, table), {act.intent for act in acts}
        proposes = bool(intents & {REQUEST, OFFER})
        # Saying the same thing twice is no new evidence.
        if share and (proposes or REJECT in intents) and _is_new((proposes, *share.values()), seen):
            likelihood = _asks if proposes else _refuses
            weights = [
                w * likelihood(counts, v, share) for w, v in zip(weights, possible, strict=True)
            ]
        for stated in stated_in(turn):
            if stated.item in counts and _is_new(stated, seen):
                weights = [
                    w * (1 if (v[stated.item] > 0) == stated.likes else BLUFF)
                    for w, v in zip(weights, possible, strict=True)
                ]
    total = sum(weights)
    return Beliefs([(values, w / total) for values, w in zip(possible, weights, strict=True)])


def _is_new(evidence: object, seen: set[object]) -> bool:
    new = evidence not in seen
    seen.add(evidence)
    return new


def _prior(view: DivisionView, values: Share) -> float:
    """In a drawn scenario every item is worth something to someone, and some item to both."""
    pairs = [(view.values.get(item, 0), value) for item, value in values.items()]
    return 1.0 if all(map(any, pairs)) and any(map(all, pairs)) else 0.001


def _worth(values: Share, share: Share) -> int:
    return sum(values[item] * count for item, count in share.items())


def _settles(points: float) -> float:
    return 1 / (1 + math.exp(5.5 - points))


def _asks(counts: Share, values: Share, share: Share) -> float:
    """People ask for most of their points, and seldom for what is worth nothing to them."""
    idle = sum(1 for item, count in share.items() if count and not values[item])
    points = TOTAL_POINTS - _worth(values, rest(counts, share))
    return 0.01 + _settles(points - 1) * 0.25**idle


def _refuses(counts: Share, values: Share, share: Share) -> float:
    return 1.1 - _settles(_worth(values, share) - 1)
