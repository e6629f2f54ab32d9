"""A written flow as a dialogue record, and the plan back out of a stored turn."""

from collections.abc import Mapping, Sequence
from typing import Any

from agents.dialogue import Dialogue, Turn
from agents.games.travel.acts import TRAVELER
from agents.synthesis.plan import Flow, Plan
from agents.synthesis.writer import Written

TEMPLATES, PLANNER = "templates", "flow generator"
# The format keeps these two beside the text.
_BESIDE = ("table", "prices")


def dialogue_of(key: str, flow: Flow, texts: Sequence[Written], writer: str) -> Dialogue:
    """Every label is the plan's, so its source is `rule` whoever wrote the words."""
    origin = {"source": "rule" if writer == TEMPLATES else "model", "author": writer}
    persona: dict[str, None] = {}
    dislikes: dict[str, None] = {}
    turns = []
    for plan, written in zip(flow.plans, texts, strict=True):
        persona.update(dict.fromkeys(plan.likes))
        dislikes.update(dict.fromkeys(plan.dislikes))
        if plan.speaker == TRAVELER:
            labels: dict[str, Any] = {"persona": list(persona), "dislikes": list(dislikes)}
        else:
            labels = {"strategy": [plan.strategy], "phase": [plan.phase]}
        schemes = ("acts", *labels)
        meta = {
            **origin,
            "table": dict(plan.table),
            "prices": list(plan.prices),
            "plan": {name: part for name, part in plan.to_json().items() if name not in _BESIDE},
            "writing": {
                **written.record,
                "attempts": written.attempts,
                "faults": list(written.faults),
            },
            "label_sources": dict.fromkeys(schemes, "rule"),
            "label_authors": dict.fromkeys(schemes, PLANNER),
        }
        turns.append(Turn(plan.speaker, written.text, plan.acts, labels=labels, meta=meta))
    about = {"source": origin["source"], "seed": flow.seed, "writer": writer}
    game = flow.game
    return Dialogue(key, tuple(turns), game.name, game.scenario, flow.outcome, meta=about)


def plan_in(meta: Mapping[str, Any]) -> Plan | None:
    """The plan in a turn's meta. An imported file may have anything under that name."""
    try:
        return Plan.from_json(meta["plan"] | {name: meta[name] for name in _BESIDE})
    except (KeyError, TypeError, AttributeError):
        return None
