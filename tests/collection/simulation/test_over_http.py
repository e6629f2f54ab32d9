import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.models import Count

from collection.models import Seat, Turn
from tests.harness.pilots import ERRAND, QUESTIONS, simulate
from tests.harness.server import wait_for


def arms(**quotas):
    return [
        {"name": name, "game": "errand", "quota": quota, "partner": name.split("_")[0]}
        for name, quota in quotas.items()
    ]


def test_a_hundred_who_arrive_at_once_fill_the_quotas_exactly(server, make_study):
    quotas = {"agent_a": 35, "agent_b": 25, "human": 30}
    study = make_study(conditions=arms(**quotas), domains=[ERRAND])
    report = simulate(study, "--workers=100", f"--url={server.url}", "--timeout=240")

    assert report["failures"] == {}
    assert report["ways_out"] == {"completed": 90, "full": 10}
    assert "database is locked" not in server.log
    placed = study.participants.filter(holds_place=True)
    assert Counter(placed.values_list("condition", flat=True)) == quotas
    games = study.participants.annotate(games=Count("seats")).values_list("way_out", "games")
    assert set(games) == {("completed", 1), ("full", 0)}
    tables = study.chats.annotate(people=Count("seats")).values_list(
        "dialogue__condition", "people"
    )
    assert Counter(tables) == {("agent_a", 1): 35, ("agent_b", 1): 25, ("human", 2): 15}


def test_workers_outlive_a_killed_server_and_nothing_is_stored_twice(server, make_study):
    study = make_study(games=2, conditions=arms(agent=3, human=2), domains=[ERRAND], **QUESTIONS)

    def pilot():
        try:
            return simulate(
                study, "--workers=5", "--pace=0.5", f"--url={server.url}", "--timeout=200"
            )
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(pilot)
        wait_for(Turn.objects.filter(source="simulation").exists)
        server.kill()
        assert not study.participants.filter(way_out="completed").exists()
        server.start()
        report = running.result()

    assert (report["finished"], report["failures"]) == (5, {})
    assert report["retries"] > 0 and report["reply_ms"]["count"] > 0
    for seat in Seat.objects.all():
        own = Turn.objects.filter(dialogue=seat.chat_id, speaker=seat.speaker)
        numbers = list(own.values_list("number", flat=True))
        assert numbers and not any(number + 1 in numbers for number in numbers)
    for worker in study.participants.filter(way_out="completed"):
        assert (len(worker.scores), worker.responses.count()) == (2, 3)


def test_the_odd_one_out_leaves(server, make_study):
    study = make_study(conditions=arms(human=4), domains=[ERRAND])
    report = simulate(study, "--workers=1", f"--url={server.url}/s/{study.slug}/", "--timeout=60")
    assert report["ways_out"] == {"left": 1}


def test_an_address_where_nothing_listens_is_named(study, monkeypatch):
    monkeypatch.setattr("collection.simulation.over_http._PROBE_SECONDS", 0)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(CommandError, match=f"no negolab answers at {url}"):
            simulate(study, "--workers=1", f"--url={url}")
