"""A forecaster's risk reaches wizards and researchers, and no worker."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from collection.live import messages
from collection.studies.mistakes import DesignError
from collection.wizard.wizard_view import chat_detail
from tests.harness.forecasts import SOUR, SWEET

PAIR = {"name": "pair", "game": "division", "partner": "human", "chat": {"forecaster": "seer"}}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "job"}, "no forecaster that learnt from"),
        ({"chat": {"forecaster": "ser"}}, "seer"),
    ],
)
def test_a_study_needs_a_forecaster_of_its_game(seer, make_study, change, message):
    with pytest.raises(DesignError, match=message):
        make_study(conditions=[PAIR | change])


def test_a_lost_model_costs_only_the_forecast(seer, make_study, join, client, researcher):
    study = make_study("lost", conditions=[PAIR | {"partner": "agent"}])
    seat = join(study).seats.get()
    shutil.rmtree(seer.folder)
    messages.say(seat, "key", SWEET)
    detail = chat_detail(study.project_id, seat.chat_id)
    assert detail["risk"]["failed"]
    assert SWEET in [turn["text"] for turn in detail["turns"]]
    client.force_login(researcher)
    assert "No forecast" in client.get("/p/default/studies/lost/dashboard/").text


def test_without_a_forecaster_nothing_is_shown(study, join, client, researcher):
    seat = join(study).seats.get()
    assert chat_detail(study.project_id, seat.chat_id)["risk"] is None
    client.force_login(researcher)
    assert "Risk" not in client.get("/p/default/studies/pilot-run/dashboard/").text


def test_staff_see_the_risk_move_and_the_worker_gets_none_of_it(
    seer, make_study, join, open_page, researcher
):
    study = make_study("watched", conditions=[PAIR])
    people = join(study), join(study)
    seats = {seat.speaker: seat for person in people for seat in person.seats.all()}
    worker, received = open_page("/healthz"), []
    worker.on("websocket", lambda socket: socket.on("framereceived", received.append))
    worker.goto(f"/w/{seats['b'].participant.token}/")
    console = open_page("/p/default/console/", researcher)
    expect(console.locator("#risk")).to_contain_text("after the first message")

    messages.say(seats["a"], "key", "I want the hats.")
    worker.get_by_label("Your message").fill(SOUR)
    worker.keyboard.press("Enter")
    expect(console.locator("#risk")).to_contain_text(re.compile(r"\d+% · highup \d+"))
    expect(console.locator("#log .risk")).to_have_count(2)
    percent = console.locator("#risk strong").inner_text()

    console.goto("/p/default/studies/watched/dashboard/")
    expect(console.locator("#chats .risk")).to_have_text(f"{percent} · high")
    console.locator("#chats tbody a").click()
    expect(console.locator("#risk")).to_contain_text(percent)
    expect(console.locator("#turn-1")).to_contain_text(f"risk {percent}")

    expect(worker.get_by_text("I want the hats.")).to_be_visible()
    assert any(SOUR in frame for frame in received)
    assert not re.search("risk|seer|forecast", " ".join([*received, worker.content()]), re.I)
