import uuid

import pytest
from django.test import Client

from annotation.queues.tabs import queue_url


class Caller:
    """Makes the requests that an annotator's browser makes."""

    def __init__(self, queue, user):
        self.queue, self.client = queue, Client()
        self.client.force_login(user)

    def post(self, *actions, have=()):
        body = {"actions": actions, "have": have}
        return self.client.post(queue_url(self.queue, "queues:sync"), body, "application/json")

    def sync(self, *actions, have=()):
        response = self.post(*actions, have=have)
        assert response.status_code == 200, response.content
        return response.json()

    def sheets(self):
        return sorted(self.sync()["sheets"], key=lambda sheet: sheet["number"])

    def action(self, sheet, kind, slot="", value=None, **rest):
        ids = {"key": uuid.uuid4().hex, "lease": sheet["token"]}
        return ids | {"kind": kind, "slot": slot, "value": value, **rest}

    def answer(self, sheet, index, value, **rest):
        """Returns the reasons for a refusal."""
        return self.sync(self.action(sheet, "answer", sheet["asks"][index], value, **rest))[
            "refused"
        ]

    def complete(self, sheet, value):
        answers = [self.action(sheet, "answer", slot, value) for slot in sheet["asks"]]
        reply = self.sync(*answers, self.action(sheet, "finish"))
        assert reply["refused"] == []
        return reply


@pytest.fixture
def call(annotator):
    return lambda queue, user=annotator: Caller(queue, user)
