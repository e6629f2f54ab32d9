"""Trading across issues: "if you give me X, I can do Y".

Y is an offer of the partner's that stays pending. Only X is offered, and Y is promised in the
move's notes, so that the partner cannot take the one without the other.
"""

from collections.abc import Iterator, Mapping

from agents.dialogue import OFFER, Turn, Value
from agents.policies.history import History
from agents.policies.position import Position

Trade = tuple[dict[str, Value], dict[str, Value]]

# A trade settles two issues at once, which is worth this many exchanges of waiting.
EXCHANGES_SAVED = 2
# What it secures must be worth at least this share of what it gives.
FAIR_RETURN = 0.5
# An agreed issue is reopened only after the partner has asked for the same thing this often.
DEADLOCK = 3


def _trade_in(turn: Turn) -> Trade:
    acts = turn.acts or ()
    wanted = {
        a.issue: a.value for a in acts if a.intent == OFFER and a.issue and a.value is not None
    }
    return wanted, dict(turn.meta.get("in_return", {}))


def promised(history: History) -> dict[str, Value]:
    """The partner's pending offers whose price they have now paid."""
    due: dict[str, Value] = {}
    for wanted, given in (_trade_in(turn) for turn in history.said if "in_return" in turn.meta):
        if wanted.items() <= history.board.agreed.items():
            due |= {name: v for name, v in given.items() if history.theirs.get(name) == v}
    return due


def find_trade(position: Position, disputed: Mapping[str, Value]) -> Trade | None:
    """What to ask and what to give for it, if some trade is good enough and has not been tried."""
    said = position.history.said
    reopened = disputed.keys() & position.history.settled.keys()
    if len(disputed) > 2 or reopened or (said and "in_return" in said[-1].meta):
        return None
    tried = [_trade_in(turn) for turn in said if "in_return" in turn.meta]
    level = position.aspiration(ahead=EXCHANGES_SAVED)

    def wanted_per_point(name: str) -> float:
        return position.priority(name) / max(position.cost(name, disputed[name]), 1e-9)

    for name in sorted(disputed, key=wanted_per_point, reverse=True):
        given = {name: disputed[name]}
        for wanted in _returns(position, name, disputed):
            if (wanted, given) not in tried and position.allows(wanted | given, level):
                return wanted, given
    return None


def _returns(
    position: Position, name: str, disputed: Mapping[str, Value]
) -> Iterator[dict[str, Value]]:
    """What could be asked for giving way on `name`, the likeliest to be granted first."""
    history, stand = position.history, position.stand
    if len(disputed) > 1:
        yield {other: stand[other] for other in disputed if other != name}
        return
    at_risk = {
        other: position.cost(other, position.ladder(other)[-1])
        for other in position.open
        if other != name and history.refused[other, stand[other]] < DEADLOCK - 1
    }
    for other in sorted(at_risk, key=lambda o: -at_risk[o] / position.priority(o)):
        if at_risk[other] >= FAIR_RETURN * position.cost(name, disputed[name]):
            yield {other: stand[other]}
    if position.open == [name] and history.asks[name].count(disputed[name]) >= DEADLOCK:
        better = [
            (position.priority(other), -position.cost(other, value), other, value)
            for other in history.board.agreed
            for value in position.points[other]
            if position.cost(other, value) < 0 and value != position.issues[other].default
        ]
        for *_, other, value in sorted(better, key=lambda option: option[:2]):
            yield {other: value}
