"""Carries waiting inferences to the model process, and its answers back to their chats.

The wait is on the event loop, so it holds neither a transaction nor the database thread.
"""

import asyncio
import logging
import time
from collections.abc import Coroutine
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils import timezone

from agents.errors import InputError
from agents.llm.serving import FOLDER as LLM_FOLDER
from agents.neural.serving import SERVED, load_served
from agents.understanding.division.extras import SPACY, SPACY_FOLDER
from agents.wording.llm import GROUP
from collection.live import inferences
from collection.live.changes import changing
from collection.live.database import in_database
from collection.live.pipeline import advance
from collection.models import Inference, Study
from collection.studies.design import design_of
from negolab.models import TrainedModel
from negolab.server.model_link import ModelError, ModelLink

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
LOAD_SECONDS = 120
IDLE_SECONDS = 300
# A model that kills its process as it loads, for want of memory say, is loaded no more often.
RELOAD_SECONDS = 60


def wanted_models() -> set[Path]:
    """The folders of the models that running studies play with."""
    folders = set()
    for study in Study.objects.filter(state=Study.State.RUNNING):
        conditions = design_of(version).conditions if (version := study.current) else ()
        names = {name for condition in conditions for name in condition.chat.neural_models}
        folders |= {folder for name in names if (folder := _folder(study.project_id, name))}
    return folders


def _folder(project_id: int, name: str) -> Path | None:
    if name == SPACY:
        return SPACY_FOLDER
    if name == GROUP:
        return LLM_FOLDER
    model = TrainedModel.objects.filter(project=project_id, name=name, kind__in=SERVED).first()
    return model.folder if model else None


def left_waiting() -> list[int]:
    """Inferences that no relay heard of, or whose process died."""
    now = timezone.now()
    waiting = Inference.objects.filter(status=Inference.Status.WAITING, deadline__gt=now)
    old = waiting.filter(opened_at__lt=now - timedelta(seconds=LOOK_SECONDS))
    return list(old.values_list("pk", flat=True))


def _waiting(inference_id: int) -> tuple[Inference, Path] | None:
    rows = Inference.objects.filter(pk=inference_id, status=Inference.Status.WAITING)
    if (row := rows.select_related("chat").first()) is None:
        return None
    if (folder := _folder(row.chat.project_id, row.model)) is None:
        settle(row, Inference.Status.FAILED, error="The project has no such model.")
        return None
    return row, folder


def settle(inference: Inference, status: Inference.Status, **fields: Any) -> None:
    """Close it and go on with its chat, unless the chat has stopped waiting for it."""
    with changing(inference.chat_id) as log:
        if log.inference == inference:
            inferences.close_inference(log, status, **fields)
            advance(log)


def answer_here(inference_id: int) -> None:
    """Run the model in this process, for a simulation that has no server."""
    if (found := _waiting(inference_id)) is not None:
        row, folder = found
        try:
            answer = load_served(folder).answer(row.request or {})
        except InputError as error:
            settle(row, Inference.Status.FAILED, error=str(error))
        else:
            settle(row, Inference.Status.ANSWERED, answer=answer)


class Relay:
    def __init__(self) -> None:
        self.link = ModelLink()
        self.loaded: set[Path] = set()
        self.tasks: dict[int | Path, asyncio.Task[None]] = {}
        self.needed_at = self.loaded_at = time.monotonic()

    def carry(self, inference_id: int) -> None:
        if inference_id not in self.tasks:
            self._begin(inference_id, self._carry(inference_id))

    async def look(self) -> None:
        for inference_id in await in_database(left_waiting):
            self.carry(inference_id)
        wanted = await in_database(wanted_models)
        if not self.link.running and time.monotonic() - self.loaded_at > RELOAD_SECONDS:
            self.loaded.clear()
        for folder in wanted - self.loaded - self.tasks.keys():
            self.loaded.add(folder)
            self.loaded_at = time.monotonic()
            self._begin(folder, self._load(folder))
        if wanted:
            self.needed_at = time.monotonic()
        elif time.monotonic() - self.needed_at > IDLE_SECONDS and not self.tasks:
            self.link.stop()

    def _begin(self, key: int | Path, work: Coroutine[None, None, None]) -> None:
        self.tasks[key] = asyncio.create_task(work)
        self.tasks[key].add_done_callback(lambda _: self.tasks.pop(key))

    async def _load(self, folder: Path) -> None:
        try:
            await self.link.ask(folder, None, time.time() + LOAD_SECONDS)
        except ModelError as error:
            logger.error("A study's model cannot be loaded: %s", error)

    async def _carry(self, inference_id: int) -> None:
        self.needed_at = time.monotonic()
        try:
            if (found := await in_database(_waiting, inference_id)) is None:
                return
            row, folder = found
            try:
                answer = await self.link.ask(folder, row.request, row.deadline.timestamp())
            except ModelError as error:
                await in_database(settle, row, Inference.Status.FAILED, error=str(error))
                return
            if answer is not None:
                await in_database(settle, row, Inference.Status.ANSWERED, answer=answer)
        except Exception:
            logger.exception("Inference %d was not settled", inference_id)


async def relay_forever() -> None:
    relay, loop = Relay(), asyncio.get_running_loop()
    inferences.on_opened.append(lambda pk: loop.call_soon_threadsafe(relay.carry, pk))
    while True:
        try:
            await relay.look()
        except Exception:
            logger.exception("The models' work could not be looked up")
        await asyncio.sleep(LOOK_SECONDS)
