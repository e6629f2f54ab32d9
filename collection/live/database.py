"""The thread on which sockets do their database work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

# One thread that keeps its connection: SQLite has one writer anyway, and Channels' own wrapper
# would reconnect for every message.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="live")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        try:
            return work(*args, **kwargs)
        except Error:
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_thread, run)
