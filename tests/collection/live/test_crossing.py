"""A worker sends a second message before the reply to the first is on their screen."""

import pytest

from agents.dialogue import Act
from agents.games.board import board_of
from collection.live import messages
from collection.wizard import decisions
from collection.wizard.duty import stay_on_duty
from negolab.projects.access import access_of
from tests.harness.chats import log_of


@pytest.fixture
def twice(make_study, join):
    def send(game, first, second):
        seat = join(make_study(conditions=[{"name": "arm", "game": game}])).seats.get()
        seen = len(log_of(seat).turns)
        if game == "travel":
            first = first.format(log_of(seat).game.setting.list_price // 2)
        messages.say(seat, "first", first, seen=seen)
        messages.say(seat, "second", second, seen=seen + 1)
        log = log_of(seat)
        return log, next(turn for turn in log.turns if turn.text == second)

    return send


@pytest.mark.parametrize(
    ("game", "first"), [("job", "60k"), ("division", "i want it all"), ("travel", "i can pay ${}")]
)
def test_a_yes_accepts_nothing_that_was_unseen(twice, game, first):
    log, yes = twice(game, first, "ok deal")
    assert yes.meta["unsure"]
    assert log.turns[-1].meta["move"] == "clarify"
    assert not any(turn.event for turn in log.turns)


def test_the_rest_is_that_of_ones_own_offer(twice):
    log, _ = twice("division", "nah i need all the balls n all the hats", "u can hav the rest")
    said = [act for turn in log.turns if turn.speaker != log.agent for act in turn.acts]
    assert not [a for a in said if a.intent == "Offer" and a.issue in ("ball", "hat") and a.value]
    assert "book" in {act.issue for act in said if act.intent == "Offer"}


def test_an_offer_that_crosses_counts_as_usual(twice):
    _, offer = twice("job", "60k", "and 10 hours")
    assert offer.intents == ("Offer",)
    assert not offer.meta.get("unsure")


def test_a_wizard_who_confirms_the_yes_accepts_nothing_either(make_study, join, project, wizard):
    stay_on_duty(project.pk, wizard.pk, 4)
    chat = {"wizard": {"understand": "suggest"}}
    seat = join(make_study(conditions=[{"name": "arm", "chat": chat}])).seats.get()
    messages.say(seat, "early", "ok", seen=0)
    decisions.interpret(access_of(wizard, project.slug), log_of(seat).step.pk, "k", [Act("Accept")])
    assert board_of(log_of(seat).turns).agreed == {}
