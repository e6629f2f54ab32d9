"""A wizard's socket. Identity comes from the session, and is checked again at each heartbeat."""

from functools import partial
from typing import Annotated, Any, Literal

from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import ObjectDoesNotExist
from pydantic import Field, TypeAdapter

from agents.dialogue import Act, Value
from collection.live import notices
from collection.live.database import in_database
from collection.live.socket import Count, Key, LiveSocket, Message
from collection.wizard import decisions, duty
from collection.wizard.claims import claim
from collection.wizard.wizard_view import chat_detail, chat_list
from negolab.models import Role, User
from negolab.projects.access import Access, access_of


class ActData(Message):
    intent: str
    issue: str | None = None
    value: Value | None = None


Acts = Annotated[list[ActData], Field(max_length=100)]


class SetDuty(Message):
    type: Literal["duty"]
    on: bool
    capacity: Annotated[int, Field(ge=1, le=20)] = 4


class Open(Message):
    """Look at a chat. Without one: go to whoever has waited longest, if anyone is waiting."""

    type: Literal["open"]
    chat: Count | None = None


class Interpret(Message):
    type: Literal["interpret"]
    key: Key
    step: Count
    acts: Acts
    unclear: str | None = None


class Reword(Message):
    type: Literal["reword"]
    step: Count
    acts: Acts | None = None
    event: str | None = None
    entry: Annotated[dict[Key, Count], Field(max_length=50)] | None = None


class Choose(Message):
    type: Literal["choose"]
    key: Key
    step: Count
    text: str
    edited: Count | None = None
    emoticon: str = ""
    insist: bool = False


class Pong(Message):
    type: Literal["pong"]


Incoming = SetDuty | Open | Interpret | Reword | Choose | Pong


class ConsoleSocket(LiveSocket):
    messages = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])
    capacity: int | None = None
    chat_id: int | None = None

    async def connect(self) -> None:
        await self._check_access()
        self.project_id, self.wizard_id = self.access.project.pk, self.access.user.pk
        await self.join(notices.console_group(self.project_id))
        await self.open()
        await self.list_changed()

    async def handle(self, message: Incoming) -> None:
        match message:
            case SetDuty(on=on, capacity=capacity):
                self.capacity = capacity if on else None
                if not on:
                    await in_database(duty.go_off_duty, self.project_id, self.wizard_id)
                await self._renew_duty()
                await notices.send(notices.console_group(self.project_id), {"type": "list_changed"})
            case Open(chat=chat_id):
                await self._open(chat_id)
            case Interpret(step=step, key=key, acts=acts, unclear=unclear):
                await in_database(decisions.interpret, self.access, step, key, _acts(acts), unclear)
            case Reword(step=step, acts=acts, event=event, entry=entry):
                own = None if acts is None else _acts(acts)
                await in_database(decisions.reword, self.access, step, own, event, entry)
            case Choose(step=step, key=key, text=text):
                extras = message.model_dump(include={"edited", "emoticon", "insist"})
                await in_database(partial(decisions.choose, self.access, step, key, text, **extras))
            case Pong():
                await self._renew_duty()

    async def beat(self) -> None:
        await self._check_access()
        await self.send_json({"type": "ping"})
        await self.list_changed()

    async def list_changed(self, notice: dict[str, Any] | None = None) -> None:
        await self.send_json(await in_database(chat_list, self.project_id, self.wizard_id))

    async def chat_changed(self, notice: dict[str, Any]) -> None:
        if self.chat_id is not None and notice["chat"] == self.chat_id:
            detail = await in_database(chat_detail, self.project_id, self.chat_id)
            await self.send_json({"type": "chat", "chat": detail})

    async def _open(self, chat_id: int | None) -> None:
        taken = None
        if self.capacity is not None:
            taken = await in_database(claim, self.project_id, self.wizard_id, chat_id)
        chat_id = chat_id or taken or self.chat_id
        if chat_id != self.chat_id:
            if self.chat_id is not None:
                await self.leave(notices.chat_group(self.chat_id))
            if chat_id is not None:
                await self.join(notices.chat_group(chat_id))
            self.chat_id = chat_id
        detail = await in_database(chat_detail, self.project_id, chat_id) if chat_id else None
        await self.list_changed()
        await self.send_json({"type": "chat", "chat": detail, "opened": True})

    async def _renew_duty(self) -> None:
        if self.capacity is not None:
            await in_database(duty.stay_on_duty, self.project_id, self.wizard_id, self.capacity)

    async def _check_access(self) -> None:
        slug = self.scope["url_route"]["kwargs"]["project"]
        self.access = await in_database(
            _wizard_access, self.scope["user"], self.scope["session"], slug
        )


def _wizard_access(at_connect: User, session: SessionBase, slug: str) -> Access:
    """Refused once the role is gone, the wizard has signed out, or the password has changed."""
    access = access_of(User.objects.filter(pk=at_connect.pk or 0).first(), slug)
    if access is None or Role.WIZARD not in access.roles:
        raise ObjectDoesNotExist
    if access.user.password != at_connect.password or not session.exists(session.session_key or ""):
        raise ObjectDoesNotExist
    return access


def _acts(given: list[ActData]) -> list[Act]:
    return [Act(act.intent, act.issue, act.value) for act in given]
