"""An embedding model in this process, on the CPU or a GPU."""

from collections.abc import Sequence

import torch
from sentence_transformers import SentenceTransformer

from agents.embedding import Vectors, unit_rows
from agents.errors import InputError
from agents.neural.pretrained import plain_loading, plain_memory

_BATCH = 32


class LocalEmbedder:
    def __init__(self, name: str, gpu: bool = False) -> None:
        self.name = name
        if gpu and not torch.cuda.is_available():
            raise InputError("PyTorch finds no GPU on this machine. Run the model on the CPU.")
        with plain_loading(name):
            self._model = SentenceTransformer(name, device="cuda" if gpu else "cpu")
            if not gpu:
                # Most CPUs are several times slower in the half precision of large models.
                self._model.float()
        # A prompt ends with the turn, so a long one should lose its start.
        self._model.tokenizer.truncation_side = "left"

    def embed(self, texts: Sequence[str]) -> Vectors:
        with plain_memory("Use a smaller embedding model."):
            # The empty prompt keeps a model from adding an instruction of its own.
            rows = self._model.encode(
                list(texts), prompt="", batch_size=_BATCH, show_progress_bar=False
            )
        return unit_rows(rows, self.name)
