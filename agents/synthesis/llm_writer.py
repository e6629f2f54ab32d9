"""A language model as the writer. What fails grounding is written again, and at last flagged.

A prompt holds a turn's plan and no other turn's words, so all turns of all flows are written at
once. Turns of one step share their shots, which a server's prefix cache then reads only once.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from agents.dialogue import turn_rng
from agents.grounding.faults import COPY, FORM, Fault
from agents.llm.journal import Journal
from agents.llm.model import LanguageModel, Message, Reply, Request, unquoted
from agents.llm.shots import ShotBank, built_in_bank
from agents.progress import Progress
from agents.synthesis.grounding import faults_in, travel_game
from agents.synthesis.plan import Flow
from agents.synthesis.prompts import Opening, opening_of, slots_of, summary_of
from agents.synthesis.writer import Written

# For each set of shots, how many texts each round asks for, for every turn that has none yet.
ROUNDS = ((1, 1, 2), (2, 4))
MOST_ATTEMPTS = sum(map(sum, ROUNDS))
TEMPERATURE, TOP_P = 0.7, 0.9
# A text may have so many tokens more than its summary is likely to.
SPARE_TOKENS = 36
# So many turns at most share their shots.
SHARING = 24


@dataclass(frozen=True, slots=True)
class _Attempt:
    request: Request
    text: str
    faults: list[Fault]

    @property
    def harm(self) -> tuple[int, int]:
        """A copy is dull, but says the right thing."""
        return sum(fault.check != COPY for fault in self.faults), len(self.faults)


@dataclass(slots=True)
class _Turn:
    flow: Flow
    index: int
    dialogue: list["_Turn"]
    attempts: list[_Attempt] = field(default_factory=list)

    @property
    def grounded(self) -> bool:
        return bool(self.attempts) and not self.attempts[-1].faults

    def rng(self, purpose: str) -> random.Random:
        return turn_rng(self.flow.seed, self.index, f"{purpose} {len(self.attempts)}")

    def requests(self, opening: Opening, summary: str, draws: int) -> Iterator[Request]:
        messages, rng = (*opening.messages, Message("user", summary)), self.rng("seeds")
        tokens = SPARE_TOKENS + len(summary) // 4
        for _ in range(draws):
            yield Request(messages, rng.getrandbits(31), tokens, TEMPERATURE, TOP_P, stop=("\n",))

    def judge(self, request: Request, opening: Opening, reply: Reply) -> None:
        text, flow = unquoted(reply.text), self.flow
        others = [turn.attempts[-1].text for turn in self.dialogue if turn.grounded]
        faults = faults_in(text, flow.plans[self.index], flow.game, others, opening.frames)
        if reply.cut_off:
            faults.append(Fault(FORM, "The model had not finished."))
        self.attempts.append(_Attempt(request, text, faults))


def _ticker(progress: Progress, retry: int, texts: int) -> Callable[[], None]:
    """Nobody knows how many retries there will be, so a round counts for half of what is left."""
    replies, name = count(1), f"retry {retry}" if retry else "first attempt"

    def tick() -> None:
        done = next(replies)
        progress(1 - (1 - done / texts / 2) / 2**retry, f"{name}: {done:,} of {texts:,} texts")

    return tick


def journal_of(journals: Path, flows: Sequence[Flow]) -> Path:
    return journals / sha256(repr([flow.seed for flow in flows]).encode()).hexdigest()


class LlmWriter:
    """With a folder for `journals`, a call that was broken off goes on where it stopped.

    The caller deletes `journal_of` its flows, once it has stored what was written.
    """

    def __init__(
        self, model: LanguageModel, bank: ShotBank | None = None, journals: Path | None = None
    ) -> None:
        self.model, self.bank, self.journals = model, bank or built_in_bank(), journals

    @property
    def name(self) -> str:
        return self.model.name

    def write(
        self, flows: Sequence[Flow], progress: Progress = lambda *_: None
    ) -> list[list[Written]]:
        if self.journals is None:
            return self._write(self.model, flows, progress)
        return self._write(Journal(self.model, journal_of(self.journals, flows)), flows, progress)

    def _write(
        self, model: LanguageModel, flows: Sequence[Flow], progress: Progress
    ) -> list[list[Written]]:
        dialogues: list[list[_Turn]] = [[] for _ in flows]
        for flow, turns in zip(flows, dialogues, strict=True):
            turns += [_Turn(flow, index, turns) for index in range(len(flow.plans))]
        numbers = count()
        for rounds in ROUNDS:
            waiting = [turn for turns in dialogues for turn in turns if not turn.grounded]
            prompts = list(self._prompts(waiting))
            for draws in rounds:
                asked = [
                    (turn, opening, request)
                    for turn, opening, summary in prompts
                    if not turn.grounded
                    for request in turn.requests(opening, summary, draws)
                ]
                requests = [request for *_, request in asked]
                tick = _ticker(progress, next(numbers), len(requests))
                replies = model.write(requests, on_reply=tick) if requests else []
                for (turn, opening, request), reply in zip(asked, replies, strict=True):
                    if not turn.grounded:
                        turn.judge(request, opening, reply)
        return [[self._written(turn) for turn in turns] for turns in dialogues]

    def _prompts(self, turns: list[_Turn]) -> Iterator[tuple[_Turn, Opening, str]]:
        sharing: dict[object, tuple[Opening, int]] = {}
        for turn in turns:
            plan, game = turn.flow.plans[turn.index], travel_game(turn.flow.game)
            prompt, slots = self.bank[plan.step], slots_of(plan, game)
            kind = (plan.step, frozenset(slots), game.setting.currency)
            if kind not in sharing or sharing[kind][1] == SHARING:
                sharing[kind] = opening_of(prompt, kind[1], game, turn.rng("shots")), 0
            opening, users = sharing[kind]
            sharing[kind] = opening, users + 1
            yield turn, opening, summary_of(prompt, slots)

    def _written(self, turn: _Turn) -> Written:
        kept = min(turn.attempts, key=lambda attempt: attempt.harm)
        record: dict[str, Any] = {
            "model": self.name,
            "prompt": [message._asdict() for message in kept.request.messages],
            "seed": kept.request.seed,
            "temperature": kept.request.temperature,
            "top_p": kept.request.top_p,
            "failed": [
                {"text": each.text, "checks": sorted({fault.check for fault in each.faults})}
                for each in turn.attempts
                if each.faults
            ],
        }
        faults = tuple(fault.message for fault in kept.faults)
        # A turn without text would be taken for a button press.
        return Written(kept.text or "…", faults, len(turn.attempts), record)
