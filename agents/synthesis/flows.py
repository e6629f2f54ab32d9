"""The dialogue flow generator of "TRIP Negotiator": who says what, at which price, in what order.

A flow is a row of exchanges, each opened by the traveler. The price equations decide every amount
and the ending. Where there is a choice, it is drawn at odds that `Steering` tilts towards the mix.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from agents.dialogue import ACCEPT, GREET, REJECT, Act, Outcome
from agents.games.travel import acts as a
from agents.games.travel.catalogue import Catalogue
from agents.games.travel.game import TravelGame
from agents.games.travel.scenario import TravelScenario, draw_scenario, price_step
from agents.policies.travel import concession
from agents.policies.travel.changes import (
    Change,
    alternative_to,
    saving_change,
    welcomes,
    wished_changes,
)
from agents.synthesis.mix import Mix, Steering
from agents.synthesis.plan import Flow
from agents.synthesis.script import (
    AGENT_STEPS,
    COOPERATIVE,
    DEFINITIVE,
    FIRM,
    FLEXIBLE,
    IDENTIFYING,
    Script,
)

# Exchanges in which the traveler asks or wishes for something, and the agent's own proposals.
MAX_ASIDES, MAX_PROPOSALS = 3, 2
_MAX_DRAWS = 30
# How far above the curve a closing bid may be before the last round, as a share of the ask.
_STRETCH = 0.05
_ASIDES = ("ask", "ask_about", "ask_add", "ask_remove", "ask_swap")
_PROPOSALS = ("propose_add", "propose_remove", "propose_swap")


def plan_flows(
    count: int, seed: int, mix: Mix | None = None, catalogue: Catalogue | None = None
) -> Iterator[Flow]:
    """A larger `count` with the same seed gives the same flows first."""
    mix = mix or Mix()
    steering = Steering(mix)
    for index in range(count):
        rng, deal = random.Random(f"{seed}:{index}:flow"), mix.ends_in_deal(index)
        # Even where there is room for a deal, the deadline may come first.
        for _ in range(_MAX_DRAWS):
            flow = plan_flow(draw_scenario(rng, catalogue, overlap=deal), rng, steering)
            if (flow.outcome.status == "deal") == deal:
                break
        steering.count(flow.plans)
        yield flow


def plan_flow(scenario: TravelScenario, rng: random.Random, steering: Steering) -> Flow:
    planner = _Planner(scenario, rng, steering)
    outcome = planner.play()
    return Flow(planner.game, tuple(planner.plans), outcome, rng.getrandbits(31))


class _Move(NamedTuple):
    odds: float
    labels: Sequence[str]
    play: Callable[[], None]


class _Planner(Script):
    def __init__(self, scenario: TravelScenario, rng: random.Random, steering: Steering) -> None:
        super().__init__(scenario)
        self.game, self.rng, self.steering = TravelGame(scenario), rng, steering
        self.outcome: Outcome | None = None
        self.round = 0
        self.stalled = 0
        self.k = 0.0
        self.last_bid: float | None = None
        # Amenities that have come or gone, or were proposed to: nobody brings them up twice.
        self.settled: set[str] = set()

    def play(self) -> Outcome:
        self._greet()
        while self.outcome is None:
            price_talk = self._ask_price if self.standing.named is None else self._haggle
            self._choose(*self._asides(), _Move(1, (), price_talk))
        return self.outcome

    def _choose(self, *moves: _Move) -> None:
        """The last move is the one that is played when all are unwanted."""
        odds = [move.odds * self.steering.pull(move.labels) for move in moves]
        (self.rng.choices(moves, odds)[0] if any(odds) else moves[-1]).play()

    def _chance(self, odds: float, *labels: str) -> bool:
        odds *= self.steering.pull(labels)
        return self.rng.random() < odds / (1 + odds)

    def _spoken(self) -> set[str]:
        """The amenities for which the traveler has shown a taste."""
        return {name for plan in self.plans for name in (*plan.likes, *plan.dislikes)}

    def _greet(self) -> None:
        likes, dislikes = (
            [self.rng.choice(tastes)] if tastes and self._chance(odds, a.INFORM) else []
            for tastes, odds in ((self.scenario.likes, 0.8), (self.scenario.dislikes, 0.25))
        )
        told = [Act(a.INFORM, a.LIKES, name) for name in likes]
        told += [Act(a.INFORM, a.DISLIKES, name) for name in dislikes]
        self.say("greet_ask", Act(GREET), Act(a.ASK), *told, likes=likes, dislikes=dislikes)
        asked_later = self._chance(0.5, a.ASK_PRICE, IDENTIFYING)
        priced = None if asked_later else (a.TELL_PRICE, self.standing.ask)
        about = self.standing.amenities
        self.say("greet_inform", Act(GREET), Act(a.INFORM), priced=priced, about=about)

    def _asides(self) -> list[_Move]:
        """What the traveler may do in place of talking about the price."""
        if self.times(*_ASIDES) >= MAX_ASIDES or self.round >= self.scenario.deadline:
            return []
        moves, stalled = [], self.stalled >= concession.STALL_ROUNDS
        asked = {name for plan in self.plans if plan.step == "ask_about" for name in plan.about}
        closed = asked | self.settled | set(self.scenario.dislikes)
        topics = [p.name for p in self.package.parts if p.description and p.name not in closed]
        if topics and len(asked) < 2:
            labels = (a.ASK_CLARIFICATION, a.PROVIDE_CLARIFICATION, IDENTIFYING)
            clarify = partial(self._clarify, self.rng.choice(topics))
            moves.append(_Move(0.06 if self.round else 0.7, labels, clarify))
        if self.settled and self.standing.amenities and not self.times("ask"):
            moves.append(_Move(0.1, (a.ASK, a.INFORM, IDENTIFYING), self._recap))
        wishes = wished_changes(self.standing, self.scenario.likes, self.scenario.dislikes)
        wishes = [change for change in wishes if self._possible(change)]
        for change in wishes if self.standing.named is not None else ():
            odds = (1.5 if stalled else 0.15 if self.round else 0.6) / len(wishes)
            labels_of = (*(act.intent for act in change.acts), AGENT_STEPS[_kind(change)][0])
            moves.append(_Move(odds, labels_of, partial(self._wish, change)))
        return moves

    def _ask_price(self) -> None:
        self.say("ask_price", Act(a.ASK_PRICE))
        self.say("tell_price", priced=(a.TELL_PRICE, self.standing.ask))

    def _clarify(self, topic: str) -> None:
        self.say("ask_about", Act(a.ASK_CLARIFICATION, a.TOPIC, topic), about=[topic])
        self.say("explain", Act(a.PROVIDE_CLARIFICATION, a.TOPIC, topic), about=[topic])

    def _recap(self) -> None:
        self.say("ask", Act(a.ASK))
        self.say("inform", Act(a.INFORM), about=self.standing.amenities)

    def _opening(self, amenities: Sequence[str]) -> int:
        scenario = self.scenario
        opening = scenario.list_price if scenario.opening is None else scenario.opening
        return opening + self.package.total(amenities) - scenario.list_price

    def _possible(self, change: Change) -> bool:
        """An amenity may be most of a package's price, and no bid or floor may fall to nothing."""
        if self.settled & {change.remove, change.add}:
            return False
        left = [name for name in self.standing.amenities if name != change.remove]
        return min(self._opening(left), self.scenario.floor_for(left)) > 0

    def _settle(self, change: Change) -> None:
        self.settled.update(name for name in (change.remove, change.add) if name)
        self.stalled = 0

    def _speak_for(self, step: str, change: Change) -> None:
        """The traveler asks for a change, which gives away the tastes behind it."""
        likes = [name for name in self.scenario.likes if name == change.add]
        dislikes = [name for name in self.scenario.dislikes if name == change.remove]
        self.say(step, *change.acts, change=change, likes=likes, dislikes=dislikes)
        self._settle(change)

    def _wish(self, change: Change) -> None:
        self._speak_for(f"ask_{_kind(change)}", change)
        if change.remove and not change.add and self.times(*_PROPOSALS) < MAX_PROPOSALS:
            spared = {*self.settled, *self.scenario.dislikes}
            other = alternative_to(change.remove, self.standing, spared, self.rng)
            if other and self._chance(0.5, *_brought_by(Change(add=other))):
                self._propose(Change(change.remove, other), may_decline=False)
                return
        self.say(
            _kind(change), *change.acts, priced=(a.TELL_PRICE, self.standing.ask), change=change
        )

    def _propose(self, change: Change, *, may_decline: bool = True) -> None:
        step, scenario = f"propose_{_kind(change)}", self.scenario
        total = self.standing.after(a.AGENT, change.acts).ask
        self.say(step, *change.acts, priced=(a.TELL_PRICE, total), change=change)
        self._settle(change)
        # More to pay is welcome only for something that the traveler likes.
        upsold = not change.remove and change.add not in scenario.likes
        if may_decline and (upsold or not welcomes(change, scenario.likes, scenario.dislikes)):
            self._speak_for("consent_no", change.undone)
            self.say("confirm_no", priced=(a.CONSENT_RESPONSE, self.standing.ask))
        else:
            self.say("consent_yes", Act(a.CONSENT), change=change)
            self.say("confirm_yes", priced=(a.CONSENT_RESPONSE, total), change=change)

    def _haggle(self) -> None:
        ask, bid, deadline = self.standing.ask, self.standing.bid, self.scenario.deadline
        if bid is None:
            offer: float = self._opening(self.standing.amenities)
            self.k = concession.AGENT_K[concession.band_of(ask, offer)]
        else:
            offer = concession.next_bid(ask, bid, self.round, concession.TRAVELER_K, self.budget)
            if closing := self._closing_bid(offer):
                offer = closing
            elif concession.traveler_accepts(ask, offer, self.budget, self.round, deadline):
                self._close(a.TRAVELER, ask)
                return
            elif concession.traveler_rejects(ask, self.budget, self.round, deadline):
                self._break_off(a.TRAVELER)
                return
            elif bid == self.last_bid:
                odds = 0.03 if self.times("traveler_hold") else 0.25
                offer = bid if self._chance(odds, a.NO_CHANGE) else offer
        if offer == bid == self.last_bid:
            self.say("traveler_hold", priced=(a.NO_CHANGE, offer))
        else:
            self.say("bid", priced=(a.DECREASE, offer))
        self.last_bid = offer
        self.round += 1
        self.stalled += 1
        self._answer(offer)

    def _closing_bid(self, offer: float) -> float | None:
        """Near the end, the traveler may stretch to a bid within the agent's tolerance."""
        ask, left = self.standing.ask, self.scenario.deadline - self.round
        step = price_step(ask)
        least = math.ceil(ask * (1 - self.scenario.tolerance) / step) * step
        closing = max(least, self.floor, offer)
        near = left == 1 or (left > 1 and closing - offer <= _STRETCH * ask)
        if near and closing < ask and closing <= self.budget:
            return closing if self._chance(1.5, self._accepting()) else None
        return None

    def _accepting(self) -> str:
        """A deal that comes straight from a change that the two agreed on is a joint decision."""
        last = next(plan for plan in reversed(self.plans) if plan.speaker == a.AGENT)
        return COOPERATIVE if last.step == "confirm_yes" else DEFINITIVE

    def _answer(self, bid: float) -> None:
        ask, floor, last = self.standing.ask, self.floor, self.round >= self.scenario.deadline
        lower = concession.next_ask(ask, bid, self.round, self.k, floor)
        if concession.agent_accepts(bid, ask, floor, self.scenario.tolerance) or lower == bid:
            self._close(a.AGENT, bid)
            return
        if last and lower == ask and self._chance(1, DEFINITIVE):
            self._break_off(a.AGENT)
            return
        moves = self._proposals() if self.stalled >= concession.STALL_ROUNDS else []
        hold = partial(self.say, "agent_hold", priced=(a.NO_CHANGE, ask))
        if lower == ask:
            moves.append(_Move(0.4, (a.NO_CHANGE, FIRM), hold))
        else:
            if not last:
                again = self.plans[-2].step == "agent_hold"
                moves.append(_Move(0.03 if again else 0.3, (a.NO_CHANGE, FIRM), hold))
            counter = partial(self.say, "counter", priced=(a.INCREASE, lower))
            moves.append(_Move(1, (a.INCREASE, FLEXIBLE), counter))
        self._choose(*moves)

    def _proposals(self) -> list[_Move]:
        """The agent's ways out of stalled price talk. It knows only the tastes that were shown."""
        if self.times(*_PROPOSALS) >= MAX_PROPOSALS:
            return []
        spoken, inside = self._spoken(), self.standing.amenities
        disliked = spoken & set(self.scenario.dislikes)
        unwanted = [Change(remove=name) for name in inside if name in disliked]
        saving = saving_change(self.standing, self.settled | spoken, self.rng)
        extras = [n for n in self.package.prices if n not in {*inside, *disliked, *self.settled}]
        extras = [name for name in extras if name in spoken] or extras
        odds = dict.fromkeys(unwanted, 2.0) | ({saving: 1.0} if saving else {})
        if extras:
            extra = self.rng.choice(extras)
            odds[Change(add=extra)] = 1.0 if extra in spoken else 0.2
        return [
            _Move(weight, _brought_by(change), partial(self._propose, change))
            for change, weight in odds.items()
            if self._possible(change)
        ]

    def _close(self, speaker: str, price: float) -> None:
        strategy = self._accepting() if speaker == a.AGENT else None
        self.say(f"{speaker}_accept", priced=(ACCEPT, price), strategy=strategy)
        self.say(f"{a.partner_of(speaker)}_acknowledge", priced=(a.ACKNOWLEDGE, price))
        self.outcome = self.game.deal(self.standing.table)

    def _break_off(self, speaker: str) -> None:
        self.say(f"{speaker}_reject", Act(REJECT))
        self.say(f"{a.partner_of(speaker)}_farewell", Act(REJECT))
        self.outcome = self.game.no_deal((), "declared")


def _kind(change: Change) -> str:
    return "swap" if change.add and change.remove else "add" if change.add else "remove"


def _brought_by(change: Change) -> tuple[str, ...]:
    """The labels that the agent's proposal of this change leads to."""
    strategy = AGENT_STEPS[f"propose_{_kind(change)}"][0]
    return (*(act.intent for act in change.acts), a.CONSENT, a.CONSENT_RESPONSE, strategy)
