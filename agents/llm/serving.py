"""The language model as the model process runs it, for live chats."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agents.llm import language_model, missing
from agents.llm.model import LanguageModel, Message, Request, unquoted
from agents.llm.operator import llm_server

# The model process knows each model by a folder. This one has no files: the operator names it.
FOLDER = Path(__file__).parent
MAX_TOKENS = 120


@dataclass(frozen=True, slots=True)
class ServedModel:
    model: LanguageModel

    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """A text for each of the `seeds`. One that was not finished by `deadline` is empty."""
        messages = tuple(Message(**message) for message in request["prompt"])
        asked = [Request(messages, seed, MAX_TOKENS, stop=("\n",)) for seed in request["seeds"]]
        replies = self.model.write(asked, request["deadline"])
        texts = ["" if reply.cut_off else unquoted(reply.text) for reply in replies]
        return {"model": self.model.name, "texts": texts}


def load() -> ServedModel:
    return ServedModel(language_model())


def chats_at_once() -> int:
    """A server writes for many chats at a time, and a model in this process for one."""
    server = None if missing() else llm_server()
    return server.concurrency if server else 1
