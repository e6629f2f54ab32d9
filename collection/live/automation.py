"""The steps that a study's gate and ranker take from its wizard, and the audits of them."""

import logging
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from uuid import UUID

from agents.automation.gate import Gate
from agents.automation.ranker import Ranker, cues_of
from agents.dialogue import Act, turn_rng
from agents.policies.agent import Move
from agents.understanding.understander import Reading
from agents.wording.realiser import Wording
from collection.live.log import ChatLog, Maker
from collection.models import Round, Source

logger = logging.getLogger(__name__)

# As `instead_of_wizard`: the model was sure enough.
CONFIDENT = "confident"


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether a step skips the wizard, and the notes for its record.

    A step that could have, and was drawn for an audit, notes the chance of that as `audit`.
    """

    skips: bool = False
    notes: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Learnt:
    number: int
    figures: dict[str, Any]
    gate: Gate | None
    ranker: Ranker | None


@lru_cache(maxsize=32)
def _learnt(key: UUID) -> _Learnt:
    row = Round.objects.get(key=key)
    gate = Gate.model_validate(row.gate) if row.gate else None
    ranker = Ranker.model_validate(row.ranker) if row.ranker else None
    return _Learnt(row.number, row.figures, gate, ranker)


def verdict_on(log: ChatLog, number: int, reading: dict[str, Any]) -> Verdict:
    wizard, key = log.setup.wizard, log.chat.round_id
    if not wizard.automate or key is None:
        return Verdict()
    try:
        learnt = _learnt(key)
        if learnt.gate is None or learnt.figures["gate"]["asked"] < wizard.precision:
            return Verdict()
        acts = tuple(map(Act.from_json, reading["acts"]))
        read = Reading(acts, reading["confidence"], reading["unclear"])
        trust = learnt.gate.trust(log.game, log.turns[:number], log.turns[number], read)
    except (ValueError, LookupError):
        logger.exception("The gate failed in chat %d", log.chat.pk)
        return Verdict()
    return _drawn(log, number, learnt, trust) if learnt.gate.passes(trust) else Verdict()


def ranked(log: ChatLog, move: Move, wordings: list[Wording]) -> tuple[list[Wording], Verdict]:
    wizard, key = log.setup.wizard, log.chat.round_id
    if wizard.rank == "off" or key is None or (ranker := _learnt(key).ranker) is None:
        return wordings, Verdict()
    cues = cues_of(log.turns, log.agent or "", move, wordings)
    order, trust = ranker.order(cues, [wording.group for wording in wordings])
    calibrated = _learnt(key).figures["ranker"]["asked"] >= wizard.agreement
    sure = wizard.rank == "take_over" and calibrated and ranker.passes(trust)
    only_ordered = Verdict(notes={"round": _learnt(key).number})
    verdict = _drawn(log, len(log.turns), _learnt(key), trust) if sure else only_ordered
    return [wordings[n] for n in order], verdict


def chooser_in(notes: dict[str, Any]) -> Maker | None:
    """The ranker, if it was what put the first wording first."""
    return Maker(Source.MODEL, "ranker") if "round" in notes else None


def _drawn(log: ChatLog, number: int, learnt: _Learnt, trust: float) -> Verdict:
    notes, share = {"trust": round(trust, 4), "round": learnt.number}, log.setup.wizard.audit
    if turn_rng(log.seed, number, "audit").random() < share:
        return Verdict(False, notes | {"audit": share})
    return Verdict(True, notes | {"instead_of_wizard": CONFIDENT})
