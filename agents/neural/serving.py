"""The kinds of model that the model process can run, and what each provides."""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.llm import serving as llm
from agents.neural import missing_extra
from agents.understanding.division.extras import READERS
from agents.understanding.manifest import read_manifest

# For each kind of model, the module whose `load(folder)` gives a Served.
SERVED = {
    "gru": "agents.neural.negotiator",
    "gru-rl": "agents.neural.negotiator",
    "negotiator": "agents.neural.travel_agent",
    "roberta": "agents.understanding.encoder",
    **dict.fromkeys(READERS, "agents.understanding.division.reader"),
}


class Served(Protocol):
    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """JSON in and out. A request may come twice, so its answer depends on nothing else."""


@lru_cache(maxsize=8)
def load_served(folder: Path) -> Served:
    if folder == llm.FOLDER:
        return llm.load()
    kind = read_manifest(folder).kind
    if kind not in SERVED:
        raise InputError(f"{folder}: {unknown_name('kind of neural model', kind, SERVED)}")
    if kind not in READERS and (missing := missing_extra()):
        raise InputError(missing)
    served: Served = import_module(SERVED[kind]).load(folder)
    return served


def threads_for(folder: Path) -> int:
    """How many of its requests may be under way at once."""
    return llm.chats_at_once() if folder == llm.FOLDER else 1
