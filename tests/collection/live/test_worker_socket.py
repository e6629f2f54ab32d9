import json
import threading

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from collection.live import messages
from tests.harness.chats import log_of, said


def path_of(seat):
    return f"/ws/chat/{seat.token}/"


def test_a_resend_is_stored_once_and_a_new_socket_catches_up(take_seat, open_socket):
    seat = take_seat()
    for _ in range(2):
        assert open_socket(path_of(seat)).post(type="say", key="same", text="90k")["type"] == "ack"
    assert said(seat) == ["90k"]
    socket = open_socket(path_of(seat))
    socket.send(type="sync", since=1)
    state = socket.next("state")
    assert [(turn["number"], turn["mine"]) for turn in state["turns"]] == [(1, True), (2, False)]


def test_bad_messages_are_refused_with_a_reason_and_the_chat_goes_on(take_seat, open_socket):
    seat = take_seat()
    socket = open_socket(path_of(seat))
    frames = {
        json.dumps({"type": "say", "key": "a", "text": " \u200b\n"}): "empty",
        json.dumps({"type": "say", "key": "a", "text": "x" * 1001}): "1,001 characters",
        json.dumps({"type": "say", "key": "a", "text": "x" * 40_000}): "too long",
        json.dumps({"type": "say", "key": "a", "text": 7}): "“text”",
        json.dumps({"type": "say", "text": "no key"}): "“key”",
        json.dumps({"type": "press", "key": "a", "event": "explode"}): "no such button",
        json.dumps({"type": "offer", "key": "a", "issue": "Salary", "value": 1}): "as a message",
        json.dumps({"type": "interpret"}): "“type”",
        "[" * 20_000: "JSON object",
        "[]": "JSON object",
        "not json": "JSON object",
        b"\x00\xff": "JSON object",
    }
    for frame, cause in frames.items():
        socket.connection.send(frame)
        assert cause in socket.next("refused")["reason"]
    assert socket.post(type="say", text="90k\x00 😀")["type"] == "ack"
    assert said(seat) == ["90k 😀"]


def test_a_guessed_token_or_a_foreign_page_gets_no_socket(take_seat, open_socket):
    seat = take_seat()
    with pytest.raises(InvalidStatus):
        open_socket(f"/ws/chat/{seat.pk}/")
    with pytest.raises(InvalidStatus):
        open_socket(path_of(seat), origin="https://elsewhere.example")


def test_the_heartbeat_reveals_a_notice_that_was_lost(take_seat, open_socket):
    seat = take_seat()
    socket = open_socket(path_of(seat))
    # Written from this process, whose notices never reach the server's in-memory layer.
    messages.say(seat, "a", "90k")
    assert socket.next("ping", where=lambda ping: ping["count"] == 3)["ended"] is False


def test_the_server_ends_the_chat_of_a_socket_that_has_gone_silent(take_seats, open_socket):
    stayer, leaver = take_seats(limits={"away_seconds": 7})
    open_socket(path_of(leaver))
    result = open_socket(path_of(stayer)).next("state", where=lambda state: state["result"])[
        "result"
    ]
    assert (result["status"], result["message"]) == ("abandoned", "Your partner left.")


def test_every_acknowledged_message_outlives_kill_9_exactly_once(server, take_seat, open_socket):
    seat = take_seat(agent={"concession": 0.01})
    texts = [f"What about the car? ({n})" for n in range(24)]
    acknowledged = 0
    killer = threading.Thread(target=server.kill)
    socket = open_socket(path_of(seat))
    with pytest.raises(ConnectionClosed):
        for number, text in enumerate(texts[:20]):
            if number == 5:
                killer.start()
            assert socket.post(type="say", key=f"m{number}", text=text)["type"] == "ack"
            acknowledged += 1
        socket.next("nothing more")
    killer.join()
    assert said(seat)[:acknowledged] == texts[:acknowledged]

    server.start()
    socket = open_socket(path_of(seat))
    for number in range(acknowledged - 1, len(texts)):
        assert socket.post(type="say", key=f"m{number}", text=texts[number])["type"] == "ack"
    assert said(seat) == texts
    assert len(log_of(seat).turns) == 2 * len(texts) + 1
