"""Job kinds with which the tests put the queue through its paces."""

import os
import signal
import time

from agents.errors import InputError
from negolab.jobs import job_kind


@job_kind("sample-echo", title="Echo")
def echo(run):
    run.log("about to echo")
    print("printed by a library")
    (run.outputs / "echo.txt").write_text(run.params["text"])
    return {"text": run.params["text"], "score": float("nan"), "url": "/"}


@job_kind("sample-fault", title="Fault")
def fault(run):
    match run.params["how"]:
        case "input":
            raise InputError("deals.csv, line 3: the price is missing.")
        case "killed":
            os.kill(os.getpid(), signal.SIGKILL)
    return {"ratio": 1 / 0}


@job_kind("sample-wait", title="Wait", queue="long")
def wait(run):
    """Waits for a file named `go`, and keeps the ID of each attempt's process as a checkpoint."""
    with (run.folder / "pids").open("a") as pids:
        print(os.getpid(), file=pids)
    run.log("at the gate")
    run.progress(0.5, "Half-way")
    while not (run.folder / "go").exists():
        time.sleep(0.02)
    return {"attempts": len((run.folder / "pids").read_text().split())}
