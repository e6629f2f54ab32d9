"""The model process: the only part of a server that imports torch. It has no database.

Requests and answers are lines of JSON on a socket that the web process hands down.
"""

import json
import socket
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from agents.errors import InputError
from agents.neural.serving import load_served, threads_for
from negolab.processes import follow_parent

_writing = threading.Lock()


def main(descriptor: str) -> None:
    follow_parent()
    link = socket.socket(fileno=int(descriptor))
    # Each model has threads of its own, so that a slow one holds up no other's chats.
    threads = cache(lambda folder: ThreadPoolExecutor(threads_for(Path(folder))))
    for line in link.makefile("rb"):
        order = json.loads(line)
        threads(order["folder"]).submit(_serve, link, order)


def _serve(link: socket.socket, order: dict[str, Any]) -> None:
    try:
        line = json.dumps({"id": order["id"], "answer": _answer(order)})
    except Exception as error:
        if not isinstance(error, InputError):
            traceback.print_exc()
        line = json.dumps({"id": order["id"], "error": str(error) or type(error).__name__})
    with _writing:
        link.sendall(line.encode() + b"\n")


def _answer(order: dict[str, Any]) -> dict[str, Any] | None:
    """An order without a request only loads the model. One that is too late is skipped."""
    model = load_served(Path(order["folder"]))
    if order["request"] is None or time.time() > order["deadline"]:
        return None
    return model.answer(order["request"])


if __name__ == "__main__":
    main(*sys.argv[1:])
