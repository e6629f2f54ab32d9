"""The optional readers of the division game. This module imports neither spaCy nor fastText."""

import os
from importlib.util import find_spec
from pathlib import Path

# The rules, with spaCy's clauses and preferences. It is a model that needs no training.
SPACY = "spacy"
SPACY_FOLDER = Path(__file__).parent / "spacy_model"
FASTTEXT = "fasttext"
# The kinds of understander that run in the model process.
READERS = (SPACY, FASTTEXT)

_INSTALL = 'Install it with: pip install ".[language]"'


def pipeline_name() -> str:
    return os.environ.get("NEGOLAB_SPACY_PIPELINE") or "en_core_web_sm"


def missing_spacy() -> str | None:
    """What to install, or None if nothing is missing."""
    if find_spec("spacy") is None:
        return f"This needs spaCy. {_INSTALL}"
    name = pipeline_name()
    if Path(name, "config.cfg").is_file() or (name.isidentifier() and find_spec(name)):
        return None
    return (
        f"The spaCy pipeline “{name}” was not found. Run “python -m spacy download "
        "en_core_web_sm”, or set NEGOLAB_SPACY_PIPELINE to a pipeline's name or folder."
    )


def missing_fasttext() -> str | None:
    return None if find_spec("fasttext") else f"This needs fastText. {_INSTALL}"


def missing_for(kind: str, clauses: object = None) -> str | None:
    """For a model of this kind, whose clauses are split by `clauses`."""
    missing = missing_fasttext() if kind == FASTTEXT else None
    return missing or (missing_spacy() if SPACY in (kind, clauses) else None)
