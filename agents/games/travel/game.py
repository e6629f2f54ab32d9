"""The rules of the travel game: legal acts, each side's view, the scores, and how it ends."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agents.dialogue import SIGN, WALK_AWAY, Act, Outcome, Terms, Turn, Value
from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.games.travel.acts import (
    ABOUT,
    ADD,
    AGENT,
    AMENITIES,
    DECREASE,
    DISLIKES,
    INCREASE,
    INTENTS,
    ISSUES,
    LIKES,
    PRICE,
    REMOVE,
    SPEAKERS,
    TOPIC,
    TRAVELER,
    partner_of,
)
from agents.games.travel.catalogue import Package, money
from agents.games.travel.scenario import TravelScenario, price_step
from agents.games.travel.standing import last_stand, standing_of, standings

MAX_AMOUNT = 10**12


@dataclass(frozen=True, slots=True)
class TravelView:
    """What one side knows: `scenario` is without the other side's secrets."""

    speaker: str
    scenario: TravelScenario

    @property
    def package(self) -> Package:
        return self.scenario.package

    def limit(self, amenities: Iterable[str]) -> int:
        """The agent's floor, or the traveler's budget."""
        mine = self.scenario.floor_for if self.speaker == AGENT else self.scenario.budget_for
        return mine(amenities)

    def score(self, amenities: Iterable[str], price: float) -> float:
        margin = round(price - self.limit(amenities), 2)
        return margin if self.speaker == AGENT else 0 - margin


@dataclass(frozen=True, eq=False)
class TravelGame:
    setting: TravelScenario
    name: str = "travel"
    speakers: tuple[str, str] = SPEAKERS

    @cached_property
    def scenario(self) -> Mapping[str, Any]:
        return self.setting.model_dump(mode="json", exclude_defaults=True)

    @property
    def package(self) -> Package:
        return self.setting.package

    def view(self, speaker: str) -> TravelView:
        hidden: dict[str, Any] = {"floor": None, "tolerance": 0.0}
        if speaker == AGENT:
            hidden = {"budget": None, "opening": None, "likes": (), "dislikes": ()}
        return TravelView(speaker, self.setting.model_copy(update=hidden))

    def vocabulary(self) -> dict[str, Any]:
        total, amenities = self.setting.list_price, list(self.package.prices)
        step = price_step(total)
        prices = dict.fromkeys(round(total * n / 20 / step) * step for n in range(20, 11, -1))
        values: dict[str, list[Any]] = {
            PRICE: list(prices),
            AMENITIES: amenities,
            TOPIC: [part.name for part in self.package.parts],
            LIKES: amenities,
            DISLIKES: amenities,
        }
        issues = [{"name": n, "values": v, "numeric": n == PRICE} for n, v in values.items()]
        return {"intents": list(INTENTS), "issues": issues, "about": ABOUT}

    def check_act(self, act: Act) -> Act:
        if act.intent not in INTENTS:
            raise InputError(unknown_name("intent", act.intent, INTENTS))
        if act.issue is None:
            return Act(act.intent)
        if act.issue not in ISSUES:
            raise InputError(unknown_name("issue", act.issue, ISSUES))
        if act.value is None:
            return Act(act.intent) if act.issue == PRICE else act
        if act.issue == PRICE:
            return Act(act.intent, PRICE, _amount(act.value))
        name = self.package.part(act.value).name
        if act.issue != TOPIC and name not in self.package.prices:
            raise InputError(f"“{name}” always comes with the package. Choose an amenity.")
        return Act(act.intent, act.issue, name)

    def check_event(
        self, speaker: str, event: str, turns: Sequence[Turn], entry: Terms | None = None
    ) -> None:
        """A signature may come with the terms that the signer saw."""
        if event not in (SIGN, WALK_AWAY):
            raise InputError("This game has no such button.")
        if event == WALK_AWAY:
            return
        terms, view = standing_of(self.package, turns).terms_for(speaker), self.view(speaker)
        if entry is not None and dict(entry) != terms:
            raise InputError("The terms have just changed. Look at them again before you confirm.")
        if view.score(terms[AMENITIES], terms[PRICE]) < 0:
            price, limit = (
                money(amount, self.setting.currency)
                for amount in (terms[PRICE], view.limit(terms[AMENITIES]))
            )
            beyond = "under your lowest price" if speaker == AGENT else "over your budget"
            raise InputError(f"{price} is {beyond} of {limit}.")

    def button_act(self, speaker: str, button: str, value: Value) -> Act:
        """The act of the button `add`, `remove` or `price`, which two people have beside words."""
        buttons = {
            "add": (ADD, AMENITIES),
            "remove": (REMOVE, AMENITIES),
            PRICE: (INCREASE if speaker == AGENT else DECREASE, PRICE),
        }
        if button not in buttons:
            raise InputError("This game has no such button.")
        return self.check_act(Act(*buttons[button], value))

    def button_text(self, act: Act) -> str:
        if isinstance(act.value, int | float):
            return money(act.value, self.setting.currency)
        verb = "adding" if act.intent == ADD else "removing"
        return f"{verb} {self.package.part(act.value).spoken}"

    def table(self, turns: Sequence[Turn]) -> Terms:
        return standing_of(self.package, turns).table

    def scores(self, terms: Terms) -> dict[str, float]:
        """The agent's margin over its floor, and what the traveler has left of their budget."""
        return {side: self.view(side).score(terms[AMENITIES], terms[PRICE]) for side in SPEAKERS}

    def is_pareto_optimal(self, terms: Terms) -> bool:
        """The price only shares the surplus out, so the amenities decide."""
        setting, kept = self.setting, terms[AMENITIES]
        gains = {name: setting.worth(name) - price for name, price in self.package.prices.items()}
        return all(gain >= 0 if name in kept else gain <= 0 for name, gain in gains.items())

    @property
    def best_joint_score(self) -> float:
        """The two scores' sum in every Pareto-optimal deal."""
        setting = self.setting
        best = [name for name, price in self.package.prices.items() if setting.worth(name) > price]
        return setting.budget_for(best) - setting.floor_for(best)

    def deal(self, terms: Terms) -> Outcome:
        return Outcome("deal", dict(terms), self.scores(terms))

    def outcome(self, turns: Sequence[Turn]) -> Outcome | None:
        if any(turn.event == WALK_AWAY for turn in turns):
            return self.no_deal(turns, "declared")
        standing = standing_of(self.package, turns)
        return self.deal(standing.terms_for(TRAVELER)) if len(standing.signed) == 2 else None

    def no_deal(self, turns: Sequence[Turn], reason: str) -> Outcome:
        return Outcome("no_deal", None, dict.fromkeys(SPEAKERS, 0), reason)

    def panel(self, speaker: str, turns: Sequence[Turn]) -> dict[str, Any]:
        return panel_of(self.view(speaker), turns)


def _amount(value: object) -> float:
    try:
        amount = round(float(str(value).replace(",", "").strip("$€£ ")), 2)
    except ValueError:
        amount = math.nan
    if not 0 < amount <= MAX_AMOUNT:
        raise InputError(f"A price must be a number above 0, not “{value}”.")
    return int(amount) if amount.is_integer() else amount


def panel_of(view: TravelView, turns: Sequence[Turn]) -> dict[str, Any]:
    scenario, package, partner = view.scenario, view.package, partner_of(view.speaker)
    history = standings(package, turns)
    standing, left = history[-1], history[last_stand(turns, view.speaker)]
    tastes = dict.fromkeys(scenario.likes, "like") | dict.fromkeys(scenario.dislikes, "dislike")
    price = standing.price_for(view.speaker)
    return {
        "game": "travel",
        "role": view.speaker,
        "partner": partner,
        "currency": scenario.currency,
        "package": package.model_dump(mode="json", exclude={"amenities"}, exclude_defaults=True),
        "amenities": [
            amenity.model_dump(mode="json")
            | {
                "chosen": amenity.name in standing.amenities,
                "proposed": (amenity.name in standing.amenities)
                != (amenity.name in left.amenities),
                "taste": tastes.get(amenity.name),
                "worth": scenario.worth(amenity.name),
            }
            for amenity in package.amenities
        ],
        "list_price": package.total(standing.amenities),
        "limit": view.limit(standing.amenities),
        "named": standing.named is not None,
        "ask": standing.ask,
        "bid": standing.bid,
        "price": price,
        "score": view.score(standing.amenities, price),
        "walk_away": 0,
        "signed": view.speaker in standing.signed,
        "partner_signed": partner in standing.signed,
    }
