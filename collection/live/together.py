"""One query for what many sockets ask at each heartbeat."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from typing import Generic, TypeVar

from collection.live.database import in_database

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_GATHER_SECONDS = 0.5
_MOST_KEYS = 500


class Together(Generic[K, V]):
    def __init__(self, look_up: Callable[[list[K]], Mapping[K, V]]) -> None:
        self._look_up = look_up
        self._keys: list[K] = []
        self._round: asyncio.Task[Mapping[K, V]] | None = None

    async def get(self, key: K) -> V | None:
        """None if the query has no answer for this key."""
        if self._round is None or len(self._keys) >= _MOST_KEYS:
            self._keys = []
            self._round = asyncio.create_task(self._ask(self._keys))
        self._keys.append(key)
        # A socket that closes must not cancel the others' answer.
        return (await asyncio.shield(self._round)).get(key)

    async def _ask(self, keys: list[K]) -> Mapping[K, V]:
        await asyncio.sleep(_GATHER_SECONDS)
        if keys is self._keys:
            self._round = None
        return await in_database(self._look_up, keys)
