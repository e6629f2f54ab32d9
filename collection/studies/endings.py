"""What the end of a chat means for the people in it."""

from collection.models import Chat, Stage, WayOut
from collection.studies.stages import finish, lock_participant, move_on

# For a chat that was cut short: the way out of whoever caused it, and that of their partner.
_CUT_SHORT: dict[str, tuple[WayOut, WayOut]] = {
    Chat.Ending.LEFT: (WayOut.LEFT, WayOut.PARTNER_LEFT),
    Chat.Ending.IDLE: (WayOut.TIMED_OUT, WayOut.PARTNER_LEFT),
    Chat.Ending.WITHDRAWN: (WayOut.WITHDREW, WayOut.PARTNER_LEFT),
    Chat.Ending.REPORTED: (WayOut.REPORTED_PARTNER, WayOut.WAS_REPORTED),
    Chat.Ending.STOPPED: (WayOut.STOPPED, WayOut.STOPPED),
}


def chat_ended(chat: Chat) -> None:
    """Runs inside the transaction that ends the chat, so no crash comes between the two."""
    for seat in chat.seats.order_by("participant_id"):
        participant = lock_participant(seat.participant_id)
        if participant.stage != Stage.GAME:
            continue
        if chat.ending in _CUT_SHORT:
            own, partners = _CUT_SHORT[chat.ending]
            finish(participant, own if chat.ended_by in ("", seat.speaker) else partners)
        else:
            scores = chat.dialogue.outcome.get("scores") or {}
            participant.scores.append(scores.get(seat.speaker, 0))
            move_on(participant)
