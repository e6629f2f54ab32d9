"""How well a synthesized corpus kept to its plans, and its plans to their mix."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from agents.dialogue import Dialogue, Turn
from agents.errors import InputError
from agents.synthesis.mix import Mix
from agents.synthesis.record import plan_in, writing_in

_FLAGGED_KEPT = 20


@dataclass
class Grounding:
    """One writer's turns, as it left them: `at_once` passed on the first attempt."""

    turns: int = 0
    at_once: int = 0
    grounded: int = 0
    attempts: int = 0


@dataclass
class Fidelity:
    """`checks` counts failed attempts. `aims` adds up the shares that each dialogue aimed at."""

    writers: dict[str, Grounding] = field(default_factory=dict)
    checks: Counter[str] = field(default_factory=Counter)
    flagged: list[dict[str, Any]] = field(default_factory=list)
    labels: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[str] = field(default_factory=Counter)
    aims: dict[str, float] = field(default_factory=dict)
    steered: int = 0

    def counting(self, dialogues: Iterable[Dialogue]) -> Iterator[Dialogue]:
        for dialogue in dialogues:
            self.outcomes[dialogue.outcome.status] += 1
            self._count_aim(dialogue.meta.get("mix"))
            for number, turn in enumerate(dialogue.turns):
                self._count(turn, dialogue.id, number)
            yield dialogue

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"writers": {name: vars(each) for name, each in self.writers.items()}}

    def _count_aim(self, given: Any) -> None:
        try:
            mix = Mix(**given)
        except (TypeError, AttributeError, InputError):
            return
        if mix.steered:
            self.steered += 1
            for name, share in (mix.intent_shares | mix.strategy_shares).items():
                self.aims[name] = self.aims.get(name, 0) + share

    def _count(self, turn: Turn, key: str, number: int) -> None:
        if not (plan := plan_in(turn.meta)) or not (writing := writing_in(turn.meta)):
            return
        self.labels.update(filter(None, (*plan.intents, plan.strategy, plan.phase)))
        writer = self.writers.setdefault(str(turn.meta.get("author", "")), Grounding())
        writer.turns += 1
        writer.attempts += writing.attempts
        writer.grounded += not writing.faults
        writer.at_once += not writing.faults and writing.attempts == 1
        self.checks.update(check for failure in writing.failed for check in failure.checks)
        if writing.faults and "edit" not in turn.meta and len(self.flagged) < _FLAGGED_KEPT:
            place = {"key": key, "number": number}
            self.flagged.append(place | {"text": turn.text, "faults": writing.faults})
