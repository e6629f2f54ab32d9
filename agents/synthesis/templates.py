"""The writer that needs no model: the travel game's own phrasebook, a turn at a time."""

import re
from collections.abc import Iterator, Sequence

from agents.dialogue import Turn, turn_rng
from agents.games.travel.catalogue import money
from agents.games.travel.scenario import TravelScenario
from agents.games.travel.standing import Standing
from agents.progress import Progress
from agents.synthesis.grounding import travel_game
from agents.synthesis.plan import Flow, Plan
from agents.synthesis.record import TEMPLATES
from agents.synthesis.writer import Written
from agents.wording.travel.script import Script
from agents.wording.travel.texts import travel_texts


class TemplateWriter:
    name = TEMPLATES

    def write(
        self, flows: Sequence[Flow], progress: Progress = lambda *_: None
    ) -> list[list[Written]]:
        return [self._write(flow) for flow in flows]

    def _write(self, flow: Flow) -> list[Written]:
        scenario = travel_game(flow.game).setting
        turns: list[Turn] = []
        written, history = [], [Standing.at_start(scenario.package)]
        for index, plan in enumerate(flow.plans):
            rng, notes = turn_rng(flow.seed, index, "wording"), {"strategy": plan.strategy}
            script = Script(scenario, turns, plan.speaker, plan.acts, notes, history)
            text = travel_texts(script, rng, most=1)[0]
            history.append(script.after)
            turns.append(Turn(plan.speaker, text, plan.acts))
            written.append(Written(text, tuple(slot_faults(text, plan, scenario))))
        return written


def slot_faults(text: str, plan: Plan, scenario: TravelScenario) -> Iterator[str]:
    """A template fills its slots to the letter, so it needs no reading, unlike a model's text."""
    currency, number = scenario.currency, r"\d+(?:,\d{3})*(?:\.\d+)?"
    before, _, after = map(re.escape, money(1, currency).rpartition("1"))
    named = re.findall(f"{before}{number}{after}", text)
    allowed = [money(price, currency) for price in plan.prices]
    for amount in named:
        if amount not in allowed:
            yield f"It names {amount}, which is not in the plan."
    if plan.price is not None and money(plan.price, currency) not in named:
        yield f"It does not name the price, {money(plan.price, currency)}."
    for name in plan.required:
        if scenario.package.part(name).spoken.lower().removeprefix("the ") not in text.lower():
            yield f"It does not name “{name}”."
