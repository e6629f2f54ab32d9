"""Travel personas, read from a traveler's words. This file imports neither spaCy nor torch."""

import os
from importlib.util import find_spec

from agents.understanding.division.extras import missing_spacy

DEFAULT_NLI = "cross-encoder/nli-MiniLM2-L6-H768"


def absa_model() -> str:
    return os.environ.get("NEGOLAB_ABSA_MODEL", "").strip()


def nli_model() -> str:
    return os.environ.get("NEGOLAB_NLI_MODEL", "").strip() or DEFAULT_NLI


def missing() -> str:
    """What to install, or nothing if it is all there."""
    if not all(map(find_spec, ("torch", "transformers"))):
        return 'Aspect sentiment needs transformers. Run: pip install ".[language,neural]"'
    return missing_spacy() or ""
