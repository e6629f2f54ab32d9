"""A real `negolab serve` on loopback, for a benchmark."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import httpx
import psutil

from benchmarks.services import free_port
from negolab import processes

_WAIT_SECONDS = 60


@dataclass(frozen=True)
class Server:
    port: int
    supervisor: psutil.Process

    def child(self, name: str) -> psutil.Process:
        """The process "web" or "worker", once the supervisor has one running."""
        for _ in range(_WAIT_SECONDS * 10):
            for child in self.supervisor.children():
                with suppress(psutil.Error):
                    if name in child.cmdline():
                        return child
            time.sleep(0.1)
        sys.exit(f"The server has no {name} process.")


@contextmanager
def serving(*options: str) -> Iterator[Server]:
    port = free_port()
    command = processes.module_command("negolab", "serve", "--port", str(port), *options)
    server = subprocess.Popen(command, env=processes.environment(), stdout=subprocess.DEVNULL)
    try:
        for _ in range(_WAIT_SECONDS * 10):
            try:
                httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).raise_for_status()
                break
            except httpx.HTTPError:
                time.sleep(0.1)
        else:
            sys.exit("The server did not start.")
        yield Server(port, psutil.Process(server.pid))
    finally:
        server.terminate()
        server.wait(_WAIT_SECONDS)
