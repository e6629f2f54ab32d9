"""Finished stages, kept under the hash of all that went into them, so that none is done twice."""

import hashlib
import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

# Raise this when a stage's method changes, so that older results are not reused.
METHOD = 1


@dataclass(frozen=True, slots=True)
class Stage:
    key: str
    folder: Path
    result: Any
    reused: bool


def files_of(*models: str) -> list[tuple[str, int, int]]:
    """Inputs for a stage, since a folder keeps its name when its model is replaced."""
    folders = [Path(name) for name in models if Path(name).is_absolute()]
    found = [(path, path.stat()) for f in folders for path in sorted(f.glob("*")) if path.is_file()]
    return [(str(path), stat.st_size, stat.st_mtime_ns) for path, stat in found]


def staged(root: Path, name: str, inputs: object, make: Callable[[Path, Path], Any]) -> Stage:
    """`make(folder, work)` fills `folder` and returns JSON. It finds `work` as a crash left it."""
    key = f"{name}-{hashlib.sha256(repr((METHOD, inputs)).encode()).hexdigest()[:16]}"
    folder, work, done = root / key / "made", root / key / "work", root / key / "done.json"
    folder.mkdir(parents=True, exist_ok=True)
    # A job that needs the same stage waits here, and then finds it done.
    with FileLock(root / key / "lock"):
        if not (reused := done.exists()):
            work.mkdir(exist_ok=True)
            draft = work / done.name
            draft.write_text(json.dumps(make(folder, work)), encoding="utf-8")
            draft.replace(done)
            shutil.rmtree(work)
    return Stage(key, folder, json.loads(done.read_bytes()), reused)
