"""A worker's socket. The seat's token in the address is their identity."""

from typing import Annotated, Any, Literal

from django.db.models import Count as CountOf
from pydantic import Field, TypeAdapter

from agents.dialogue import Value
from collection.live import messages, notices
from collection.live.database import in_database
from collection.live.deadlines import heard_from
from collection.live.log import ChatLog
from collection.live.socket import Count, Key, LiveSocket, Message
from collection.live.worker_view import worker_state
from collection.models import Chat, Seat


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

    async def connect(self) -> None:
        seats = await in_database(_seats, self.scope["url_route"]["kwargs"]["token"])
        self.seat, *self.partners = seats
        await self.join(notices.seat_group(self.seat.pk))
        await self.open()
        heard_from(self.seat.pk)

    async def handle(self, message: Say | Press | Offer | Sync | Presence) -> None:
        seat = self.seat
        heard_from(seat.pk)
        match message:
            case Say(key=key, text=text, signals=signals, seen=seen):
                entered = dict(signals) if signals else None
                await in_database(messages.say, seat, key, text, entered, seen)
            case Press(key=key, event=event, seen=seen, entry=entry):
                await in_database(messages.press, seat, key, event, seen, entry)
            case Offer(key=key, issue=issue, value=value):
                await in_database(messages.offer, seat, key, issue, value)
            case Sync(since=since):
                await self.send_json(await in_database(_state, seat, since))
            case Presence(type="typing"):
                for partner in self.partners:
                    notice = {"type": "deliver", "message": {"type": "typing"}}
                    await notices.send(notices.seat_group(partner.pk), notice)

    async def beat(self) -> None:
        await self.send_json(await in_database(_ping, self.seat.chat_id))

    async def deliver(self, notice: dict[str, Any]) -> None:
        await self.send_json(notice["message"])


def _seats(token: str) -> list[Seat]:
    """This token's seat, then its partner's if the partner is a person."""
    seat = Seat.objects.get(token=token)
    return [seat, *Seat.objects.filter(chat=seat.chat_id).exclude(pk=seat.pk)]


def _state(seat: Seat, since: int) -> dict[str, Any]:
    return worker_state(ChatLog.load(seat.chat_id), seat.speaker, since)


def _ping(chat_id: int) -> dict[str, Any]:
    chats = Chat.objects.annotate(count=CountOf("dialogue__turns"))
    count, ended_at = chats.values_list("count", "ended_at").get(pk=chat_id)
    return {"type": "ping", "count": count, "ended": ended_at is not None}
