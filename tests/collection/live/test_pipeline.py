from datetime import timedelta

import pytest
from django.utils import timezone

from agents.errors import InputError
from agents.understanding.rules import Rules
from agents.wording import realiser_of
from collection.live import messages, replies
from collection.live.deadlines import due_chats, keep_deadlines
from collection.live.worker_view import worker_state
from collection.models import Label, Turn
from collection.wizard.duty import stay_on_duty
from tests.harness.chats import GENEROUS, log_of, said


def later(seconds):
    return timezone.now() + timedelta(seconds=seconds)


def test_a_generous_offer_ends_in_a_deal_scored_for_both_sides(take_seat):
    seat = take_seat()
    messages.say(seat, "a", GENEROUS)
    messages.press(seat, "b", "sign")
    dialogue = log_of(seat).chat.dialogue
    assert dialogue.status == "deal"
    assert dialogue.outcome["scores"] == {"employer": 230, "candidate": 635}


def test_signing_early_names_what_is_open_and_stores_nothing(take_seat):
    seat = take_seat()
    with pytest.raises(InputError, match="Salary, Job Description, Working Hours"):
        messages.press(seat, "a", "sign")
    assert not Turn.objects.filter(event="sign").exists()


def test_walking_away_is_no_deal_and_closes_the_chat(take_seat):
    seat = take_seat()
    messages.press(seat, "a", "walk_away")
    messages.press(seat, "a", "walk_away")
    assert worker_state(log_of(seat), "employer")["result"]["score"] == 210
    assert log_of(seat).chat.dialogue.status == "no_deal"
    with pytest.raises(InputError, match="has ended"):
        messages.say(seat, "b", "Wait!")


def test_the_agent_asks_about_a_value_that_the_game_lacks(take_seat):
    seat = take_seat()
    messages.say(seat, "a", "I can do 100k")
    log = log_of(seat)
    assert log.turns[-1].meta["move"] == "clarify"
    assert not log.game.panel("employer", log.turns)["issues"][0]["mine"]


def test_a_rephrase_is_linked_labelled_afresh_and_applied_once(take_seat):
    seat = take_seat(agent={"solicit": True, "rephrase": True})
    log = log_of(seat)
    while not any(act.intent == "Offer" for act in log.turns[-1].acts):
        messages.say(seat, f"hello{len(log.turns)}", "Hello")
        log = log_of(seat)
    assert log.turns[-1].meta["solicited"] in ("Accept", "Reject")
    offer, original = log.turns[-1].acts[-1], len(log.turns)

    messages.say(seat, "a", "I agree")
    assert log_of(seat).turns[-1].meta["move"] == "rephrase"
    panel = worker_state(log_of(seat), "employer")["panel"]
    assert not any(issue["agreed"] for issue in panel["issues"])

    messages.say(seat, "b", "Yes, I accept that")
    log = log_of(seat)
    assert log.turns[original + 2].meta["rephrases"] == original
    assert log.turns[original].intents == log.turns[original + 2].intents == ("Accept",)
    panel = worker_state(log, "employer")["panel"]
    assert [issue["name"] for issue in panel["issues"] if issue["agreed"]] == [offer.issue]


def test_every_reply_can_be_replayed_from_the_log(take_seat):
    seat = take_seat(agent={"solicit": True, "rephrase": True})
    for key, text in enumerate(["hi", "90k", "no", "no way", "ok", "fine", "what about the car?"]):
        messages.say(seat, str(key), text)
    log = log_of(seat)
    played = list(log.turns)
    replies_at = [n for n, turn in enumerate(played) if turn.speaker == log.agent and turn.text]
    assert len(replies_at) == 8
    for number in replies_at:
        log.turns = played[:number]
        move = replies.next_move(log)
        assert move.acts == played[number].acts
        assert replies.wordings_of(log, move)[0].text == played[number].text


def test_a_fault_in_the_agent_costs_neither_the_message_nor_the_chat(take_seat, monkeypatch):
    seat = take_seat()
    monkeypatch.setattr(replies, "agent_of", lambda *args, **kwargs: 1 / 0)
    messages.say(seat, "a", "90k")
    assert said(seat) == ["90k"]
    assert log_of(seat).turns[-1].meta["fault"]


def test_the_rules_stand_in_for_a_missing_model_and_say_so(take_seat):
    seat = take_seat()
    seat.chat.setup["understander"] = "deleted"
    seat.chat.save(update_fields=["setup"])
    messages.say(seat, "a", "90k")
    label = Label.objects.get(task="live")
    assert (label.source, label.meta["fallback_from"]) == ("rule", "deleted")


@pytest.mark.parametrize(
    ("limits", "ending", "status"),
    [
        ({"game_seconds": 5}, "time_limit", "no_deal"),
        ({"idle_seconds": 5}, "idle", "abandoned"),
        ({"away_seconds": 5}, "left", "abandoned"),
    ],
)
def test_the_server_keeps_each_limit_and_records_which(take_seat, limits, ending, status):
    seat = take_seat(limits=limits)
    assert due_chats(later(0)) == []
    assert due_chats(later(6)) == [seat.chat_id]
    keep_deadlines(seat.chat_id, later(6))
    chat = log_of(seat).chat
    assert (chat.ending, chat.dialogue.status, chat.due_at) == (ending, status, None)


def test_a_heartbeat_keeps_a_seat(take_seat):
    seat = take_seat(limits={"away_seconds": 5})
    due_chats(later(4), [seat.pk])
    keep_deadlines(seat.chat_id, later(6))
    assert not log_of(seat).ended


def test_nobody_is_blamed_for_the_time_that_the_server_was_down(take_seat):
    seat = take_seat(limits={"away_seconds": 5, "idle_seconds": 5, "game_seconds": 60})
    keep_deadlines(seat.chat_id, later(30), up_since=later(29))
    assert not log_of(seat).ended


def test_a_chat_ends_at_its_limit_of_turns(take_seat):
    seat = take_seat(limits={"turns": 4})
    messages.say(seat, "a", "60k")
    messages.say(seat, "b", "no car")
    log = log_of(seat)
    assert log.chat.ending == "turn_limit"
    assert log.unread is None


def test_two_people_can_agree_by_words_and_by_button(take_seats):
    employer, candidate = take_seats()
    messages.say(employer, "a", "90k, programmer")
    messages.say(candidate, "a", "ok")
    messages.offer(candidate, "b", "Working Hours", "9 hours")
    messages.offer(employer, "b", "Working Hours", "9 hours")
    messages.press(employer, "c", "sign")
    assert not log_of(employer).ended
    messages.press(candidate, "c", "sign")
    assert log_of(employer).chat.dialogue.outcome["terms"] == {
        "Salary": "90,000 USD",
        "Job Description": "Programmer",
        "Leased Car": "No agreement",
        "Pension Fund": "No agreement",
        "Promotion Possibilities": "No agreement",
        "Working Hours": "9 hours",
    }


def test_nobody_signs_terms_that_they_have_not_seen(take_seats):
    employer, candidate = take_seats()
    messages.say(employer, "a", "90k, programmer, 9 hours, with a car")
    messages.say(candidate, "a", "90k, programmer, 9 hours")
    messages.say(candidate, "b", "a car is fine")
    with pytest.raises(InputError, match="Check the terms"):
        messages.press(employer, "b", "sign", seen=2)


def test_whoever_owes_the_reply_is_the_idle_one(take_seats):
    employer, _ = take_seats(limits={"idle_seconds": 5})
    messages.say(employer, "a", "Hello?")
    keep_deadlines(employer.chat_id, later(6))
    log = log_of(employer)
    assert log.chat.ended_by == "candidate"
    assert worker_state(log, "employer")["result"]["message"] == "Your partner stopped answering."


def test_one_side_cannot_flood_the_chat(take_seats):
    employer, _ = take_seats()
    for key in range(messages.MAX_IN_A_ROW):
        messages.say(employer, str(key), "hey")
    with pytest.raises(InputError, match="wait for your partner"):
        messages.say(employer, "more", "hey")


def asked_to_rephrase_a_yes(take_seat):
    """A worker who could sign, has said yes to one more term, and is asked to say that again."""
    seat = take_seat(agent={"rephrase": True})
    messages.say(seat, "a", "120,000, project manager and 8 hours")
    messages.say(seat, "b", "hello")
    assert "Offer" in log_of(seat).turns[-1].intents
    messages.say(seat, "c", "I agree")
    assert log_of(seat).turns[-1].meta["move"] == "rephrase"
    return seat


def test_a_message_sent_before_the_request_was_seen_is_no_rephrase(take_seat):
    seat = asked_to_rephrase_a_yes(take_seat)
    request = len(log_of(seat).turns) - 1
    messages.say(seat, "d", "What about promotion?", seen=request)
    assert "rephrases" not in log_of(seat).turns[request + 1].meta


def test_a_signature_does_not_slip_in_the_terms_of_a_held_message(take_seat):
    seat = asked_to_rephrase_a_yes(take_seat)
    with pytest.raises(InputError, match="Answer that first"):
        messages.press(seat, "d", "sign")
    messages.press(seat, "e", "walk_away")


def test_a_fault_in_the_rules_costs_neither_the_message_nor_the_chat(take_seat, monkeypatch):
    seat = take_seat()
    monkeypatch.setattr(Rules, "read", lambda *args: 1 / 0)
    messages.say(seat, "a", "90k")
    assert said(seat) == ["90k"]
    assert log_of(seat).turns[-1].meta["move"] == "clarify"
    assert Label.objects.get(task="live").meta == {"unsure": True, "fault": True}


def test_buttons_cannot_flood_the_chat_either(take_seats):
    employer, _ = take_seats()
    for key in range(messages.MAX_IN_A_ROW):
        messages.offer(employer, str(key), "Working Hours", "9 hours")
    with pytest.raises(InputError, match="wait for your partner"):
        messages.offer(employer, "more", "Working Hours", "9 hours")


def test_nobody_signs_terms_that_a_wizard_read_after_they_looked(take_seats, wizard):
    employer, candidate = take_seats(wizard={"understand": "suggest"})
    messages.say(employer, "a", "90k, programmer, 9 hours, with a car")
    messages.say(candidate, "a", "90k, programmer, 9 hours")
    stay_on_duty(employer.chat.project_id, wizard.pk, 4)
    messages.say(candidate, "b", "a car is fine")
    seen = worker_state(log_of(employer), "employer")["applied"]
    keep_deadlines(employer.chat_id, later(31))
    with pytest.raises(InputError, match="Check the terms"):
        messages.press(employer, "b", "sign", seen=seen)


def test_a_fault_in_the_wording_costs_neither_the_message_nor_the_chat(take_seat, monkeypatch):
    seat = take_seat()
    monkeypatch.setattr(type(realiser_of("templates")), "wordings", lambda *args: 1 / 0)
    messages.say(seat, "a", "90k")
    assert said(seat) == ["90k"]
    reply = log_of(seat).turns[-1]
    assert (reply.acts, reply.meta["fault"]) == ((), True)


def test_after_an_outage_a_wizard_has_a_moment_to_answer(take_seat, project, wizard):
    stay_on_duty(project.pk, wizard.pk, 4)
    seat = take_seat(wizard={"understand": "suggest"})
    messages.say(seat, "k", "90k")
    keep_deadlines(seat.chat_id, later(60), up_since=later(59))
    assert log_of(seat).step is not None
    keep_deadlines(seat.chat_id, later(70), up_since=later(59))
    assert log_of(seat).step is None
