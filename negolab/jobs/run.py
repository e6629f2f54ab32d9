"""What a job's function is given."""

import json
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from negolab.jobs.models import Job

_REPORT_EVERY_S = 0.1


class Run:
    """One attempt at a job.

    An attempt can be killed at any moment. The next one starts from the top, and finds `folder`
    as it was left. The files in `outputs` are offered for download when the job is done.
    """

    def __init__(self, job: "Job") -> None:
        self.job = job
        self.project = job.project
        self.params: dict[str, Any] = job.params
        self.folder: Path = job.folder / "work"
        self.outputs: Path = job.outputs
        self.folder.mkdir(parents=True, exist_ok=True)
        self.outputs.mkdir(exist_ok=True)
        self._reported_at = 0.0
        self._message = ""

    def progress(self, fraction: float, message: str = "") -> None:
        """Say how far the work is, from 0 to 1. Cheap enough to call in a loop."""
        now = time.monotonic()
        message = message or self._message
        if message == self._message and now - self._reported_at < _REPORT_EVERY_S:
            return
        self._reported_at, self._message = now, message
        # A file, because a row written inside the work's own transaction would stay unseen.
        draft = self.job.folder / "progress.draft"
        draft.write_text(json.dumps([min(1.0, max(0.0, float(fraction))), message]))
        draft.replace(self.job.folder / "progress.json")

    def log(self, line: str) -> None:
        """Add a line to the log. Whatever the work prints goes there too."""
        append_log(self.job, line)


def append_log(job: "Job", line: str) -> None:
    with job.log_path.open("a", encoding="utf-8", errors="replace") as log:
        print(line, file=log)


def reported_progress(job: "Job") -> tuple[float, str]:
    try:
        fraction, message = json.loads((job.folder / "progress.json").read_text())
    except (FileNotFoundError, ValueError):
        return 0.0, ""
    return fraction, message
