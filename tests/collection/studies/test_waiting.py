"""The waiting room: presence, pairing, the wizards' capacity and deadlines."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from collection.models import Chat, Stage, WayOut
from collection.studies import entry, lifecycle
from collection.studies.deadlines import sweep
from collection.studies.places import places_taken
from collection.wizard.duty import stay_on_duty
from tests.harness.visitor import Visitor

PAIRS = [{"name": "pairs", "partner": "human"}]
WIZARD = [{"name": "read", "chat": {"wizard": {"understand": "suggest"}}}]


@pytest.fixture
def pairs(make_study):
    return make_study(conditions=PAIRS, pay={"base": 3, "waiting_per_minute": "0.2"})


def let_pass(study, seconds):
    gone = timedelta(seconds=seconds)
    study.participants.update(
        **{name: F(name) - gone for name in ("stage_at", "seen_at", "due_at")}
    )


def stages(*workers):
    return [worker.row.stage for worker in workers]


def test_someone_reading_the_instructions_holds_nobody_up(pairs):
    reader = Visitor(pairs).submit(consent="yes")
    first, second = Visitor(pairs).start(), Visitor(pairs).start()
    assert stages(reader, first, second) == [Stage.INSTRUCTIONS, Stage.GAME, Stage.GAME]
    assert first.post("heartbeat/").response.json() == {"stage": "game", "url": first.url}
    assert {seat.speaker for seat in Chat.objects.get().seats.all()} == {"employer", "candidate"}


@pytest.mark.parametrize("vanish", ["silently", "closing the page"])
def test_nobody_is_paired_with_someone_who_is_not_there(pairs, vanish):
    absent = Visitor(pairs).start()
    if vanish == "silently":
        let_pass(pairs, 10)
    else:
        absent.post("heartbeat/", gone="1")
    present = Visitor(pairs).start()
    sweep(timezone.now())
    assert stages(absent, present) == [Stage.WAITING, Stage.WAITING]
    absent.post("heartbeat/")
    sweep(timezone.now())
    assert stages(absent, present) == [Stage.GAME, Stage.GAME]


def test_the_server_lets_go_of_a_dead_page_and_frees_its_place(pairs):
    gone, reader = Visitor(pairs).start(), Visitor(pairs).submit(consent="yes")
    sweep(timezone.now() + timedelta(seconds=121))
    assert (gone.row.way_out, reader.row.way_out) == (WayOut.LEFT, "")
    sweep(timezone.now() + timedelta(seconds=1801))
    assert reader.row.way_out == WayOut.TIMED_OUT
    assert not places_taken(pairs)
    assert gone.pay == reader.pay == dict.fromkeys(["base", "bonus"], ("0.00 USD", "not_due"))


def test_an_outage_is_not_blamed_on_the_worker(pairs):
    worker = Visitor(pairs).start()
    let_pass(pairs, 300)
    back = timezone.now()
    sweep(back, up_since=back)
    assert worker.row.stage == Stage.WAITING
    sweep(back + timedelta(seconds=121), up_since=back)
    assert worker.row.way_out == WayOut.LEFT


def test_waiting_to_the_limit_is_paid(pairs):
    worker = Visitor(pairs).start()
    let_pass(pairs, 595)
    worker.post("heartbeat/")
    sweep(timezone.now() + timedelta(seconds=6))
    assert (worker.row.way_out, worker.row.waited_seconds) == (WayOut.NO_PARTNER, 600)
    assert worker.pay == {"base": ("0.00 USD", "not_due"), "bonus": ("2.00 USD", "owed")}
    assert "2.00 USD" in worker.open().html


def test_two_arrivals_are_not_sent_to_wait_in_different_conditions(make_study):
    study = make_study(conditions=[*PAIRS, {"name": "others", "partner": "human"}])
    assert stages(*[Visitor(study).start() for _ in range(4)]) == [Stage.GAME] * 4
    assert places_taken(study) == {"pairs": 2, "others": 2}


def test_a_real_worker_never_meets_a_simulated_one_or_a_preview(pairs):
    links = [pairs, entry.pilot_link(pairs), entry.enrol_preview(pairs).get_absolute_url()]
    assert stages(*[Visitor(link).start() for link in links]) == [Stage.WAITING] * 3


@pytest.mark.parametrize(("games", "chats"), [({}, 1), ({"scorecards": ["employer-long-term"]}, 0)])
def test_versions_share_a_queue_only_if_the_condition_is_unchanged(pairs, games, chats):
    Visitor(pairs).start()
    pairs.draft["conditions"][0] |= {"quota": 10} | games
    pairs.save()
    lifecycle.launch(pairs)
    Visitor(pairs).start()
    assert Chat.objects.count() == chats


def test_people_are_admitted_in_turn_as_the_wizards_can_serve_them(make_study, wizard):
    study = make_study(conditions=WIZARD, entry={"without_wizard": "wait"})
    workers = [Visitor(study).start() for _ in range(4)]
    assert stages(*workers) == [Stage.WAITING] * 4
    assert "wizard" not in workers[0].html.lower()
    stay_on_duty(study.project_id, wizard.pk, capacity=2)
    sweep(timezone.now())
    sweep(timezone.now())
    assert stages(*workers) == [Stage.GAME, Stage.GAME, Stage.WAITING, Stage.WAITING]
    workers[0].end_game()
    sweep(timezone.now())
    assert stages(*workers[2:]) == [Stage.GAME, Stage.WAITING]
