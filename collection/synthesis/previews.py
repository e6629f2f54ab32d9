"""The first dialogues of an order, written but not stored."""

from itertools import islice
from typing import Any

from agents.games.travel.scenario import TravelScenario
from agents.progress import Progress
from agents.synthesis.record import plan_in_words
from collection.synthesis.orders import Order
from collection.synthesis.writers import writer_named
from negolab.models import Project

SHOWN = 3


def preview(project: Project, order: Order, progress: Progress = lambda *_: None) -> dict[str, Any]:
    flows = [flow for _, flow in islice(order.flows(), SHOWN)]
    writer, dialogues = writer_named(project, order.writer), []
    for flow, texts in zip(flows, writer.write(flows, progress), strict=True):
        scenario = TravelScenario.model_validate(flow.game.scenario)
        turns = [
            {
                "speaker": plan.speaker,
                "plan": plan_in_words(plan, scenario.currency),
                "text": written.text,
                "faults": list(written.faults),
                "attempts": written.attempts,
            }
            for plan, written in zip(flow.plans, texts, strict=True)
        ]
        about = scenario.model_dump(mode="json", include={"likes", "dislikes"})
        deal = flow.outcome.status == "deal"
        dialogues.append(about | {"package": scenario.package.name, "deal": deal, "turns": turns})
    return {"writer": writer.name, "dialogues": dialogues}
