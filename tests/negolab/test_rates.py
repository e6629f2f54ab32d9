"""Sign-in, entry and messages have limits that a classroom behind one address does not reach."""

from datetime import timedelta

import pytest
from django.test import Client, RequestFactory
from django.utils import timezone

from agents.errors import InputError
from collection.live import messages
from collection.models import Participant, Turn
from negolab.models import RateCount
from negolab.rates import address_of
from tests.harness.chats import said


def sign_in(name, password, address="192.0.2.1"):
    sent = {"username": name, "password": password}
    return Client(REMOTE_ADDR=address).post("/sign-in/", sent)


def test_guessing_stops_for_that_name_at_that_address_for_a_while(researcher, wizard):
    for user in (researcher, wizard):
        user.set_password("the right one")
        user.save()
    assert all(sign_in("rita", "the right one").status_code == 302 for _ in range(12))
    assert not any("too many" in sign_in("Rita", f"guess {n}").text for n in range(10))
    assert "too many wrong passwords" in sign_in("rita", "the right one").text
    assert sign_in("walt", "the right one").status_code == 302
    assert sign_in("rita", "the right one", "192.0.2.2").status_code == 302
    assert "192.0.2" not in str(list(RateCount.objects.values()))
    RateCount.objects.update(until=timezone.now())
    assert sign_in("rita", "the right one").status_code == 302


def test_an_ipv6_visitor_is_one_network():
    first, second, mapped = (
        address_of(RequestFactory().get("/", REMOTE_ADDR=address))
        for address in ("2001:db8::1", "2001:db8::ffff:2", "::ffff:192.0.2.1")
    )
    assert (first, mapped) == (second, "192.0.2.1")


def test_a_flood_at_the_door_makes_no_more_participants_and_shuts_out_nobody_else(study, settings):
    assert settings.ENTRIES_AN_ADDRESS >= 500
    settings.ENTRIES_AN_ADDRESS, first = 3, Client()
    link = f"/s/{study.slug}/"
    answers = [
        client.get(link).status_code for client in (first, first, *(Client() for _ in range(4)))
    ]
    assert answers == [302, 302, 302, 302, 429, 429]
    assert Participant.objects.count() == 3
    assert first.get(link).status_code == 302
    assert Client(REMOTE_ADDR="192.0.2.9").get(link).status_code == 302


def test_messages_are_limited_for_each_worker_and_a_resend_is_still_acknowledged(
    take_seat, settings
):
    settings.MESSAGES_A_MINUTE = 3
    seat, other = take_seat(), take_seat()
    for key in "abc":
        messages.say(seat, key, "hello")
    with pytest.raises(InputError, match="Wait a moment"):
        messages.say(seat, "d", "hello")
    messages.say(seat, "c", "hello")
    messages.say(other, "a", "hello")
    Turn.objects.update(created_at=timezone.now() - timedelta(seconds=61))
    messages.say(seat, "d", "hello")
    assert len(said(seat)) == 4


def test_the_door_counts_new_ids_whatever_the_cookie_and_never_someone_who_returns(
    make_study, settings
):
    settings.ENTRIES_AN_ADDRESS, browser = 3, Client()
    link = f"/s/{make_study(recruiter={'link': {'id_parameter': 'id'}}).slug}/?id="
    assert [browser.get(f"{link}w{n}").status_code for n in range(4)] == [302, 302, 302, 429]
    assert Client().get(f"{link}w0").status_code == 302
    assert Participant.objects.count() == 3
