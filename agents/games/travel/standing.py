"""Where a travel negotiation stands, rebuilt from its turns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from agents.dialogue import ACCEPT, GREET, SIGN, Act, Turn
from agents.games.board import applied_acts
from agents.games.travel.acts import (
    ADD,
    AGENT,
    AMENITIES,
    ASK,
    ASK_CLARIFICATION,
    ASK_PRICE,
    PRICE,
    PRICING,
    REMOVE,
    TRAVELER,
)
from agents.games.travel.catalogue import Package

_IN_PASSING = {GREET, ASK, ASK_PRICE, ASK_CLARIFICATION}


@dataclass(frozen=True, slots=True)
class Standing:
    """`amenities` are as last proposed, agreed or not.

    `ask` (at first the list price) and `bid` are each side's price for those amenities: both move
    by an amenity's price when it comes or goes. `named` is the last price that anyone put forward,
    as it was said. Any change of terms wipes `signed`.
    """

    package: Package
    amenities: tuple[str, ...]
    ask: float
    bid: float | None = None
    named: float | None = None
    signed: frozenset[str] = frozenset()

    @classmethod
    def at_start(cls, package: Package) -> "Standing":
        return cls(package, package.included, package.total(package.included))

    @property
    def agreed(self) -> bool:
        return self.ask == self.bid

    @property
    def table(self) -> dict[str, Any]:
        return {AMENITIES: list(self.amenities)} | (
            {} if self.named is None else {PRICE: self.named}
        )

    def price_of(self, speaker: str) -> float | None:
        return self.ask if speaker == AGENT else self.bid

    def price_for(self, speaker: str) -> float:
        """The price that this side would take by saying yes."""
        return self.ask if speaker == TRAVELER or self.bid is None else self.bid

    def terms_for(self, speaker: str) -> dict[str, Any]:
        return {AMENITIES: list(self.amenities), PRICE: self.price_for(speaker)}

    def after(self, speaker: str, acts: Iterable[Act], event: str | None = None) -> "Standing":
        """A turn's changes to the amenities come first, so its price is for the new ones."""
        acts, now = tuple(acts), self
        for act in acts:
            if act.intent in (ADD, REMOVE) and act.value in self.package.prices:
                now = now.changed(str(act.value), wanted=act.intent == ADD)
        prices = [price for act in acts if (price := price_in(act)) is not None]
        if prices:
            now = replace(now._priced(speaker, prices[-1]), named=prices[-1])
        elif event == SIGN or any(act.intent == ACCEPT for act in acts):
            now = now._priced(speaker, now.price_for(speaker))
        return replace(now, signed=now.signed | {speaker}) if event == SIGN else now

    def changed(self, amenity: str, *, wanted: bool) -> "Standing":
        if (amenity in self.amenities) == wanted:
            return self
        prices = self.package.prices
        shift = prices[amenity] if wanted else -prices[amenity]
        return replace(
            self,
            amenities=tuple(n for n in prices if (wanted if n == amenity else n in self.amenities)),
            ask=max(1, round(self.ask + shift, 2)),
            bid=None if self.bid is None else max(1, round(self.bid + shift, 2)),
            signed=frozenset(),
        )

    def _priced(self, speaker: str, price: float) -> "Standing":
        if price == self.price_of(speaker):
            return self
        # Meeting the partner's price leaves what the partner has signed as it is.
        signed = self.signed - {speaker} if price == self.price_for(speaker) else frozenset()
        if speaker == AGENT:
            return replace(self, ask=price, signed=signed)
        return replace(self, bid=price, signed=signed)


def price_in(act: Act) -> float | None:
    """The price that this act puts forward."""
    priced = act.intent in PRICING and act.issue == PRICE
    return act.value if priced and isinstance(act.value, int | float) else None


def standings(package: Package, turns: Sequence[Turn]) -> list[Standing]:
    """At the start, and after each turn."""
    found = [Standing.at_start(package)]
    for turn, acts in zip(turns, applied_acts(turns), strict=True):
        found.append(found[-1].after(turn.speaker, acts, turn.event))
    return found


def standing_of(package: Package, turns: Sequence[Turn]) -> Standing:
    return standings(package, turns)[-1]


def last_stand(turns: Sequence[Turn], speaker: str) -> int:
    """How many turns there were when this side last did more than ask or chat.

    What the partner has changed since then is still waiting for an answer.
    """
    for count in range(len(turns), 0, -1):
        turn = turns[count - 1]
        acted = turn.event or (set(turn.intents) - _IN_PASSING and not turn.meta.get("unsure"))
        if turn.speaker == speaker and acted:
            return count
    return 0


def nameable_prices(before: Standing, speaker: str, acts: Sequence[Act]) -> list[float]:
    """Every amount that a turn with these acts may name.

    These are its own prices, the partner's price that it answers, and the price of each amenity
    that it is about.
    """
    prices = [a.value for a in acts if a.issue == PRICE and isinstance(a.value, int | float)]
    if prices and before.named is not None:
        prices.append(before.price_for(speaker))
    listed = before.package.prices
    prices += [listed[str(act.value)] for act in acts if act.value in listed]
    return list(dict.fromkeys(prices))
