"""The folder that holds all state."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

from agents.errors import InputError


def home_folder() -> Path:
    folder = Path(os.environ.get("NEGOLAB_HOME") or platformdirs.user_data_dir("negolab"))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise InputError(f"Cannot keep data in {folder}: {cause}. Set NEGOLAB_HOME.") from error
    if not os.access(folder, os.W_OK):
        raise InputError(f"Cannot keep data in {folder}: it is read-only. Set NEGOLAB_HOME.")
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
