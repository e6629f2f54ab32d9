"""Where the public corpora are. They are not ours to ship."""

import os
from pathlib import Path


def corpora_folder() -> Path:
    beside = Path(__file__).parents[2] / "shared" / "corpora"
    return Path(os.environ.get("NEGOLAB_CORPORA", beside))
