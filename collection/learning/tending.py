"""The loop in which each web process does its studies' learning and stopping."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from collection.learning.learners import take_in, untaken
from collection.learning.stopping import close_if_due
from collection.models import Study

logger = logging.getLogger(__name__)

_SHORTEST_REST_SECONDS, _LONGEST_REST_SECONDS = 2, 30
# It rests this many times as long as it worked, and has a thread of its own, to spare the chats.
_REST = 20
_thread = ThreadPoolExecutor(1, thread_name_prefix="tending")


def tend() -> None:
    for study_id in set(untaken().values_list("study", flat=True)):
        take_in(study_id)
    for study in Study.objects.filter(state=Study.State.RUNNING):
        close_if_due(study)


def _tend_or_log() -> None:
    try:
        tend()
    except Exception:
        logger.exception("The studies could not be tended")
        connection.close()


async def tend_forever() -> None:
    took = 0.0
    while True:
        await asyncio.sleep(min(max(_SHORTEST_REST_SECONDS, _REST * took), _LONGEST_REST_SECONDS))
        began = time.monotonic()
        await asyncio.wrap_future(_thread.submit(_tend_or_log))
        took = time.monotonic() - began
