"""What the worker's and the wizard's sockets share: checked messages, refusals and heartbeats."""

import asyncio
import json
import logging
import time
from contextlib import suppress
from typing import Annotated, Any, ClassVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import ObjectDoesNotExist
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from agents.errors import InputError

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 4
SILENCE_SECONDS = 30
MAX_FRAME_CHARACTERS = 32_000
# Tells the client that reconnecting will not help.
GONE = 4404

Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Count = Annotated[int, Field(ge=0, le=2**53)]


class Message(BaseModel):
    """From a client. One with a `key` is answered by an ack or a refusal that repeats the key."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class LiveSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """The server leads the heartbeat, since browsers slow the timers of a hidden tab."""

    messages: ClassVar[TypeAdapter[Any]]
    _heartbeat: asyncio.Task[None] | None = None

    async def handle(self, message: Any) -> None:
        raise NotImplementedError

    async def beat(self) -> None:
        """Send the ping, with whatever lets the client see that it has missed something."""
        raise NotImplementedError

    async def open(self) -> None:
        await self.accept()
        self._heard_at = time.monotonic()
        self._heartbeat = asyncio.create_task(self._keep_beating())

    async def join(self, group: str) -> None:
        self.groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def leave(self, group: str) -> None:
        self.groups.remove(group)
        await self.channel_layer.group_discard(group, self.channel_name)

    async def disconnect(self, code: int) -> None:
        if self._heartbeat is not None:
            self._heartbeat.cancel()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first hop to a thread to close a connection that sockets never use.
        try:
            await getattr(self, get_handler_name(message))(message)
        except ObjectDoesNotExist:
            await self.close(GONE)

    async def send_json(self, message: dict[str, Any]) -> None:
        await self.send(json.dumps(message))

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
        except Exception:
            logger.exception("A message could not be handled")
            reason = "The server could not save that. It will be sent again in a moment."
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
            try:
                await self.beat()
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
