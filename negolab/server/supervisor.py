"""Keeps the server's processes running. It imports no Django, and so stays small."""

import os
import signal
import sys
import time
from collections.abc import Sequence

from negolab import processes

GREETING = "NEGOLAB_GREETING"

_GRACE_S = 3
_SETTLED_S = 30
_MOST_FAILED_STARTS = 5


class Child:
    def __init__(self, name: str, descriptors: Sequence[int] = ()) -> None:
        self.name, self.descriptors = name, descriptors
        self.failed_starts = 0
        self.start()

    def start(self) -> None:
        arguments = [self.name, *map(str, self.descriptors)]
        self.process = processes.start(
            "negolab.server.children", *arguments, pass_fds=self.descriptors
        )
        self.started_at = time.monotonic()

    def revive(self) -> None:
        status = self.process.poll()
        if status is None:
            return
        processes.stop(self.process, 0)
        failed_to_start = status > 0 and time.monotonic() - self.started_at < _SETTLED_S
        self.failed_starts = self.failed_starts + 1 if failed_to_start else 0
        if self.failed_starts == _MOST_FAILED_STARTS:
            sys.exit(f"The {self.name} process keeps failing as it starts. The cause is above.")
        print(f"The {self.name} process ended with status {status}; restarting.", file=sys.stderr)
        time.sleep(self.failed_starts)
        self.start()


def main(listener: str, _web: str, *others: str) -> None:
    received: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # Under nohup, a closed terminal is meant to change nothing.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda caught, _: received.append(caught))
    children = [Child("web", [int(listener)])]
    # The web process prints it when it is ready, the first time only.
    os.environ.pop(GREETING, None)
    children += [Child(name) for name in others]
    try:
        while not received:
            for child in children:
                child.revive()
            time.sleep(0.1)
    finally:
        for child in children:
            processes.stop(child.process, _GRACE_S)


if __name__ == "__main__":
    main(*sys.argv[1:])
