"""An embedding model behind the operator's OpenAI-compatible server."""

from collections.abc import Sequence

from agents.embedding import Vectors, unit_rows
from agents.errors import InputError
from agents.llm.client import Client
from agents.llm.operator import embedding_server


class ServedEmbedder:
    def __init__(self) -> None:
        server = embedding_server()
        if server is None:
            raise InputError("There is no embedding server. Set NEGOLAB_EMBEDDING_URL.")
        self._client = Client(server)
        self.name = self._client.model_name()

    def embed(self, texts: Sequence[str]) -> Vectors:
        return unit_rows(self._client.embed(texts), self.name)
