"""A worker who uses a study's pages as a browser would, through Django's test client."""

import re

from django.test.client import Client, ClientHandler

from collection.live.chats import end_chat
from collection.models import Chat, Participant

# Shared, because loading the middleware takes longer than a worker's whole way.
_HANDLER = ClientHandler(enforce_csrf_checks=True)


class Visitor:
    def __init__(self, link):
        self.client = Client()
        self.client.handler = _HANDLER
        self.open(link if isinstance(link, str) else f"/s/{link.slug}/")
        self.token = self.response.request["PATH_INFO"].split("/")[2]
        self.url = f"/w/{self.token}/"

    @property
    def row(self):
        return Participant.objects.get(token=self.token)

    @property
    def html(self):
        return self.response.content.decode()

    @property
    def pay(self):
        return {p.kind: (str(p), p.state) for p in self.row.payments.all()}

    def open(self, url=None):
        self.response = self.client.get(url or self.url, follow=True)
        return self

    def post(self, action="", **data):
        self.response = self.client.post(f"{self.url}{action}", data, follow=True)
        return self

    def submit(self, **data):
        """Send the form of the page that is open, with its hidden fields."""
        hidden = re.findall(r'<input type="hidden" name="(\w+)" value="(\w*)">', self.html)
        return self.post(**dict(hidden) | data)

    def start(self):
        """Consent, and get past instructions that have no check."""
        return self.submit(consent="yes").submit()

    def end_game(self, ending=Chat.Ending.TIME_LIMIT):
        seat = self.row.seats.latest("pk")
        end_chat(seat.chat_id, ending, seat.speaker)
        return self.open()
