"""The price equations of "TRIP Negotiator", corrected so that the prices never cross.

`t` is the price round, from 1. Each side answers the other's latest price.
"""

import math

from agents.games.travel.scenario import Band, price_step

# The paper's Table 4. It gives no k for the traveler, except that it is lower.
AGENT_K: dict[Band, float] = {"low": 1.2, "moderate": 0.9, "high": 0.6}
TRAVELER_K = 0.3
# Price rounds after which the talk turns to the amenities.
STALL_ROUNDS = 2


def band_of(ask: float, bid: float) -> Band:
    """The budget band, from the two sides' first prices."""
    return "low" if bid <= 0.65 * ask else "high" if bid >= 0.85 * ask else "moderate"


def next_ask(ask: float, bid: float, t: int, k: float, floor: float) -> float:
    """Equation 1, rounded up: never above the last ask, nor under the bid or the floor."""
    step = price_step(ask)
    curve = math.ceil((bid + (ask - bid) * math.exp(-k * t)) / step) * step
    return min(ask, max(curve, bid, floor))


def next_bid(ask: float, bid: float, t: int, k: float, budget: float) -> float:
    """Equation 2 with its sign corrected, rounded down: never above the ask or the budget."""
    step = price_step(ask)
    curve = math.floor((ask - (ask - bid) * math.exp(-k * t)) / step) * step
    return min(max(curve, bid), ask, budget)


def agent_accepts(bid: float, ask: float, floor: float, tolerance: float) -> bool:
    return bid >= max(floor, ask * (1 - tolerance))


def traveler_accepts(ask: float, bid: float, budget: float, t: int, deadline: int) -> bool:
    """When the ask is all but their next `bid`, or the best that there is time to get."""
    return ask <= budget and (t >= deadline or ask - bid <= 0.01 * ask)


def traveler_rejects(ask: float, budget: float, t: int, deadline: int) -> bool:
    return t >= deadline and ask > budget
