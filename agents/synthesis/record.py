"""A written flow as a dialogue record, and the plan back out of a stored turn."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from agents.dialogue import Dialogue, Turn
from agents.games.travel.acts import TRAVELER
from agents.games.travel.catalogue import money
from agents.synthesis.mix import Mix
from agents.synthesis.plan import Flow, Plan
from agents.synthesis.writer import Written

TEMPLATES, PLANNER = "templates", "flow generator"
# The format keeps these two beside the text.
_BESIDE = ("table", "prices")
_PLAN = TypeAdapter(Plan)


def dialogue_of(key: str, flow: Flow, texts: Sequence[Written], writer: str, mix: Mix) -> Dialogue:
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
    about = {"source": origin["source"], "seed": flow.seed, "writer": writer, "mix": asdict(mix)}
    game = flow.game
    return Dialogue(key, tuple(turns), game.name, game.scenario, flow.outcome, meta=about)


def plan_in(meta: Mapping[str, Any]) -> Plan | None:
    """The plan in a turn's meta. An imported file may have anything under that name."""
    try:
        return _PLAN.validate_python(meta["plan"] | {name: meta[name] for name in _BESIDE})
    except (KeyError, TypeError, ValidationError):
        return None


class Failure(BaseModel):
    text: str
    checks: list[str]


class Writing(BaseModel):
    """How a turn's text came about. Only a language model leaves a prompt and a seed."""

    attempts: int
    faults: list[str]
    model: str = ""
    seed: int | None = None
    prompt: list[dict[str, str]] = []
    failed: list[Failure] = []


def writing_in(meta: Mapping[str, Any]) -> Writing | None:
    try:
        return Writing.model_validate(meta["writing"])
    except (KeyError, ValidationError):
        return None


def plan_in_words(plan: Plan, currency: str) -> str:
    """Such as “Negotiate add-X, Tell price · $9,690 · in: Spa pass · strategic proposal”."""
    listed = {"out": plan.remove, "in": plan.add, "about": plan.about}
    listed["likes"] = tuple(name for name in plan.likes if name not in plan.add)
    listed["dislikes"] = tuple(name for name in plan.dislikes if name not in plan.remove)
    parts = [
        ", ".join(plan.intents),
        "" if plan.price is None else money(plan.price, currency),
        *(f"{kind}: {', '.join(names)}" for kind, names in listed.items() if names),
        plan.strategy or "",
    ]
    return " · ".join(filter(None, parts))
