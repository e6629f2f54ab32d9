"""The folder that holds all state."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    folder = Path(os.environ.get("NEGOLAB_HOME") or platformdirs.user_data_dir("negolab"))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(home: Path) -> str:
    """This home's own key, made on first use."""
    path = home / "secret-key"
    if not path.exists():
        # Linking a finished file means that two processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            try:
                os.link(draft.name, path)
            except FileExistsError:
                return path.read_text()
    return path.read_text()
