"""Chats in progress for any test."""

import pytest

from collection.live.log import ChatLog
from collection.models import Seat

# Worth more to the candidate than anything that it would ask for.
GENEROUS = "120,000, project manager, with a car, 20% pension, fast promotion track and 8 hours"


def log_of(seat):
    return ChatLog.load(seat.chat_id)


def said(seat):
    """The texts that this seat's worker has sent."""
    return [turn.text for turn in log_of(seat).turns if turn.speaker == seat.speaker and turn.text]


@pytest.fixture
def take_seat(make_study, join):
    """Seats a new worker against the agent. Keywords are a condition's `chat` settings."""

    def take(**chat):
        return join(make_study(conditions=[{"name": "hidden-arm", "chat": chat}])).seats.get()

    return take


@pytest.fixture
def take_seats(make_study, join):
    """Pairs two new workers, and returns the employer's seat and the candidate's."""

    def take(**chat):
        study = make_study(conditions=[{"name": "pair", "partner": "human", "chat": chat}])
        join(study)
        seats = Seat.objects.filter(chat=join(study).seats.get().chat_id)
        return seats.get(speaker="employer"), seats.get(speaker="candidate")

    return take
