"""Daphne, on the socket that the supervisor holds."""

import contextlib
import gc
import logging
import os
import resource
import socket
import sys
import warnings
from typing import Any

from daphne.server import Server, reactor
from django.conf import settings
from django.urls import reverse

from negolab.server.supervisor import GREETING

MAX_SOCKET_MESSAGE_BYTES = 64 * 1024
_OPEN_FILES = 10_240

access_log = logging.getLogger("negolab.access")


def serve(descriptor: int) -> None:
    greeting = os.environ.pop(GREETING, "")
    from negolab.asgi import application, start_background

    # Load every view now, so that the first visitor does not wait for it.
    reverse("healthz")
    _allow_many_sockets()
    _favour_short_waits()
    # Daphne buffers a whole download in any case, so reading it asynchronously would save nothing.
    warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
    listener = socket.socket(fileno=descriptor)
    listener.setblocking(False)

    def listen() -> None:
        reactor.adoptStreamPort(descriptor, listener.family, server.http_factory)
        reactor.callLater(0, start_background)
        if greeting:
            print(greeting, flush=True)

    server = Server(
        application,
        endpoints=[f"fd:fileno={descriptor}"],
        ready_callable=listen,
        action_logger=_log_access if settings.ACCESS_LOG else None,
        websocket_max_message_size=MAX_SOCKET_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_SOCKET_MESSAGE_BYTES,
        proxy_forwarded_address_header="X-Forwarded-For" if settings.BEHIND_TLS else None,
        server_name="negolab",
    )
    # Daphne insists on an endpoint, but its own `fd:` takes only IPv4, so `listen` stands in.
    server.endpoints = []
    server.run()


def _favour_short_waits() -> None:
    # A full collection stops every chat, so it skips what was loaded at the start and is rare.
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)
    # A turn gives up the interpreter at each statement. A page that is being drawn must give it
    # back sooner than after the usual 5 ms.
    sys.setswitchinterval(0.0005)


def _allow_many_sockets() -> None:
    """Each chat holds a socket, and the usual limit is 1,024 files, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    with contextlib.suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _log_access(protocol: str, action: str, details: dict[str, Any]) -> None:
    method, outcome = details.get("method", protocol), details.get("status", action)
    access_log.info("%s %s %s", method, details["path"], outcome)
