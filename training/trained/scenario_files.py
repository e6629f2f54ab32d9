"""Uploaded files of evaluation scenarios, kept under the hash of what they hold."""

import hashlib
import uuid
from pathlib import Path

from django.conf import settings

from collection.formats.files import File
from training.ml.gru.scenarios import Goals, read_scenarios, scenarios_text


def keep_scenarios(file: File) -> str:
    """The name by which an order refers to the file."""
    text = scenarios_text(read_scenarios(file.name, file.text))
    name = f"{hashlib.sha256(text.encode()).hexdigest()[:16]}/{Path(file.name).name}"
    path = _path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(uuid.uuid4().hex)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
    return name


def kept_scenarios(name: str) -> list[Goals]:
    return read_scenarios(name, _path(name).read_text(encoding="utf-8"))


def _path(name: str) -> Path:
    return Path(settings.MEDIA_ROOT) / "scenarios" / f"{name.partition('/')[0]}.txt"
