"""Clients of the real server's sockets."""

import contextlib
import itertools
import json

import pytest
from django.conf import settings
from websockets.sync.client import connect

from tests.harness.browser import session_of


class Socket:
    """Keeps all that it has received, so that a test can also check what was never sent."""

    keys = itertools.count()

    def __init__(self, connection):
        self.connection = connection
        self.received = []
        self.unread = []

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, *kinds, where=lambda message: True):
        """The oldest message of these kinds that has not been returned yet."""
        while True:
            for message in self.unread:
                if message["type"] in kinds and where(message):
                    self.unread.remove(message)
                    return message
            message = json.loads(self.connection.recv(timeout=20))
            self.received.append(message)
            self.unread.append(message)
            if message["type"] == "ping":
                self.send(type="pong")

    def post(self, **message):
        """Send under a key, and return the ack or the refusal."""
        key = message.setdefault("key", f"k{next(self.keys)}")
        self.send(**message)
        return self.next("ack", "refused", where=lambda answer: answer["key"] == key)


@pytest.fixture
def open_socket(server):
    with contextlib.ExitStack() as stack:

        def open_(path, user=None, origin=server.url):
            cookie = (
                {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session_of(user)}"} if user else {}
            )
            connection = connect(
                server.socket_url + path, origin=origin, additional_headers=cookie, proxy=None
            )
            return Socket(stack.enter_context(connection))

        yield open_
