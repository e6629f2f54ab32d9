"""Understanders: from free text to acts."""

from functools import lru_cache
from importlib import import_module
from pathlib import Path

from agents.errors import InputError
from agents.forecast import FORECASTER
from agents.games.domain import unknown_name
from agents.understanding.manifest import MANIFEST, NEGOTIATION, read_manifest
from agents.understanding.understander import Understander

# For each kind of model, the module whose `load(folder, manifest)` opens it. Modules are imported
# on first use, so that a heavy kind costs nothing until a study needs it.
LOADERS = {
    "svm": "agents.understanding.svm",
    "roberta": "agents.understanding.encoder",
    "spacy": "agents.understanding.division.reader",
    "fasttext": "agents.understanding.division.reader",
}


def understander_of(model_folder: Path | None = None) -> Understander:
    """The built-in rules, or the trained model in this folder."""
    if model_folder is None:
        from agents.understanding.rules import Rules

        return Rules()
    try:
        written = (model_folder / MANIFEST).stat().st_mtime_ns
    except OSError:
        raise InputError(f"{model_folder} is not a model: it has no {MANIFEST}.") from None
    return _loaded(model_folder, written)


@lru_cache(maxsize=16)
def _loaded(folder: Path, written: int) -> Understander:
    manifest = read_manifest(folder)
    if manifest.scheme == NEGOTIATION:
        raise InputError(f"“{manifest.name}” is a negotiator, and labels no turns.")
    if manifest.kind == FORECASTER:
        raise InputError(f"“{manifest.name}” is a forecaster. Use it with: negolab forecast")
    if manifest.kind not in LOADERS:
        raise InputError(f"{folder}: {unknown_name('kind of model', manifest.kind, LOADERS)}")
    model: Understander = import_module(LOADERS[manifest.kind]).load(folder, manifest)
    return model
