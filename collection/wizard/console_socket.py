"""A wizard's socket. Identity comes from the session, and is checked again at each heartbeat."""

import asyncio
import logging
from functools import partial
from typing import Annotated, Any, Literal

from django.core.exceptions import ObjectDoesNotExist
from pydantic import Field, TypeAdapter

from agents.dialogue import Act, Value
from collection.live import notices
from collection.live.database import in_commit, in_database
from collection.live.socket import Count, Key, LiveSocket, Message
from collection.live.together import Together
from collection.wizard import decisions, duty
from collection.wizard.claims import claim
from collection.wizard.lists import ListFeed
from collection.wizard.passes import Pass, still_valid
from collection.wizard.wizard_view import ChatList, chat_detail
from negolab.models import Role
from negolab.projects.access import access_of

logger = logging.getLogger(__name__)

_PASSES = Together(still_valid)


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
    _lists: ListFeed | None = None
    # The console has this many of the open chat's turns in their final form.
    _settled = 0
    _behind = False

    async def connect(self) -> None:
        user, slug = self.scope["user"], self.scope["url_route"]["kwargs"]["project"]
        access = await in_database(access_of, user, slug)
        if access is None or Role.WIZARD not in access.roles:
            raise ObjectDoesNotExist
        self.access, self.project_id, self.wizard_id = access, access.project.pk, access.user.pk
        session_key = self.scope["session"].session_key
        self._pass = Pass(self.wizard_id, user.password, self.project_id, session_key)
        self._showing = asyncio.Lock()
        await self.open()
        self._lists = await ListFeed.join(self.project_id, self._show_list)
        await self._show_list(await self._lists.fresh())

    def release(self) -> None:
        super().release()
        if self._lists is not None:
            self._lists.leave(self._show_list)

    async def handle(self, message: Incoming) -> None:
        match message:
            case SetDuty(on=on, capacity=capacity):
                self.capacity = capacity if on else None
                if not on:
                    await in_database(duty.go_off_duty, self.project_id, self.wizard_id)
                await self._renew_duty()
                notices.send(notices.console_group(self.project_id), {})
            case Open(chat=chat_id):
                async with self._showing:
                    await self._open(chat_id)
            case Interpret(step=step, key=key, acts=acts, unclear=unclear):
                await in_commit(decisions.interpret, self.access, step, key, _acts(acts), unclear)
            case Reword(step=step, acts=acts, event=event, entry=entry):
                own = None if acts is None else _acts(acts)
                await in_database(decisions.reword, self.access, step, own, event, entry)
            case Choose(step=step, key=key, text=text):
                extras = message.model_dump(include={"edited", "emoticon", "insist"})
                await in_commit(partial(decisions.choose, self.access, step, key, text, **extras))
            case Pong():
                await self._renew_duty()

    async def beat(self, *, needed: bool) -> None:
        if not await _PASSES.get(self._pass):
            raise ObjectDoesNotExist
        # The answer is what keeps a wizard on duty.
        if needed or self.capacity is not None:
            await self.send_json({"type": "ping"})

    async def _show_list(self, chats: ChatList) -> None:
        await self.send_json(chats.shown_to(self.wizard_id))

    def _chat_changed(self, change: dict[str, Any]) -> None:
        busy = self._behind or self._showing.locked()
        if change and not busy and change["since"] <= self._settled:
            self._settled, self.talked = change["settled"], True
            self.begin(self.send_json({"type": "chat", "chat": change}))
        elif not self._behind:
            self._behind = True
            self.begin(self._catch_up())

    async def _catch_up(self) -> None:
        async with self._showing:
            self._behind = False
            try:
                await self.send_json({"type": "chat", "chat": await self._detail(self._settled)})
            except Exception:
                logger.exception("A chat could not be shown")

    async def _detail(self, since: int) -> dict[str, Any] | None:
        if self.chat_id is None:
            return None
        detail = await in_database(chat_detail, self.project_id, self.chat_id, since)
        self._settled = detail["settled"] if detail else 0
        return detail

    async def _open(self, chat_id: int | None) -> None:
        taken = None
        if self.capacity is not None:
            taken = await in_database(claim, self.project_id, self.wizard_id, chat_id)
        chat_id = chat_id or taken or self.chat_id
        if chat_id != self.chat_id:
            if self.chat_id is not None:
                self.leave(notices.chat_group(self.chat_id))
            self.chat_id, self._settled = chat_id, 0
            if chat_id is not None:
                await self.join(notices.chat_group(chat_id), self._chat_changed)
        if self._lists is not None:
            await self._show_list(await self._lists.fresh())
        detail = await self._detail(0)
        if detail is None and chat_id is not None:
            # Even the times at which another project's chat changes are not this wizard's to see.
            self.leave(notices.chat_group(chat_id))
            self.chat_id = None
        await self.send_json({"type": "chat", "chat": detail, "opened": True})

    async def _renew_duty(self) -> None:
        if self.capacity is not None:
            await in_commit(duty.stay_on_duty, self.project_id, self.wizard_id, self.capacity)


def _acts(given: list[ActData]) -> list[Act]:
    return [Act(act.intent, act.issue, act.value) for act in given]
