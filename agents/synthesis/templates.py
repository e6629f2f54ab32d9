"""The writer that needs no model: the travel game's own phrasebook, a turn at a time."""

from collections.abc import Sequence

from agents.dialogue import Turn, turn_rng
from agents.games.travel.scenario import TravelScenario
from agents.synthesis.plan import Flow
from agents.synthesis.record import TEMPLATES
from agents.synthesis.writer import Written
from agents.wording.travel.texts import travel_text


class TemplateWriter:
    name = TEMPLATES

    def write(self, flows: Sequence[Flow]) -> list[list[Written]]:
        return [self._write(flow) for flow in flows]

    def _write(self, flow: Flow) -> list[Written]:
        scenario = TravelScenario.model_validate(flow.game.scenario)
        turns: list[Turn] = []
        written = []
        for index, plan in enumerate(flow.plans):
            rng, notes = turn_rng(flow.seed, index, "wording"), {"strategy": plan.strategy}
            text = travel_text(scenario, turns, plan.speaker, plan.acts, rng, notes=notes)
            turns.append(Turn(plan.speaker, text, plan.acts))
            written.append(Written(text))
        return written
