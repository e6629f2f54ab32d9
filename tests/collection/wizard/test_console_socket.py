import json

import pytest
from django.contrib.sessions.models import Session
from websockets.exceptions import ConnectionClosed, InvalidStatus

from negolab.models import Membership

CONSOLE = "/ws/console/default/"


def test_nothing_that_a_worker_receives_betrays_the_study(take_seat, open_socket, wizard):
    console = open_socket(CONSOLE, wizard)
    console.send(type="duty", on=True)
    console.next("list", where=lambda listed: listed["wizards"])
    seat = take_seat(agent={"solicit": True}, wizard={"understand": "suggest"})
    worker = open_socket(f"/ws/chat/{seat.token}/")
    worker.post(type="say", text="90k")
    assert worker.next("state")["typing"]

    console.send(type="open")
    chat = console.next("chat")["chat"]
    console.post(type="interpret", step=chat["step"]["id"], acts=chat["step"]["reading"]["acts"])
    assert not worker.next("state")["typing"]

    # 210 is what eight hours are worth to the candidate, and to the wizard that is in view.
    assert '"points": 210' in json.dumps(chat)
    everything = json.dumps(worker.received).lower()
    for secret in ('"points": 210', "wizard", "walt", "hidden-arm", "solicit", "intent", "step"):
        assert secret not in everything


def test_only_the_projects_wizards_get_a_console(open_socket, annotator, outsider):
    for user in (None, annotator, outsider):
        with pytest.raises(InvalidStatus):
            open_socket(CONSOLE, user)


def test_a_removed_wizard_loses_the_open_console(open_socket, wizard):
    console = open_socket(CONSOLE, wizard)
    console.next("list")
    Membership.objects.filter(user=wizard).delete()
    with pytest.raises(ConnectionClosed):
        console.next("chat")


@pytest.mark.parametrize("how", ["signing out", "a reset"])
def test_a_console_ends_with_its_session(open_socket, wizard, how):
    console = open_socket(CONSOLE, wizard)
    console.next("list")
    if how == "signing out":
        Session.objects.all().delete()
    else:
        wizard.set_unusable_password()
        wizard.save()
    with pytest.raises(ConnectionClosed):
        for _ in range(2):
            console.next("ping")
