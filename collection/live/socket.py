"""What the worker's and the wizard's sockets share: checked messages, refusals and heartbeats."""

import asyncio
import json
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Annotated, Any, ClassVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import ObjectDoesNotExist
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from agents.errors import InputError
from collection.live import notices
from negolab.outages import FULL_DISK, is_full_disk

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 4
SILENCE_SECONDS = 30
_QUIET_SECONDS = 16
MAX_FRAME_CHARACTERS = 32_000
# Tells the client that reconnecting will not help.
GONE = 4404

_encode = json.JSONEncoder(check_circular=False).encode

Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Count = Annotated[int, Field(ge=0, le=2**53)]


class Message(BaseModel):
    """From a client. One with a `key` is answered by an ack or a refusal that repeats the key."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class LiveSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """The server leads the heartbeat, since browsers slow the timers of a hidden tab."""

    messages: ClassVar[TypeAdapter[Any]]
    talked = False

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        """Channels' own loop would give each socket a channel, which `notices` does without."""
        self.scope, self.base_send = scope, send
        self._tasks: set[asyncio.Task[None]] = set()
        self._listeners: dict[str, notices.Listener] = {}
        try:
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            self.release()

    def release(self) -> None:
        """Runs once, however the socket ends."""
        for group in list(self._listeners):
            self.leave(group)
        for task in self._tasks:
            task.cancel()

    def begin(self, work: Coroutine[None, None, None]) -> None:
        """Work that ends with the socket."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def handle(self, message: Any) -> None:
        raise NotImplementedError

    async def beat(self, *, needed: bool) -> None:
        """If `needed`, ping, with whatever lets the client see that it has missed something."""
        raise NotImplementedError

    async def open(self) -> None:
        await self.accept()
        self._heard_at = time.monotonic()
        self.begin(self._keep_beating())

    async def join(self, group: str, listener: notices.Listener) -> None:
        self._listeners[group] = listener
        await notices.listen(group, listener)

    def leave(self, group: str) -> None:
        notices.stop_listening(group, self._listeners.pop(group))

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first hop to a thread to close a connection that sockets never use.
        try:
            await getattr(self, get_handler_name(message))(message)
        except ObjectDoesNotExist:
            await self.close(GONE)

    async def send_json(self, message: dict[str, Any]) -> None:
        # Daphne knows that a socket has closed before its consumer does.
        with suppress(Disconnected):
            await self.send(_encode(message))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self._heard_at = time.monotonic()
        key = None
        try:
            data = _parse(text_data)
            key = data.get("key") if isinstance(data.get("key"), str) else None
            await self.handle(self._checked(data))
        except InputError as error:
            await self.send_json({"type": "refused", "key": key, "reason": str(error)})
        except ObjectDoesNotExist:
            raise
        except Exception as error:
            logger.exception("A message could not be handled")
            cause = FULL_DISK if is_full_disk(error) else "The server could not save that."
            reason = f"{cause} It will be sent again in a moment."
            await self.send_json({"type": "refused", "key": key, "reason": reason, "retry": True})
        else:
            if key is not None:
                await self.send_json({"type": "ack", "key": key})

    def _checked(self, data: dict[str, Any]) -> Any:
        try:
            return self.messages.validate_python(data)
        except ValidationError as error:
            place = error.errors()[0]["loc"][1:2] or ("type",)
            raise InputError(f"That message is malformed: check its “{place[0]}”.") from None

    async def _keep_beating(self) -> None:
        while time.monotonic() - self._heard_at < SILENCE_SECONDS:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            # A socket that is busy with its chat is plainly alive.
            busy, self.talked = self.talked, False
            try:
                await self.beat(
                    needed=not busy or time.monotonic() - self._heard_at > _QUIET_SECONDS
                )
            except ObjectDoesNotExist:
                await self.close(GONE)
                return
            except Exception:
                logger.exception("A heartbeat failed")
        await self.close()


def _parse(frame: str | None) -> dict[str, Any]:
    if frame is not None and len(frame) > MAX_FRAME_CHARACTERS:
        raise InputError("That message is far too long, so it was not sent.")
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(frame or ""), dict):
            return data
    raise InputError("That message is malformed: it must be a JSON object, sent as text.")
