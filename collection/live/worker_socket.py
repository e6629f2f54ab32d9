"""A worker's socket. The seat's token in the address is their identity."""

import time
from typing import Annotated, Any, Literal

from django.db.models import Count as CountOf
from pydantic import Field, TypeAdapter

from agents.dialogue import Value
from collection.live import kept, messages, notices
from collection.live.database import in_commit, in_database
from collection.live.deadlines import heard_from
from collection.live.socket import Count, Key, LiveSocket, Message
from collection.live.together import Together
from collection.live.worker_view import worker_state
from collection.models import Chat, Seat

# More news of typing than this would only crowd out the notices of other chats.
_TYPING_SECONDS = 1


class Signals(Message):
    pasted_characters: Count = 0
    typed_characters: Count = 0
    typing_ms: Count = 0


class Say(Message):
    type: Literal["say"]
    key: Key
    text: str
    signals: Signals | None = None
    seen: Count | None = None


class Press(Message):
    type: Literal["press"]
    key: Key
    event: str
    seen: Count | None = None
    entry: Annotated[dict[Key, Count], Field(max_length=50)] | None = None


class Offer(Message):
    type: Literal["offer"]
    key: Key
    issue: str
    value: Value


class Sync(Message):
    type: Literal["sync"]
    since: Count = 0


class Presence(Message):
    type: Literal["pong", "typing"]


class WorkerSocket(LiveSocket):
    messages = TypeAdapter(
        Annotated[Say | Press | Offer | Sync | Presence, Field(discriminator="type")]
    )
    _typed_at = float("-inf")

    async def connect(self) -> None:
        seats = await in_database(_seats, self.scope["url_route"]["kwargs"]["token"])
        self.seat, *self.partners = seats
        await self.open()
        await self.join(notices.seat_group(self.seat.pk), self._deliver)
        heard_from(self.seat.pk)

    async def handle(self, message: Say | Press | Offer | Sync | Presence) -> None:
        seat = self.seat
        heard_from(seat.pk)
        match message:
            case Say(key=key, text=text, signals=signals, seen=seen):
                entered = dict(signals) if signals else None
                await in_commit(messages.say, seat, key, text, entered, seen)
                self.talked = True
            case Press(key=key, event=event, seen=seen, entry=entry):
                await in_commit(messages.press, seat, key, event, seen, entry)
            case Offer(key=key, issue=issue, value=value):
                await in_commit(messages.offer, seat, key, issue, value)
            case Sync(since=since):
                await self.send_json(await in_database(_state, seat, since))
            case Presence(type="typing") if time.monotonic() - self._typed_at > _TYPING_SECONDS:
                self._typed_at = time.monotonic()
                for partner in self.partners:
                    notices.send(notices.seat_group(partner.pk), {"type": "typing"})

    async def beat(self, *, needed: bool) -> None:
        if not needed:
            return
        if (ping := await _PINGS.get(self.seat.chat_id)) is None:
            raise Chat.DoesNotExist
        await self.send_json(ping)

    def _deliver(self, message: dict[str, Any]) -> None:
        self.begin(self.send_json(message))


def _seats(token: str) -> list[Seat]:
    """This token's seat, then its partner's if the partner is a person."""
    seat = Seat.objects.get(token=token)
    return [seat, *Seat.objects.filter(chat=seat.chat_id).exclude(pk=seat.pk)]


def _state(seat: Seat, since: int) -> dict[str, Any]:
    with kept.reading(seat.chat_id) as log:
        return worker_state(log, seat.speaker, since)


def _pings(chat_ids: list[int]) -> dict[int, dict[str, Any]]:
    chats = Chat.objects.filter(pk__in=chat_ids).values_list("pk", "ended_at")
    return {
        chat_id: {"type": "ping", "count": count, "ended": ended_at is not None}
        for chat_id, ended_at, count in chats.annotate(count=CountOf("dialogue__turns"))
    }


_PINGS = Together(_pings)
