"""Sentence embeddings, from a local model or a server. This file imports no torch."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from agents.errors import InputError

Vectors = NDArray[np.float32]

DEFAULT = "sentence-transformers/all-MiniLM-L6-v2"
# Stands for the model behind the operator's embedding server.
SERVER = "server"


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """The model's own name, also when a server runs it."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A row of length 1 for each of one or more texts."""


def missing_extra() -> str:
    """What to install for a local model, or nothing if it is all there."""
    if find_spec("sentence_transformers"):
        return ""
    return 'A local embedding model needs sentence-transformers. Run: pip install ".[neural]"'


@lru_cache(maxsize=1)
def load_embedder(name: str = DEFAULT, *, gpu: bool = False) -> Embedder:
    """`name` is a Hugging Face ID, a folder or `SERVER`. Only the operator may choose it freely."""
    if name == SERVER:
        from agents.embedding.served import ServedEmbedder

        return ServedEmbedder()
    if missing := missing_extra():
        raise InputError(missing)
    from agents.embedding.local import LocalEmbedder

    return LocalEmbedder(name, gpu)


def unit_rows(rows: object, model: str) -> Vectors:
    try:
        vectors = np.asarray(rows, dtype=np.float32)
    except (TypeError, ValueError):
        raise InputError(f"“{model}” did not answer with vectors of one length.") from None
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    if vectors.ndim != 2 or not (np.isfinite(lengths) & (lengths > 0)).all():
        raise InputError(f"“{model}” answered with a vector that is empty or not finite.")
    unit: Vectors = vectors / lengths
    return unit
