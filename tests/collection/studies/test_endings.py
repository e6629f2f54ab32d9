"""Ways out: who is told what, who is paid, and what withdrawal removes."""

from decimal import Decimal

import pytest
from django.apps import apps

from collection.live.chats import end_chat
from collection.models import Chat, HelpRequest, Label, Payment, Stage, Step, Turn, WayOut
from collection.studies.deadlines import sweep
from collection.studies.departures import depart
from collection.studies.design import Bonus
from collection.studies.endings import chat_ended
from collection.studies.farewells import farewell
from collection.studies.pay import game_bonus
from collection.studies.places import places_taken
from tests.harness.visitor import Visitor

OWED, HELD, NONE = ("3.00 EUR", "owed"), ("3.00 EUR", "held"), ("0.00 EUR", "not_due")
PAY = {"base": 3, "currency": "EUR"}
INBOX = "/p/default/studies/paid/messages/"


@pytest.fixture
def pair(make_study):
    study = make_study("paid", conditions=[{"name": "pairs", "partner": "human"}], pay=PAY)
    return Visitor(study).start(), Visitor(study).start()


def stored_anywhere(text):
    models = apps.get_models()
    return [model.__name__ for model in models if text in str(list(model.objects.values()))]


@pytest.mark.parametrize(
    ("ending", "causer", "partner"),
    [
        (Chat.Ending.LEFT, (WayOut.LEFT, NONE), (WayOut.PARTNER_LEFT, OWED)),
        (Chat.Ending.IDLE, (WayOut.TIMED_OUT, NONE), (WayOut.PARTNER_LEFT, OWED)),
        (Chat.Ending.WITHDRAWN, (WayOut.WITHDREW, NONE), (WayOut.PARTNER_LEFT, OWED)),
        (Chat.Ending.REPORTED, (WayOut.REPORTED_PARTNER, OWED), (WayOut.WAS_REPORTED, HELD)),
        (Chat.Ending.STOPPED, (WayOut.STOPPED, OWED), (WayOut.STOPPED, OWED)),
        (Chat.Ending.TURN_LIMIT, (WayOut.COMPLETED, OWED), (WayOut.COMPLETED, OWED)),
    ],
)
def test_an_ending_gives_each_side_its_way_out_and_pay(pair, ending, causer, partner):
    pair[0].end_game(ending)
    assert [(worker.row.way_out, worker.pay["base"]) for worker in pair] == [causer, partner]
    assert places_taken(pair[0].row.study).total() == (2 if causer[0] == WayOut.COMPLETED else 0)
    for worker in pair:
        assert "may have been a program" in worker.open().html
        assert f'data-way-out="{worker.row.way_out}"' in worker.submit().html


def test_every_way_out_has_its_own_message_and_code(study):
    told = [
        farewell(depart(Visitor(study).submit(consent="yes").row, way_out)) for way_out in WayOut
    ]
    assert len({one.message for one in told}) == len({one.code for one in told}) == len(WayOut)


def test_a_repeated_ending_changes_nothing(pair):
    pair[0].end_game()
    chat = Chat.objects.get()
    chat_ended(chat)
    end_chat(chat.pk, Chat.Ending.LEFT)
    pair[0].post("leave/")
    assert (pair[0].row.way_out, len(pair[0].row.scores)) == (WayOut.COMPLETED, 1)
    assert Payment.objects.count() == 4


def test_leaving_keeps_the_bonus_of_finished_games(make_study):
    study = make_study(games=3, pay=PAY | {"bonus": {"per_point": "0.002"}})
    worker = Visitor(study).start().end_game().submit().post("leave/")
    assert worker.pay == {"base": NONE, "bonus": ("0.42 EUR", "owed")}


@pytest.mark.parametrize(
    ("score", "earned"),
    [(-40, "0.00"), (100, "0.00"), (101, "0.01"), (300.5, "1.00"), (900, "1.50")],
)
def test_the_bonus_is_rounded_to_cents_capped_and_never_negative(score, earned):
    assert game_bonus(Bonus(per_point="0.005", above=100, most="1.50"), score) == Decimal(earned)


def test_a_question_is_answered_on_the_workers_page(pair, client, researcher):
    worker, _ = pair
    assert "Write a message first" in worker.post("help/", text=" ").html
    assert "at most 2,000" in worker.post("help/", text="x" * 2001).html
    worker.post("help/", text="<i>Where is my score?</i>").post(
        "help/", text="<i>Where is my score?</i>"
    )
    client.force_login(researcher)
    assert "&lt;i&gt;Where is my score?" in client.get(INBOX).text
    client.post(INBOX, {"request": HelpRequest.objects.get().pk, "answer": "On the right."})
    assert "On the right." in worker.open().html
    assert "On the right." not in pair[1].open().html
    assert worker.row.stage == Stage.GAME


def test_a_report_ends_the_chat_and_reaches_the_researcher(pair, client, researcher):
    pair[0].post("report/", text="They insulted me.")
    assert Chat.objects.get().ending == Chat.Ending.REPORTED
    assert [worker.pay["base"] for worker in pair] == [OWED, HELD]
    assert "insulted" not in pair[1].open().html
    client.force_login(researcher)
    assert "They insulted me." in client.get(INBOX).text


def test_reporting_the_agent_is_reviewed_before_it_is_paid(make_study):
    assert Visitor(make_study(pay=PAY)).start().post("report/", text="Rude").pay["base"] == HELD


def test_missing_only_the_last_questionnaire_is_left_to_the_researcher(make_study):
    asked = [{"name": "q", "items": [{"name": "fun", "text": "Fun?"}]}]
    worker = Visitor(make_study(pay=PAY, questionnaires=asked)).start().end_game()
    sweep(worker.row.due_at)
    assert (worker.row.way_out, worker.pay["base"]) == (WayOut.TIMED_OUT, HELD)


def test_withdrawal_removes_words_and_answers_and_keeps_the_pay(make_study, annotator):
    asked = [{"name": "q", "items": [{"name": "town", "text": "Where?", "type": "text"}]}]
    study = make_study(pay=PAY, questionnaires=asked)
    worker, other = Visitor(study).start(), Visitor(study).start()
    chat = worker.row.seats.get().chat
    turn = chat.dialogue.turns.create(number=50, speaker="employer", text="I live in Zembla")
    turn.revisions.create(text="I live in Zembla.")
    scheme = study.corpus.schemes.get()
    Label.objects.create(scheme=scheme, dialogue=chat.dialogue, value=["Zembla"])
    chat.steps.create(turn_number=1, status="decided", shown="Zembla", deadline=chat.started_at)
    worker.post("help/", text="Is Zembla fine?").end_game().submit(q1="Zembla")
    queue = study.corpus.queues.create(project=study.project, name="gold")
    item = queue.items.create(dialogue=chat.dialogue, position=0, key={"span": "Zembla"})
    lease = queue.leases.create(item=item, user=annotator, number=1, expires_at=chat.started_at)
    lease.actions.create(key="k", kind="comment", value="All about Zembla", current=True)
    assert len(stored_anywhere("Zembla")) == 8

    assert "tick the box" in worker.post("withdraw/").html
    assert "have been deleted" in worker.post("withdraw/", sure="on").html
    assert stored_anywhere("Zembla") == []
    assert not Step.objects.exists()
    assert not study.corpus.dialogues.usable().exists()
    assert (worker.pay["base"], worker.row.holds_place) == (OWED, False)
    assert {turn.dialogue_id for turn in Turn.objects.all()} == {other.row.seats.get().chat_id}


def test_withdrawing_with_nothing_written_deletes_no_export(
    study, django_capture_on_commit_callbacks
):
    job = study.project.jobs.create(kind="export", params={"corpus_id": study.corpus_id})
    job.outputs.mkdir(parents=True)
    with django_capture_on_commit_callbacks(execute=True):
        Visitor(study).post("withdraw/", sure="on")
    assert job.outputs.exists()
    with django_capture_on_commit_callbacks(execute=True):
        Visitor(study).start().post("withdraw/", sure="on")
    assert not job.outputs.exists()


def test_withdrawing_in_a_game_pays_the_partner(pair):
    pair[0].post("withdraw/", sure="on")
    assert [(w.row.way_out, w.pay["base"]) for w in pair] == [
        ("withdrew", NONE),
        ("partner_left", OWED),
    ]
    assert pair[1].open(f"{pair[1].url}chat/").response.status_code == 200
