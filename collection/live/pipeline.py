"""The live path: read what was said, apply it to the game, move, word the move, and end."""

from typing import Any

from django.utils import timezone

from agents.dialogue import WALK_AWAY, Outcome
from agents.policies.agent import Move
from agents.wording.realiser import Wording
from collection.live import steps
from collection.live.automation import chooser_in, ranked, verdict_on
from collection.live.inferences import close_inference
from collection.live.log import ChatLog
from collection.live.readings import automatic_reading, reading_at_once, record_automatic
from collection.live.replies import next_move, record_reply, worded
from collection.live.rewording import reworded
from collection.models import Chat, Inference, Step
from collection.studies.endings import chat_ended
from collection.wizard.duty import has_wizard


def advance(log: ChatLog) -> None:
    """Do all that can be done now. Stops when a person, a wizard or a model has to act."""
    while not log.ended:
        if outcome := log.game.outcome(log.turns):
            finish(log, _ending(log, outcome), log.turns[-1].speaker, outcome)
        elif len(log.turns) >= log.setup.limits.turns:
            finish(log, Chat.Ending.TURN_LIMIT)
        elif log.step is not None:
            return
        elif (number := log.unread) is not None:
            if (reading := automatic_reading(log, number)) is None:
                return
            _understand(log, number, reading)
        elif log.agent_owes_reply:
            if (move := next_move(log)) is None:
                return
            if (reply := reworded(log, *worded(log, move))) is None:
                return
            _reply(log, *reply)
        else:
            return


def _ending(log: ChatLog, outcome: Outcome) -> Chat.Ending:
    if outcome.status == "deal":
        return Chat.Ending.DEAL
    return Chat.Ending.WALKED_AWAY if log.turns[-1].event == WALK_AWAY else Chat.Ending.MISMATCHED


def _understand(log: ChatLog, number: int, reading: dict[str, Any]) -> None:
    if log.setup.wizard.understand == "auto":
        record_automatic(log, number, reading)
    elif (verdict := verdict_on(log, number, reading)).skips:
        record_automatic(log, number, reading, **verdict.notes)
    elif has_wizard(log.chat):
        steps.open_step(log, Step.Kind.UNDERSTAND, number, {"reading": reading, **verdict.notes})
    else:
        record_automatic(log, number, reading, steps.NOBODY_ON_DUTY)


def _reply(log: ChatLog, move: Move, wordings: list[Wording]) -> None:
    wordings, verdict = ranked(log, move, wordings)
    chooser = chooser_in(verdict.notes)
    if log.setup.wizard.choose == "auto":
        record_reply(log, move, wordings[0])
    elif verdict.skips:
        record_reply(log, move, wordings[0], chooser=chooser, meta=verdict.notes)
    elif has_wizard(log.chat):
        shown = steps.proposal(move, wordings) | verdict.notes
        steps.open_step(log, Step.Kind.CHOOSE, len(log.turns), shown)
    else:
        why = {"instead_of_wizard": steps.NOBODY_ON_DUTY}
        record_reply(log, move, wordings[0], chooser=chooser, meta=why)


def finish(log: ChatLog, ending: Chat.Ending, by: str = "", outcome: Outcome | None = None) -> None:
    """End the chat, unless it has ended. Every message is left with a reading."""
    if log.ended:
        return
    steps.close_step(log, Step.Status.SUPERSEDED)
    close_inference(log, Inference.Status.SUPERSEDED)
    while (number := log.unread) is not None:
        record_automatic(log, number, reading_at_once(log, number), steps.CHAT_ENDED)
    if outcome is None:
        ran_out = ending in (Chat.Ending.TIME_LIMIT, Chat.Ending.TURN_LIMIT)
        reason = str(ending.label).lower()
        outcome = (
            log.game.no_deal(log.turns, reason) if ran_out else Outcome("abandoned", reason=reason)
        )
    chat, dialogue = log.chat, log.chat.dialogue
    dialogue.outcome = outcome.to_json()
    dialogue.status = dialogue.outcome.pop("status")
    dialogue.save(update_fields=["status", "outcome"])
    chat.ended_at, chat.ending, chat.ended_by = timezone.now(), ending, by
    chat.save(update_fields=["ended_at", "ending", "ended_by"])
    chat_ended(chat)
