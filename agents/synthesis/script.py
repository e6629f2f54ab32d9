"""A flow while it is being planned: its turns so far, and where they leave the deal."""

from collections.abc import Sequence

from agents.dialogue import Act
from agents.games.travel.acts import AGENT, PHASES, PRICE, STRATEGIES, TRAVELER
from agents.games.travel.scenario import TravelScenario
from agents.games.travel.standing import Standing, nameable_prices
from agents.policies.travel.changes import Change
from agents.synthesis.plan import Plan

IDENTIFYING, STRATEGIC, FIRM, DEFINITIVE, COLLABORATIVE, FLEXIBLE, COOPERATIVE, NONE = STRATEGIES
POSITIONING, SOLVING, OFFERING, DECIDING = PHASES

# The agent's steps, with the strategy and phase of the paper's Tables 8 and 9. As there, the
# traveler's turns have neither.
AGENT_STEPS: dict[str, tuple[str, str]] = {
    "greet_inform": (IDENTIFYING, POSITIONING),
    "inform": (IDENTIFYING, SOLVING),
    "tell_price": (IDENTIFYING, SOLVING),
    "explain": (IDENTIFYING, SOLVING),
    "counter": (FLEXIBLE, OFFERING),
    "agent_hold": (FIRM, OFFERING),
    "add": (STRATEGIC, SOLVING),
    "remove": (COLLABORATIVE, SOLVING),
    "swap": (COLLABORATIVE, SOLVING),
    "propose_add": (STRATEGIC, SOLVING),
    "propose_remove": (COLLABORATIVE, SOLVING),
    "propose_swap": (COLLABORATIVE, SOLVING),
    "confirm_yes": (COOPERATIVE, SOLVING),
    "confirm_no": (NONE, SOLVING),
    "agent_accept": (DEFINITIVE, DECIDING),
    "agent_reject": (DEFINITIVE, DECIDING),
    "agent_acknowledge": (NONE, DECIDING),
    "agent_farewell": (NONE, DECIDING),
}
TRAVELER_STEPS = (
    *("greet_ask", "ask", "ask_price", "ask_about", "bid", "traveler_hold"),
    *("ask_add", "ask_remove", "ask_swap", "consent_yes", "consent_no"),
    *("traveler_accept", "traveler_reject", "traveler_acknowledge", "traveler_farewell"),
)
_NO_CHANGE = Change()


class Script:
    def __init__(self, scenario: TravelScenario) -> None:
        self.scenario, self.package = scenario, scenario.package
        self.standing = Standing.at_start(scenario.package)
        self.plans: list[Plan] = []

    @property
    def floor(self) -> int:
        return self.scenario.floor_for(self.standing.amenities)

    @property
    def budget(self) -> int:
        return self.scenario.budget_for(self.standing.amenities)

    def times(self, *steps: str) -> int:
        return sum(plan.step in steps for plan in self.plans)

    def say(
        self,
        step: str,
        *acts: Act,
        priced: tuple[str, float] | None = None,
        change: Change = _NO_CHANGE,
        about: Sequence[str] = (),
        likes: Sequence[str] = (),
        dislikes: Sequence[str] = (),
        strategy: str | None = None,
    ) -> None:
        """Plan the next turn. `priced` is the intent that puts a price forward, and that price."""
        speaker = AGENT if step in AGENT_STEPS else TRAVELER
        usual, phase = AGENT_STEPS.get(step, (None, None))
        if priced:
            acts = (*acts, Act(priced[0], PRICE, int(priced[1])))
        before, self.standing = self.standing, self.standing.after(speaker, acts)
        self.plans.append(
            Plan(
                speaker,
                step,
                acts,
                price=int(priced[1]) if priced else None,
                prices=tuple(map(int, nameable_prices(before, speaker, acts))),
                add=(change.add,) if change.add else (),
                remove=(change.remove,) if change.remove else (),
                about=tuple(about),
                likes=tuple(likes),
                dislikes=tuple(dislikes),
                facts=self._facts(step, about, change),
                strategy=strategy or usual,
                phase=phase,
                table=self.standing.table,
            )
        )

    def _facts(self, step: str, about: Sequence[str], change: Change) -> dict[str, str]:
        facts = {}
        if step == "greet_inform":
            facts = {self.package.name: self.package.description}
        elif step == "explain":
            facts = {name: self.package.part(name).description for name in about}
        elif change.add and step in ("add", "swap", "propose_add", "propose_swap"):
            facts = {change.add: self.package.part(change.add).description}
        return {name: fact for name, fact in facts.items() if fact}
