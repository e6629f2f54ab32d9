from collection.live import messages
from collection.live.chats import end_chat
from collection.models import Chat
from collection.wizard.duty import stay_on_duty
from tests.harness.chats import log_of


def test_a_wizard_who_comes_back_gets_no_more_chats_than_they_serve(
    make_study, join, project, wizard
):
    study = make_study(conditions=[{"name": "arm", "chat": {"wizard": {"understand": "suggest"}}}])
    seats = [join(study).seats.get() for _ in range(4)]
    stay_on_duty(project.pk, wizard.pk, 2)

    def waiting(seats, key):
        for seat in seats:
            messages.say(seat, key, "how about 60k")
        return [log_of(seat).step is not None for seat in seats]

    assert waiting(seats, "first") == [True, True, False, False]
    end_chat(seats[0].chat_id, Chat.Ending.STOPPED)
    assert waiting(seats[2:], "second") == [True, False]
