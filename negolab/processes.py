"""Child processes that never outlive their parent, even one that is killed outright.

The parent holds the only writing end of the child's standard input. The kernel closes it however
the parent ends, and the child takes that as the signal to end, with all that it has started.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).resolve().parent.parent


def module_command(module: str, *arguments: str) -> list[str]:
    # -P keeps the working directory off the path: a researcher may have an `agents` folder there.
    return [sys.executable, "-P", "-u", "-m", module, *arguments]


def environment() -> dict[str, str]:
    """This process's environment, in which a checkout that is not installed is found too."""
    variables = dict(os.environ)
    if (_ROOT / "manage.py").exists():
        paths = [str(_ROOT), *variables.get("PYTHONPATH", "").split(os.pathsep)]
        variables["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(filter(None, paths)))
    return variables


def start(module: str, *arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
    """Run a module, which must call `follow_parent`, in a process group of its own."""
    return subprocess.Popen(
        module_command(module, *arguments),
        stdin=subprocess.PIPE,
        env=environment(),
        start_new_session=True,
        **options,
    )


def stop(child: "subprocess.Popen[bytes]", grace_s: float) -> None:
    """Ask a child to end, then kill whatever is left of its group."""
    child.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(grace_s)
    # macOS answers with a permission error when only zombies are left in the group.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    child.wait()
    if child.stdin:
        child.stdin.close()


def follow_parent() -> None:
    """Kill this process's group as soon as the parent is gone."""
    lifeline = os.dup(0)
    # A library that asks a question must get an end of file, and not wait on the lifeline.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def watch() -> None:
        os.read(lifeline, 1)
        os.killpg(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
