"""Takes the port, and turns this process into the supervisor."""

import errno
import os
import socket
import sys
import time
from argparse import ArgumentParser
from typing import NoReturn

from django.conf import settings
from django.db import connections

from agents.errors import InputError
from negolab import processes
from negolab.addresses import remember_address
from negolab.server.supervisor import GREETING

_BACKLOG = 2048
_WAIT_FOR_PORT_S = 1.0
_EVERY_INTERFACE = ("0.0.0.0", "::")


def address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")


def listen(host: str, port: int) -> socket.socket:
    """The listening socket. The supervisor keeps it, so visitors wait out a restart of Daphne."""
    if not 0 <= port <= 65535:
        raise InputError(f"--port {port}: a port is a number from 0 to 65535.")
    listener = _bind(host, port)
    name = socket.gethostname() if host in _EVERY_INTERFACE else host
    name = f"[{name}]" if ":" in name else name
    known = os.environ.get("NEGOLAB_ALLOWED_HOSTS", "")
    os.environ["NEGOLAB_ALLOWED_HOSTS"] = f"{known},{name}"
    remember_address(f"http://{name}:{listener.getsockname()[1]}")
    if host in _EVERY_INTERFACE and not (settings.PUBLIC_URL or known):
        print(
            f"Only the names {name} and localhost are answered. Set NEGOLAB_PUBLIC_URL to the "
            "address that people will use.",
            file=sys.stderr,
        )
    return listener


def serve(listener: socket.socket, greeting: str, *, worker: bool = True) -> NoReturn:
    """Replace this process with the supervisor, which needs none of the memory of Django."""
    connections.close_all()
    listener.set_inheritable(True)
    children = ["web", "worker"] if worker else ["web"]
    fd = str(listener.fileno())
    command = processes.module_command("negolab.server.supervisor", fd, *children)
    sys.stdout.flush()
    # The greeting may hold a sign-in link, and any user of the machine can read a command line.
    os.execve(command[0], command, processes.environment() | {GREETING: greeting})


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    deadline = time.monotonic() + _WAIT_FOR_PORT_S
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=_BACKLOG)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = str(error.strerror).partition(" (")[0]
                raise InputError(f"Cannot listen on {host}, port {port}: {cause}.") from error
            # A server that was killed a moment ago is still letting go of the port.
            if time.monotonic() > deadline:
                raise InputError(
                    f"Port {port} is already in use, perhaps by another negolab. "
                    "Stop that, or choose another with --port."
                ) from error
            time.sleep(0.1)
