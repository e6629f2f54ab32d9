"""The file that says what a trained model's folder holds."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from agents.errors import InputError

MANIFEST = "manifest.json"
FORMAT = 1
# The scheme of a model that reads acts. Any other scheme is a key of `Turn.labels`.
ACTS = "acts"
# In place of a scheme, for a model that plays and reads nothing.
NEGOTIATION = "negotiation"
# The kind of every fine-tuned encoder, whatever its base.
ENCODER = "roberta"


class Manifest(BaseModel):
    """`snapshot` is the SHA-256 of the training data. Unknown keys are left for newer readers."""

    model_config = ConfigDict(frozen=True)

    format: int = FORMAT
    kind: str
    name: str
    scheme: str = ACTS
    labels: tuple[str, ...] = ()
    base_model: str | None = None
    snapshot: str | None = None
    game: str | None = None
    trained_on: dict[str, str] = {}
    test_dialogues: tuple[str, ...] = ()
    caveat: str = ""
    settings: dict[str, Any] = {}
    seed: int = 0
    metrics: dict[str, Any] = {}

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(self.model_dump_json(indent=2), encoding="utf-8")


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        manifest = Manifest.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be read: {error}") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"{part}: " for part in first["loc"])
        raise InputError(f"{path}: {place}{first['msg']}.") from error
    if manifest.format > FORMAT:
        raise InputError(f"{path} has format {manifest.format}. Upgrade negolab to use it.")
    return manifest
