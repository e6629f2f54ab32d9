"""The embedding models that this installation offers, each with a corpus's cache before it."""

import shutil
from pathlib import Path

from django.conf import settings

from agents.embedding import DEFAULT, SERVER, load_embedder, missing_extra
from agents.embedding.cache import CachedEmbedder
from agents.llm.operator import embedding_server
from collection.models import Corpus
from negolab.environment import listed

# A small model for any CPU, and the paper's two.
_USUAL = (DEFAULT, "Qwen/Qwen3-Embedding-0.6B", "Qwen/Qwen3-Embedding-8B")


def offered() -> list[str]:
    """What a page may choose from, since a name can be a path. The first is the default."""
    return [SERVER] * (embedding_server() is not None) + (listed("NEGOLAB_EMBEDDERS") or [*_USUAL])


def missing_for(name: str) -> str:
    """What has to be set up before this model can be used, or nothing."""
    if name != SERVER:
        return missing_extra()
    return "" if embedding_server() else "There is no embedding server. Set NEGOLAB_EMBEDDING_URL."


def embedder_for(corpus: Corpus, name: str, *, gpu: bool = False) -> CachedEmbedder:
    """Each corpus has its own cache, shared with its snapshots, so that it can be erased alone."""
    held = {str(pk) for pk in Corpus.objects.values_list("pk", flat=True)}
    for folder in _folder(corpus).parent.glob("*"):
        if folder.name not in held:
            shutil.rmtree(folder, ignore_errors=True)
    return CachedEmbedder(load_embedder(name, gpu=gpu), _folder(corpus) / "cache.sqlite3")


def erase_embeddings(corpus: Corpus) -> None:
    """Much of a text can be worked out from its embedding."""
    shutil.rmtree(_folder(corpus), ignore_errors=True)


def _folder(corpus: Corpus) -> Path:
    return Path(settings.MEDIA_ROOT) / "embeddings" / str(corpus.pk)
