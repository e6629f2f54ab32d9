"""Coming in: one record for each worker, places, and true reasons for a refusal."""

import json
import time
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from collection.models import Chat, Participant, Stage, WayOut
from collection.studies import entry, lifecycle
from collection.studies.departures import depart, free_place
from collection.studies.entry import Identity
from collection.studies.mistakes import parse_design
from collection.studies.places import places_taken
from tests.harness.studies import SMALLEST
from tests.harness.visitor import Visitor

ONE_PLACE = [{"name": "only", "quota": 1}]
ADA = Identity("prolific", "5f3c")


def test_reopening_the_link_resumes_and_another_browser_is_another_worker(study):
    worker = Visitor(study).start()
    worker.open("/s/pilot-run/")
    assert worker.response.request["PATH_INFO"] == f"{worker.url}chat/"
    assert Visitor(study).token != worker.token
    assert (Participant.objects.count(), Chat.objects.count()) == (2, 1)


def test_a_platform_id_has_one_record_in_each_study(study, make_study, join):
    first = join(study, ADA)
    assert entry.enrol(study, ADA) == first
    assert entry.enrol(study, Identity("mturk", ADA.worker_id)) != first
    assert entry.enrol(make_study(), ADA) != first
    assert ADA.worker_id not in str(first.seats.get().chat.dialogue.workers)


def test_the_way_needs_no_cookie_and_may_be_framed(study):
    worker = Visitor(study)
    for step in ({"consent": "yes"}, {}):
        worker.client.cookies.clear()
        response = worker.submit(**step).response
        assert "X-Frame-Options" not in response
        assert "frame-ancestors *" in response["Content-Security-Policy"]
        assert "no-store" in response["Cache-Control"]
    assert worker.row.stage == Stage.GAME


def test_a_link_previewer_takes_no_place(make_study, client):
    study = make_study(conditions=ONE_PLACE)
    client.head(f"/s/{study.slug}/")
    assert not Participant.objects.exists()
    for _ in range(3):
        Visitor(study)
    assert Visitor(study).start().row.stage == Stage.GAME


def test_starting_again_is_offered_only_where_the_study_allows_it(study, make_study):
    worker = Visitor(study).start()
    assert "Start again" not in worker.html
    assert worker.post("again/").row.stage == Stage.GAME

    worker = Visitor(make_study("demo", entry={"repeat": True})).start()
    assert "Start again as a new worker" in worker.html
    fresh = worker.post("again/").response.request["PATH_INFO"]
    assert fresh != worker.url
    assert worker.open("/s/demo/").response.request["PATH_INFO"] == fresh
    assert worker.row.seats.get().chat.ending == Chat.Ending.LEFT


def test_a_page_from_an_unpaid_version_is_no_way_into_a_paid_one(make_study):
    study = make_study(entry={"repeat": True})
    worker = Visitor(study).start()
    lifecycle.save_draft(study, parse_design(SMALLEST | {"pay": {"base": 3}}))
    lifecycle.launch(study)
    assert "Start again" not in worker.open().html
    worker.post("again/")
    assert Participant.objects.count() == 1


def test_each_refusal_has_its_own_true_reason(make_study, client):
    study = make_study("one", launch=False, conditions=ONE_PLACE)
    assert "has not started yet" in client.get("/s/one/").text
    assert "no study at this address" in client.get("/s/none/").text
    assert client.get("/w/cut-off/").status_code == 404
    lifecycle.launch(study)
    reading, inside = Visitor(study), Visitor(study).submit(consent="yes")
    assert "This study is full" in reading.submit(consent="yes").html
    assert "This study is full" in Visitor(study).html
    lifecycle.pause(study)
    assert "This study is paused" in Visitor(study).html
    lifecycle.close(study)
    assert "This study has closed" in reading.open().html
    assert inside.submit().row.stage == Stage.GAME


def test_someone_turned_away_gets_in_once_there_is_room(make_study):
    study = make_study(conditions=ONE_PLACE, pay={"base": 1})
    first = Visitor(study).start()
    second = Visitor(study)
    assert second.row.way_out == WayOut.FULL
    first.post("leave/")
    assert second.open().start().end_game().pay["base"] == ("1.00 USD", "owed")


def test_those_who_took_part_earlier_are_barred(study, make_study, join):
    later = make_study("later", entry={"barred": ["pilot-run"]})
    eager = entry.enrol(later, ADA)
    join(study, ADA)
    entry.consent(eager)
    assert entry.enrol(later, ADA).way_out == WayOut.BARRED
    assert "You cannot take part" in Visitor(study).start().open("/s/later/").html
    assert "I agree" in Visitor(study).open("/s/later/").html


def test_assignment_is_balanced_at_every_moment_and_random(make_study):
    study = make_study(conditions=[{"name": name} for name in "abc"])
    study.secret = "fixed"
    study.save()
    for _ in range(30):
        entry.consent(entry.enrol(study))
    drawn = "".join(study.participants.order_by("pk").values_list("condition", flat=True))
    blocks = [drawn[start : start + 3] for start in range(0, 30, 3)]
    assert all(sorted(block) == ["a", "b", "c"] for block in blocks)
    assert len(set(blocks)) > 1


def test_unequal_quotas_fill_at_the_same_pace(make_study):
    study = make_study(conditions=[{"name": "few", "quota": 4}, {"name": "many", "quota": 12}])
    for _ in range(8):
        entry.consent(entry.enrol(study))
    assert places_taken(study) == {"few": 2, "many": 6}


def test_a_returned_place_is_freed_in_its_own_condition(make_study, join):
    study = make_study(conditions=[{"name": "a", "quota": 1}, {"name": "b", "quota": 1}])
    playing, done = join(study), Visitor(study).start().end_game().row
    assert entry.enrol(study).way_out == WayOut.FULL
    depart(playing, WayOut.RETURNED)
    assert join(study).condition == playing.condition
    free_place(done)
    assert join(study).condition == done.condition


def test_a_pilot_has_places_of_its_own_and_is_never_owed(make_study, client):
    study = make_study(launch=False, conditions=ONE_PLACE, pay={"base": 5})
    link = entry.pilot_link(study)
    simulated = Visitor(link).start().end_game()
    assert (simulated.row.simulated, simulated.pay["base"]) == (True, ("0.00 USD", "not_due"))
    assert Visitor(link).submit(consent="yes").row.way_out == WayOut.FULL
    assert not study.corpus.dialogues.usable().exists()

    lifecycle.launch(study)
    assert Visitor(study).start().row.stage == Stage.GAME
    lifecycle.pause(study)
    assert Visitor(entry.pilot_link(study)).start().row.stage == Stage.GAME
    assert client.get(f"{link}x").status_code == 403
    assert client.get(link.replace(study.slug, make_study().slug)).status_code == 403


def test_a_burst_fills_the_quotas_exactly_with_everyone_in_one_game(server, make_study):
    quotas = {"natural": 30, "biased": 30, "pairs": 30}
    conditions = [{"name": name, "quota": quota} for name, quota in quotas.items()]
    conditions[-1]["partner"] = "human"
    study, together = make_study(conditions=conditions), Barrier(100)
    web = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(url, form=None):
        with web.open(url, form, timeout=120) as response:
            return response.url, response.read()

    def arrive(_):
        together.wait()
        page, _ = send(f"{server.url}/s/{study.slug}/")
        send(page, b"stage=consent&consent=yes")
        send(page, b"stage=instructions&attempt=1")
        for _ in range(60):
            if json.loads(send(f"{page}heartbeat/", b"")[1])["stage"] != "waiting":
                return
            time.sleep(1)

    with ThreadPoolExecutor(100) as pool:
        list(pool.map(arrive, range(100)))
    assert places_taken(study) == quotas
    outcomes = Counter((row.way_out, row.seats.count()) for row in study.participants.all())
    assert outcomes == {("", 1): 90, ("full", 0): 10}
    assert Chat.objects.count() == 75
