"""Each damaged message is answered or refused for good, and the chat next door loses nothing."""

import json
import random

import pytest

from collection.models import Step
from tests.harness.chats import said
from tests.harness.fuzzing import ROUNDS, bent, scratched

WORKERS = [
    {"type": "say", "key": "K", "text": "90k?", "seen": 1, "signals": {"typing_ms": 5}},
    {"type": "press", "key": "K", "event": "select", "seen": 99, "entry": {"books": 1}},
    {"type": "offer", "key": "K", "issue": "Salary", "value": 90000},
    {"type": "offer", "key": "K", "issue": "price", "value": 900},
    {"type": "sync", "since": 0},
]
ACTS = [{"intent": "Offer", "issue": "Salary", "value": "90,000 USD"}]
WIZARDS = [
    {"type": "open", "chat": 1},
    {"type": "interpret", "key": "K", "step": 0, "acts": ACTS, "unclear": "Salary"},
    {"type": "reword", "step": 0, "acts": ACTS, "event": None, "entry": {"books": 1}},
    {"type": "choose", "key": "K", "step": 0, "text": "Fine.", "edited": 0, "emoticon": ""},
]


def send_damaged(socket, message, rng):
    """Returns once the server has dealt with it."""
    if rng.random() < 0.8:
        socket.connection.send(json.dumps(bent(message, rng)))
    else:
        socket.connection.send(scratched(json.dumps(message).encode(), rng).decode(errors="ignore"))
    assert socket.post(type="no such type")["type"] == "refused"


@pytest.mark.parametrize("partner", ["agent", "human"])
@pytest.mark.parametrize("game", ["job", "division", "travel"])
def test_a_hostile_worker_and_a_broken_console(
    game, partner, make_study, join, take_seat, open_socket, server, wizard
):
    rng, seen = random.Random(f"{game} {partner}"), len(server.log)
    console, neighbour = open_socket("/ws/console/default/", wizard), take_seat()
    console.send(type="duty", on=True)
    console.next("list", where=lambda listed: listed["wizards"])
    modes = {"understand": "suggest", "choose": "suggest", "override": True}
    chat = {"wizard": modes} if partner == "agent" else {}
    study = make_study(conditions=[{"name": "a", "game": game, "partner": partner, "chat": chat}])
    seats = [join(study) for _ in range(1 + (partner == "human"))][-1].seats.get().chat.seats.all()
    workers = [open_socket(f"/ws/chat/{seat.token}/") for seat in seats]
    next_door, sent = open_socket(f"/ws/chat/{neighbour.token}/"), []

    for number in range(2 * ROUNDS):
        send_damaged(rng.choice(workers), rng.choice(WORKERS) | {"key": f"w{number}"}, rng)
        if step := Step.objects.filter(status="waiting").first():
            send_damaged(console, rng.choice(WIZARDS) | {"key": f"z{number}", "step": step.pk}, rng)
        if number % (ROUNDS // 4) == 0:
            sent.append(f"How about {number} hours?")
            assert next_door.post(type="say", text=sent[-1])["type"] == "ack"

    assert said(neighbour) == sent
    assert not [m for socket in (console, *workers) for m in socket.received if m.get("retry")]
    assert "ERROR" not in server.log[seen:]
