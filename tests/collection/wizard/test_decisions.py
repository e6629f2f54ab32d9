from datetime import timedelta

import pytest
from django.utils import timezone

from agents.dialogue import Act
from agents.errors import InputError
from collection.live import messages
from collection.live.deadlines import keep_deadlines
from collection.models import Duty, Label, Step
from collection.wizard import decisions
from collection.wizard.claims import claim
from collection.wizard.duty import stay_on_duty, wizard_capacity
from collection.wizard.wizard_view import chat_detail, chat_list
from negolab.models import Role
from negolab.projects.access import access_of
from tests.harness.chats import log_of

NINETY = Act("Offer", "Salary", "90,000 USD")


@pytest.fixture
def on_duty(project, member):
    def start(name, capacity=4):
        user = member(name, Role.WIZARD)
        stay_on_duty(project.pk, user.pk, capacity)
        return access_of(user, project.slug)

    return start


@pytest.fixture
def walt(on_duty):
    return on_duty("walt")


def ask(seat, text="90k"):
    messages.say(seat, f"k{len(log_of(seat).turns)}", text)
    return log_of(seat).step


def test_with_nobody_on_duty_the_reading_is_automatic_and_marked(take_seat):
    assert ask(take_seat(wizard={"understand": "manual"})) is None
    label = Label.objects.get(task="live")
    assert (label.source, label.meta) == ("rule", {"instead_of_wizard": "nobody_on_duty"})


@pytest.mark.parametrize(("acts", "verdict"), [([NINETY], "confirmed"), ([], "corrected")])
def test_the_game_runs_on_the_wizards_reading(take_seat, walt, acts, verdict):
    seat = take_seat(wizard={"understand": "suggest"})
    step = ask(seat)
    assert log_of(seat).agent_owes_reply
    for _ in range(2):
        decisions.interpret(walt, step.pk, "same", acts)
    label = Label.objects.get(task="live")
    assert (label.source, label.user, label.meta["suggestion"]) == ("human", walt.user, verdict)
    log = log_of(seat)
    assert (len(log.turns), log.turns[1].acts) == (3, tuple(acts))
    step.refresh_from_db()
    assert (step.status, step.wizard) == ("decided", walt.user)


def test_manual_mode_keeps_the_suggestion_from_the_wizard(take_seat, walt):
    seat = take_seat(wizard={"understand": "manual"})
    ask(seat)
    assert chat_detail(walt.project.pk, seat.chat_id)["step"]["reading"] is None


def test_on_the_deadline_the_automatic_reading_is_used_and_marked(take_seat, walt):
    seat = take_seat(wizard={"understand": "manual", "deadline_seconds": 5})
    step = ask(seat)
    assert log_of(seat).chat.due_at == step.deadline
    keep_deadlines(seat.chat_id, step.deadline)
    label = Label.objects.get(task="live")
    assert (label.source, label.meta) == ("rule", {"instead_of_wizard": "deadline"})
    assert not log_of(seat).agent_owes_reply
    with pytest.raises(InputError, match="Time ran out"):
        decisions.interpret(walt, step.pk, "late", [])


def test_two_wizards_share_the_load_longest_wait_first(take_seat, on_duty, walt, project):
    wanda, third = on_duty("wanda"), on_duty("will")
    first, second = (take_seat(wizard={"understand": "suggest"}) for _ in range(2))
    longest, _ = ask(second), ask(first)
    listed = chat_list(project.pk).shown_to(walt.user.pk)["chats"]
    assert [chat["id"] for chat in listed] == [second.chat_id, first.chat_id]
    assert claim(project.pk, walt.user.pk) == second.chat_id
    assert claim(project.pk, wanda.user.pk) == first.chat_id
    assert claim(project.pk, third.user.pk) is None
    with pytest.raises(InputError, match="Another wizard"):
        decisions.interpret(wanda, longest.pk, "a", [])

    Duty.objects.filter(wizard=walt.user).update(until=timezone.now() - timedelta(seconds=1))
    assert claim(project.pk, third.user.pk) == second.chat_id


def test_messages_in_a_row_are_each_read_before_one_reply(take_seat, walt):
    seat = take_seat(wizard={"understand": "suggest"})
    ask(seat, "hi")
    ask(seat)
    with pytest.raises(InputError, match="still being answered"):
        messages.press(seat, "s", "sign")
    for number in (1, 2):
        step = log_of(seat).step
        assert step.turn_number == number
        decisions.interpret(walt, step.pk, "k", [NINETY])
    assert [turn.speaker[0] for turn in log_of(seat).turns] == list("ceec")


def test_an_act_that_the_game_lacks_is_refused(take_seat, walt):
    step = ask(take_seat(wizard={"understand": "suggest"}))
    with pytest.raises(InputError, match="Did you mean “Salary”"):
        decisions.interpret(walt, step.pk, "a", [Act("Query", "Salery")])


def test_another_projects_wizard_can_neither_see_nor_answer(take_seat, walt, outsider):
    seat = take_seat(wizard={"understand": "suggest"})
    step, foreign = ask(seat), access_of(outsider, "other")
    assert chat_detail(foreign.project.pk, seat.chat_id) is None
    with pytest.raises(InputError, match="no such turn"):
        decisions.interpret(foreign, step.pk, "a", [])


def test_a_wizard_picks_a_wording_but_may_not_type_unless_allowed(take_seat, walt):
    seat = take_seat(wizard={"choose": "manual"})
    step = log_of(seat).step
    with pytest.raises(InputError, match="not change the reply"):
        decisions.choose(walt, step.pk, "a", "My own words")
    with pytest.raises(InputError, match="not change the reply"):
        decisions.reword(walt, step.pk, [NINETY])
    second = step.shown["wordings"][1]["text"]
    decisions.choose(walt, step.pk, "a", second)
    (row,) = log_of(seat).rows
    assert (row.text, row.source) == (second, "rule")
    assert Step.objects.get().chosen["wording"] == 1


def test_an_overridden_move_and_typed_words_are_credited_to_the_wizard(take_seat, walt):
    seat = take_seat(wizard={"choose": "manual", "override": True})
    step = log_of(seat).step
    with pytest.raises(InputError, match="before you sign"):
        decisions.reword(walt, step.pk, [NINETY], "sign")
    decisions.reword(walt, step.pk, [NINETY])
    assert all("90,000" in wording["text"] for wording in log_of(seat).step.shown["wordings"])
    decisions.choose(walt, step.pk, "a", "Ninety would do.")
    log = log_of(seat)
    assert (log.turns[0].text, log.turns[0].acts) == ("Ninety would do.", (NINETY,))
    assert log.rows[0].source == Label.objects.get().source == "human"


def test_a_new_message_replaces_the_reply_being_chosen(take_seat, walt):
    seat = take_seat(wizard={"choose": "suggest"})
    stale = log_of(seat).step
    fresh = ask(seat)
    with pytest.raises(InputError, match="moved on"):
        decisions.choose(walt, stale.pk, "a", stale.shown["wordings"][0]["text"])
    keep_deadlines(seat.chat_id, fresh.deadline)
    reply = log_of(seat).turns[-1]
    assert reply.text == fresh.shown["wordings"][0]["text"]
    assert reply.meta["instead_of_wizard"] == "deadline"


def test_capacity_counts_only_chats_that_need_a_wizard(take_seat, on_duty, project):
    assert wizard_capacity(project.pk) is None
    on_duty("walt", capacity=2)
    take_seat()
    take_seat(wizard={"understand": "suggest"})
    assert wizard_capacity(project.pk) == 1


def test_the_reply_stays_with_the_wizard_who_read_the_message(take_seat, project, on_duty):
    seat = take_seat(wizard={"understand": "suggest", "choose": "suggest"})
    reader, other = on_duty("rita"), on_duty("otto")
    decisions.interpret(reader, ask(seat).pk, "k", [NINETY])
    assert log_of(seat).step.kind == "choose"
    assert claim(project.pk, other.user.pk) is None
    assert claim(project.pk, reader.user.pk) == seat.chat_id
