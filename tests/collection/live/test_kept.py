"""What makes a turn fast must not change what it does."""

import asyncio

import pytest
from django.db import Error, connection, transaction

from agents.errors import InputError
from benchmarks.live.load import texts
from collection.live import kept, messages
from collection.live.changes import changing
from collection.live.database import in_commit, in_database
from collection.live.log import ChatLog
from collection.models import Dialogue, Turn
from tests.harness.chats import log_of, said

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def live():
    """Runs coroutines together, as sockets do, and returns their results or errors."""

    async def together(calls):
        return await asyncio.gather(*calls, return_exceptions=True)

    yield lambda *calls: asyncio.run(together(calls))
    asyncio.run(in_database(lambda: connection.close()))


def kept_log(chat_id):
    with kept.reading(chat_id) as log:
        return log


def test_a_kept_chat_goes_as_one_that_is_read_afresh_each_turn(take_seat, live, settings):
    settings.MESSAGES_A_MINUTE = 1000
    agent = {"solicit": True, "rephrase": True, "max_rephrases": 20}
    fast, slow = take_seat(agent=agent), take_seat(agent=agent)
    Turn.objects.all().delete()
    Dialogue.objects.update(seed=1)
    for number, text in enumerate(texts()[:40]):
        assert live(in_commit(messages.say, fast, str(number), text)) == [None]
        messages.say(slow, str(number), text)

    (log,), (again,) = (live(in_database(kept_log, fast.chat_id)) for _ in range(2))
    assert log is again and log.memory
    assert log.turns == log_of(fast).turns == log_of(slow).turns
    assert log.rows == log_of(fast).rows
    assert any(turn.meta.get("move") == "rephrase" for turn in log.turns)


def test_another_process_and_a_rollback_leave_no_stale_log(take_seat, live):
    seat = take_seat()

    def undone():
        with transaction.atomic():
            messages.say(seat, "b", "Never stored")
            transaction.set_rollback(True)

    live(in_commit(messages.say, seat, "a", "One"), in_database(undone))
    messages.say(seat, "c", "From elsewhere")
    assert live(in_commit(messages.say, seat, "d", "Three")) == [None]
    assert said(seat) == ["One", "From elsewhere", "Three"]


def test_writes_that_share_a_commit_fail_alone(take_seat, live):
    first, second = take_seat(), take_seat()

    def broken():
        with changing(first.chat_id), connection.cursor() as cursor:
            cursor.execute("SELECT * FROM nowhere")

    failures = {
        Error: broken,
        InputError: lambda: messages.press(first, "x", "explode"),
        OverflowError: lambda: Dialogue.objects.update(seed=2**70),
    }
    if connection.vendor != "sqlite":
        del failures[OverflowError]
    for number, (kind, failing) in enumerate(failures.items()):
        _, one, two, resent, failure = live(
            # It keeps the thread busy while the others gather.
            in_database(lambda: [ChatLog.load(first.chat_id) for _ in range(20)]),
            in_commit(messages.say, first, f"a{number}", "Hello"),
            in_commit(messages.say, second, f"b{number}", "Hi"),
            in_commit(messages.say, second, f"b{number}", "Hi"),
            in_commit(failing),
        )
        assert (one, two, resent) == (None, None, None)
        assert isinstance(failure, kind)
    assert (said(first), said(second)) == (["Hello"] * len(failures), ["Hi"] * len(failures))
