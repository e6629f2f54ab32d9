"""A simulated worker in a chat. It knows only the states that a browser is sent."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from agents.dialogue import OFFER, WALK_AWAY, Act, Turn, intents_of, turn_rng
from agents.policies.agent import Move
from agents.policies.simulated import SimulatedWorker
from agents.wording.sloppy import SloppyRealiser
from collection.live.messages import MAX_CHARACTERS

Json = dict[str, Any]

RETRY_SECONDS = 1.0
MAX_REFUSALS = 60
WRITTEN_ANSWER = "A simulated worker's answer."


@dataclass
class Crowd:
    """The workers of one pilot. `meant` counts the intents of the messages that were stored."""

    size: int
    seed: int
    pace: float
    realiser: SloppyRealiser
    meant: Counter[str] = field(default_factory=Counter)

    def rng(self, worker: int) -> random.Random:
        return random.Random(f"{self.seed}:{worker}")


class Player:
    """One worker's side of one game. `pending` is the message that the server has yet to take."""

    def __init__(self, crowd: Crowd, rng: random.Random) -> None:
        self.crowd, self.seed = crowd, rng.getrandbits(31)
        self.state: Json | None = None
        self.pending: Json | None = None
        self.count = 0
        self.refusals = 0
        self._memory: list[Turn] = []
        self._moves: dict[str, Move] = {}
        self._spoke_last = False
        self._understood: set[Act] = set()

    @property
    def ended(self) -> bool:
        return bool(self.state and self.state["result"])

    @property
    def due(self) -> bool:
        """Whether it is this worker's turn. Of two workers, the first role by name opens."""
        if self.state is None or self.ended or self.pending or self.state["typing"]:
            return False
        panel = self.state["panel"]
        return not self._spoke_last if self.count else bool(panel["role"] < panel["partner"])

    def see(self, state: Json) -> bool:
        """Take in a state. False if turns are missing before it, and have to be asked for."""
        if state["since"] > self.count:
            return False
        if state["count"] < self.count or self.ended:
            return True
        for turn in state["turns"][self.count - state["since"] :]:
            self._remember(turn, state["panel"])
        self.state, self.count = state, state["count"]
        for issue in state["panel"].get("issues", ()):
            if shown := issue["mine"] or issue["agreed"]:
                self._understood.add(Act(OFFER, issue["name"], shown["value"]))
        return True

    def _remember(self, turn: Json, panel: Json) -> None:
        self._spoke_last = turn["mine"]
        if turn["mine"] and turn["key"] in self._moves:
            move = self._moves.pop(turn["key"])
            self.pending, self.refusals = None, 0
            if turn["text"]:
                self.crowd.meant.update(intents_of(move.acts))
            if move.acts:
                self._memory += move.turns(panel["role"], turn["text"])
        elif turn["text"] and not turn["mine"]:
            self._memory.append(Turn(panel["partner"], turn["text"]))

    def decide(self) -> Json:
        """The next message, as the socket takes it."""
        assert self.state is not None
        panel, rng = self.state["panel"], turn_rng(self.seed, self.count, "worker")
        if self.refusals < MAX_REFUSALS:
            move = SimulatedWorker().answer(panel, self._memory, rng)
        else:
            move = Move(event=WALK_AWAY)
        if move.event:
            message = {"type": "press", "event": move.event, "seen": self.count}
            message |= {"entry": move.entry} if move.entry else {}
        elif self.state["offer_buttons"] and "issues" in panel and (act := self._unheard(move)):
            move = replace(move, acts=(act,))
            message = {"type": "offer", "issue": act.issue, "value": act.value}
        else:
            text = self.crowd.realiser.from_panel(panel, self._memory, move, rng)[0].text
            message = {"type": "say", "text": text[:MAX_CHARACTERS]}
        key = f"turn-{self.count}-{self.refusals}"
        self._moves[key], self.pending = move, message | {"key": key}
        return self.pending

    def _unheard(self, move: Move) -> Act | None:
        """An offer that an earlier try in words did not put on the panel."""
        unheard = {act for turn in self._memory for act in turn.acts or ()} - self._understood
        return next((act for act in move.acts if act.intent == OFFER and act in unheard), None)

    def refused(self) -> None:
        self.pending = None
        self.refusals += 1
