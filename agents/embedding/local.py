"""An embedding model in this process, on the CPU or a GPU."""

from collections.abc import Sequence

import torch
from sentence_transformers import SentenceTransformer

from agents.embedding import Vectors, unit_rows
from agents.errors import InputError

_BATCH = 32


class LocalEmbedder:
    def __init__(self, name: str, gpu: bool = False) -> None:
        self.name = name
        if gpu and not torch.cuda.is_available():
            raise InputError("PyTorch finds no GPU on this machine. Run the model on the CPU.")
        try:
            self._model = SentenceTransformer(name, device="cuda" if gpu else "cpu")
        except torch.OutOfMemoryError:
            raise self._too_large() from None
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(
                f"The embedding model “{name}” cannot be loaded. Give a Hugging Face ID that this "
                f"machine can download, or a model's folder. ({cause})"
            ) from None
        if not gpu:
            # Most CPUs are several times slower in the half precision that large models come in.
            self._model.float()
        # A prompt ends with the turn, so a long one should lose its start.
        self._model.tokenizer.truncation_side = "left"

    def embed(self, texts: Sequence[str]) -> Vectors:
        try:
            # The empty prompt keeps a model from adding an instruction of its own.
            rows = self._model.encode(
                list(texts), prompt="", batch_size=_BATCH, show_progress_bar=False
            )
        except torch.OutOfMemoryError:
            raise self._too_large() from None
        return unit_rows(rows, self.name)

    def _too_large(self) -> InputError:
        return InputError(f"“{self.name}” does not fit in the GPU's memory. Use a smaller model.")
