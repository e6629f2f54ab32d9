"""When a chat runs out of time, and whose doing that would be."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from collection.live.log import ChatLog
from collection.models import Chat


@dataclass(frozen=True)
class Limit:
    at: datetime
    ending: Chat.Ending
    by: str = ""


def limits_of(log: ChatLog, up_since: datetime | None = None) -> list[Limit]:
    """The chat's limits, soonest first. Nobody is blamed for the time before `up_since`."""
    allowed = log.setup.limits

    def after(start: datetime, seconds: float) -> datetime:
        return max(start, up_since or start) + timedelta(seconds=seconds)

    game_over = log.chat.started_at + timedelta(seconds=allowed.game_seconds)
    limits = [Limit(game_over, Chat.Ending.TIME_LIMIT)]
    for speaker, seat in log.seats.items():
        limits.append(Limit(after(seat.seen_at, allowed.away_seconds), Chat.Ending.LEFT, speaker))
    if not log.agent_owes_reply:
        idle_at = after(log.last_activity, allowed.idle_seconds)
        limits.append(Limit(idle_at, Chat.Ending.IDLE, _owes_reply(log)))
    return sorted(limits, key=lambda limit: limit.at)


def next_due(log: ChatLog) -> datetime | None:
    if log.ended:
        return None
    waits = [wait.deadline for wait in (log.step, log.inference) if wait is not None]
    return min([limits_of(log)[0].at, *waits])


def _owes_reply(log: ChatLog) -> str:
    """Empty when two people have both said nothing."""
    if not log.turns:
        return ""
    return next((side for side in log.seats if side != log.turns[-1].speaker), "")
