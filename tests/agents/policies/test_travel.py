"""The manners of the travel agent, and what any agent of the travel game is allowed."""

import pytest

from agents.dialogue import ACCEPT, SIGN, Act, Turn, press
from agents.errors import InputError
from agents.games.travel import acts as a
from agents.policies.travel.allowed import fault_in
from tests.agents.travel import BEACH, CABANA, SPA, SURF, Counter


def priced(intent, price):
    return Act(intent, a.PRICE, price)


def test_it_opens_with_the_package_and_its_price():
    text = Counter().text
    assert "Beach Getaway" in text and "the sunset cruise" in text and "$9,350" in text


def test_it_concedes_step_by_step_and_closes_above_its_floor():
    counter, asks = Counter(), []
    for bid in ("7.6k", "7,800", "8000", "8100", "8150", "8200"):
        move = counter.say(bid)
        asks.append(counter.standing.ask)
        if move.event:
            break
    assert len(asks) > 2 and asks == sorted(set(asks), reverse=True)
    assert (move.acts[0].intent, move.event) == (ACCEPT, SIGN)
    outcome = BEACH.outcome([*counter.turns, press(a.TRAVELER, SIGN)])
    assert outcome.scores == {"agent": asks[-1] - 7500, "traveler": 8200 - asks[-1]}


def test_one_insulting_bid_does_not_win_the_whole_margin():
    counter = Counter()
    counter.say("$1")
    assert counter.standing.ask > 8500


def test_a_repeated_bid_gets_a_hold_and_then_a_cheaper_package():
    counter = Counter()
    counter.say("6000")
    assert counter.say("6000").acts[0].intent == a.NO_CHANGE
    assert Act(a.REMOVE, a.AMENITIES, CABANA) in counter.say("6000").acts
    counter.say("no thanks")
    assert counter.standing.amenities == BEACH.package.included


def test_it_answers_questions_from_the_catalogue():
    counter = Counter()
    counter.say("whats the spa? and is breakfast included?")
    assert "sauna" in counter.text and "$800" in counter.text and "buffet" in counter.text
    counter.say("can i add a helicopter")
    assert "the bike rental" in counter.text
    assert counter.standing.ask == 9350


def test_it_turns_tastes_into_a_swap():
    counter = Counter()
    move = counter.say("i love spas but i hate surfing")
    swap = (Act(a.REMOVE, a.AMENITIES, SURF), Act(a.ADD, a.AMENITIES, SPA))
    assert move.acts == (*swap, priced(a.TELL_PRICE, 9700))
    assert counter.say("sure").acts[0] == Act(a.CONSENT_RESPONSE)


def test_it_takes_no_more_than_it_asked():
    move = Counter().say("ok 93500")
    assert (move.acts, move.event) == ((priced(a.TELL_PRICE, 9350),), None)


def test_nobody_can_confirm_beyond_their_limit():
    with pytest.raises(InputError, match="over your budget of \\$8,200"):
        BEACH.check_event(a.TRAVELER, SIGN, [])


TALK = [
    Turn(a.TRAVELER, "", (priced(a.DECREASE, 7000),)),
    Turn(a.AGENT, "", (priced(a.INCREASE, 8800),)),
    Turn(a.TRAVELER, "", (priced(a.DECREASE, 7800),)),
]


@pytest.mark.parametrize(
    ("acts", "fault"),
    [
        ([priced(a.INCREASE, 8400)], None),
        ([Act(ACCEPT)], None),
        ([Act(a.ADD, a.AMENITIES, SPA), priced(a.TELL_PRICE, 9600)], None),
        ([priced(a.INCREASE, 7400)], "under the floor"),
        ([Act(a.ADD, a.AMENITIES, SPA), priced(a.TELL_PRICE, 8000)], "under the floor"),
        ([priced(a.INCREASE, 9000)], "takes back"),
        ([priced(a.INCREASE, 7600)], "gives away"),
        ([priced(ACCEPT, 8000)], "has not put forward"),
        ([priced(a.INCREASE, 8400), priced(a.TELL_PRICE, 8500)], "more than one"),
        ([Act(a.ADD, a.AMENITIES, "Yacht")], "Yacht"),
    ],
)
def test_what_an_agent_may_do(acts, fault):
    found = fault_in(BEACH.view(a.AGENT), TALK, acts)
    assert found is None if fault is None else fault in found


def test_it_may_not_accept_a_bid_under_its_floor():
    assert "under the floor" in fault_in(BEACH.view(a.AGENT), TALK[:1], [Act(ACCEPT)])
