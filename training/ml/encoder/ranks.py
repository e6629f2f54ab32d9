"""Training in several processes. They talk through files, and end when their parent does.

torchrun's workers have sessions of their own, so they would outlive a job that was killed.
"""

import json
import os
import shutil
import sys
import time
from pathlib import Path
from typing import Any

import torch

from agents.errors import InputError
from agents.neural.pretrained import plain_memory
from negolab import processes
from training.ml.encoder.steps import Report, Task, learn

ADVICE = "Try a smaller batch, less context or a smaller base model."
_POLL_SECONDS = 0.2


def learn_together(task: Task, folder: Path, work: Path, report: Report) -> dict[str, Any]:
    desk = work / "ranks"
    shutil.rmtree(desk, ignore_errors=True)
    desk.mkdir()
    _write(desk / "task.json", task.to_json())
    places = (str(folder.resolve()), str(work.resolve()))
    ranks = [processes.start(__name__, str(n), *places) for n in range(task.settings.processes)]
    try:
        while None in (statuses := [rank.poll() for rank in ranks]) and not any(statuses):
            if (desk / "progress.json").exists():
                report(*_read(desk / "progress.json"))
            time.sleep(_POLL_SECONDS)
    finally:
        for rank in ranks:
            processes.stop(rank, grace_s=0)
        # It holds participants' words, where a withdrawal would not reach them.
        (desk / "task.json").unlink()
    for path in desk.glob("error-*.json"):
        raise InputError(_read(path))
    if -9 in statuses:
        raise InputError(f"The system killed a process, usually for want of memory. {ADVICE}")
    if any(statuses):
        raise RuntimeError(f"The training processes ended with the statuses {statuses}.")
    return dict(_read(desk / "result.json"))


def main(rank: str, folder: str, work: str) -> None:
    processes.follow_parent()
    desk = Path(work, "ranks")
    task = Task.from_json(_read(desk / "task.json"))
    size, on_cpu = task.settings.processes, task.settings.device == "cpu"
    # accelerate reads these, and joins the group that it finds.
    os.environ.update(RANK=rank, LOCAL_RANK=rank, WORLD_SIZE=str(size), LOCAL_WORLD_SIZE=str(size))
    if not on_cpu:
        torch.cuda.set_device(int(rank))
    torch.distributed.init_process_group(
        "gloo" if on_cpu else "nccl", (desk / "meeting").as_uri(), world_size=size, rank=int(rank)
    )

    def report(*news: Any) -> None:
        if rank == "0":
            _write(desk / "progress.json", news)

    try:
        with plain_memory(ADVICE):
            result = learn(task, Path(folder), Path(work), report)
    except InputError as error:
        _write(desk / f"error-{rank}.json", str(error))
        sys.exit(1)
    if rank == "0":
        _write(desk / "result.json", result)
    torch.distributed.destroy_process_group()


def _read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _write(path: Path, data: Any) -> None:
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(data), encoding="utf-8")
    draft.replace(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
