"""Where a travel negotiator's pipeline keeps its stages, and the NLI files that it was given."""

import hashlib
import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings

from agents.errors import InputError
from collection.formats.files import read_file
from collection.models import Corpus
from training.ml.encoder.examples import Example
from training.ml.trip.nli_file import read_pairs

REPLIES = "replies.jsonl"


def stages_folder(corpus: Corpus) -> Path:
    return Path(settings.MEDIA_ROOT) / "stages" / str(corpus.pk)


def erase_stages(corpus: Corpus) -> None:
    shutil.rmtree(stages_folder(corpus), ignore_errors=True)


def keep_pairs(name: str, chunks: Iterable[bytes]) -> str:
    """The name by which an order refers to the file. It is too large to be read before the job."""
    draft, digest = _path(uuid.uuid4().hex), hashlib.sha256()
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("wb") as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
    key = f"{digest.hexdigest()[:16]}/{Path(name).name}"
    draft.replace(_path(key))
    return key


def kept_pairs(key: str) -> list[Example]:
    if not _path(key).exists():
        raise InputError(f"{Path(key).name} is no longer there. Start a new job with it.")
    file = read_file(_path(key), Path(key).name)
    return read_pairs(file.name, file.text)


def _path(key: str) -> Path:
    return Path(settings.MEDIA_ROOT) / "nli" / f"{key.partition('/')[0]}.json"
