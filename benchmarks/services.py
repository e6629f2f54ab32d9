"""A real PostgreSQL and a real Redis on loopback, for the tests and the benchmarks."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Self

HOW_TO_GET = "This needs PostgreSQL and Redis. On Debian: apt install postgresql redis-server"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _program(name: str) -> str:
    """Debian keeps PostgreSQL's own programs off the path."""
    debian = map(str, Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or max(debian, default="")


def installed() -> bool:
    return all(map(_program, ("postgres", "initdb", "redis-server")))


class Service:
    command: list[str]
    probe: list[str]
    crash_signal: signal.Signals

    def __init__(self) -> None:
        self.port = free_port()
        self.options: dict[str, Any] = {}
        self.folder = Path(tempfile.mkdtemp(prefix="negolab-service-"))

    def start(self) -> Self:
        with (self.folder / "log.txt").open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, cwd=self.folder, **self.options
            )
        for _ in range(600):
            if self.process.poll() is not None:
                break
            if subprocess.run(self.probe, capture_output=True).returncode == 0:
                return self
            time.sleep(0.1)
        raise RuntimeError((self.folder / "log.txt").read_text())

    def stop(self, *, crash: bool = False) -> None:
        # To both, an interrupt means: end now, and wait for no client.
        self.process.send_signal(self.crash_signal if crash else signal.SIGINT)
        self.process.wait(60)

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Service):
    # It then ends without a checkpoint, and recovers from its log at the next start.
    crash_signal = signal.SIGQUIT

    def __init__(self) -> None:
        super().__init__()
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.options = {"user": "nobody"}
        made = [
            _program("initdb"),
            "-Ddata",
            "-Ulab",
            "-Atrust",
            "-EUTF8",
            "--locale=C.UTF-8",
            "-N",
        ]
        subprocess.run(made, check=True, capture_output=True, cwd=self.folder, **self.options)
        self.where = ["-h", "127.0.0.1", "-p", str(self.port)]
        self.command = [_program("postgres"), "-D", "data", *self.where, "-k", ""]
        self.probe = [_program("pg_isready"), *self.where]

    def database(self, name: str) -> str:
        """The address of a new, empty one."""
        subprocess.run([_program("createdb"), *self.where, "-U", "lab", name], check=True)
        return f"postgresql://lab@127.0.0.1:{self.port}/{name}"


class Redis(Service):
    crash_signal = signal.SIGKILL

    def __init__(self) -> None:
        super().__init__()
        where = ["--bind", "127.0.0.1", "--port", str(self.port)]
        self.command = [_program("redis-server"), *where, "--save", ""]
        self.probe = [_program("redis-cli"), "-p", str(self.port), "ping"]
        self.url = f"redis://127.0.0.1:{self.port}/0"
