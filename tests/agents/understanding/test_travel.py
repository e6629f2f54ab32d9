"""The rules of the travel game, on text as workers type it."""

import pytest

from agents.dialogue import ACCEPT, GREET, REJECT, Act, Dialogue, Turn
from agents.games.travel import acts as a
from agents.understanding import understander_of
from agents.understanding.replay import understood
from agents.understanding.understander import SURE
from tests.agents.travel import BEACH, CABANA, CRUISE, SPA, SURF


def bid(price):
    return Act(a.DECREASE, a.PRICE, price)


def add(name):
    return Act(a.ADD, a.AMENITIES, name)


def remove(name):
    return Act(a.REMOVE, a.AMENITIES, name)


QUOTED = [Turn(a.AGENT, "", (Act(a.TELL_PRICE, a.PRICE, 9350),))]
PROPOSED = [
    *QUOTED,
    Turn(a.TRAVELER, "", (bid(7000),)),
    Turn(a.AGENT, "", (remove(CABANA), Act(a.TELL_PRICE, a.PRICE, 8650))),
]


def read(text, turns=QUOTED, speaker=a.TRAVELER):
    return understander_of().read(BEACH, turns, speaker, text)


@pytest.mark.parametrize(
    "text",
    [
        *("8.5k", "8 500", "8.500 $", "how bout 8,5k?", "eight thousand five hundred", "8.5"),
        *("9350 is too much, 8500", "8500 not 9350", "i cant go above $8,500", "850 off?"),
        *("8500 for 2 people and 7 nights", "i cant pay 9000 but 8500 is ok", "no more than 8500"),
    ],
)
def test_a_price_however_it_is_written(text):
    assert read(text).acts == (bid(8500),)


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("hi", [Act(GREET)]),
        ("ok", [Act(ACCEPT)]),
        ("no deal", [Act(REJECT)]),
        ("i wont accept that", [Act(a.DECREASE)]),
        ("i cant pay 9350", [Act(a.DECREASE)]),
        ("10% off?", [bid(8415)]),
        ("deal if you add spa", [add(SPA)]),
        ("throw in the spa", [add(SPA), bid(9350)]),
        ("can you add the spa for 500?", [add(SPA)]),
        ("remvoe the cabanna", [remove(CABANA)]),
        ("dont remove the cabana", [add(CABANA)]),
        ("swap surf for spa", [remove(SURF), add(SPA)]),
        ("swap spa for surf", [remove(SURF), add(SPA)]),
        ("spa instead of the boat, 8k", [remove(CRUISE), add(SPA), bid(8000)]),
        ("dont need surfing or the cruise but want spa", [remove(SURF), remove(CRUISE), add(SPA)]),
        ("how much is the spa", [Act(a.ASK_PRICE, a.AMENITIES, SPA)]),
        ("does it include the spa?", [Act(a.ASK_CLARIFICATION, a.TOPIC, SPA)]),
        ("great, is breakfast included?", [Act(a.ASK_CLARIFICATION, a.TOPIC, "Meals")]),
        ("not keen on boats", [Act(a.INFORM, a.DISLIKES, CRUISE)]),
        ("9350?", [Act(a.ASK_PRICE)]),
        ("thanks for including the cruise. 8k?", [bid(8000)]),
        ("i hate surfing so drop it", [Act(a.INFORM, a.DISLIKES, SURF), remove(SURF)]),
        ("whats included", [Act(a.ASK)]),
        ("ok let me think", []),
    ],
)
def test_messages_after_a_price(text, acts):
    reading = read(text)
    assert list(reading.acts) == acts and reading.confidence >= SURE


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("sure", [Act(a.CONSENT)]),
        ("yes remove the cabana", [Act(a.CONSENT)]),
        ("no thanks", [add(CABANA)]),
        ("ok, 7k", [Act(a.CONSENT), bid(7000)]),
        ("meet in the middle?", [bid(7475)]),
        ("meet in teh midle?", [bid(7475)]),
    ],
)
def test_a_yes_or_no_answers_the_change_before_the_price(text, acts):
    assert list(read(text, PROPOSED).acts) == acts


def test_it_means_the_amenity_that_was_just_explained():
    explained = Turn(a.AGENT, "", (Act(a.PROVIDE_CLARIFICATION, a.TOPIC, SPA),))
    assert read("nice, add it", [*QUOTED, explained]).acts == (add(SPA),)


def test_a_question_does_not_lose_the_change_that_waits():
    asked = Turn(a.TRAVELER, "", (Act(a.ASK_CLARIFICATION, a.TOPIC, CABANA),))
    answered = Turn(a.AGENT, "", (Act(a.PROVIDE_CLARIFICATION, a.TOPIC, CABANA),))
    assert read("keep it", [*PROPOSED, asked, answered]).acts == (add(CABANA),)


@pytest.mark.parametrize("text", ["", "asdf", "120,00", "-500", "9" * 5000, "add a helicopter"])
def test_what_cannot_be_trusted_makes_the_agent_ask(text):
    reading = read(text)
    assert reading.confidence < SURE and all(act.value is None for act in reading.acts)


def test_a_recorded_dialogue_gets_its_table():
    texts = [
        "hi, how much?",
        "It's $9,350.",
        "drop the surfing, 7.2k",
        "Not 7,200. I can do 8,400.",
    ]
    turns = tuple(Turn(a.SPEAKERS[n % 2], text) for n, text in enumerate(texts))
    dialogue = Dialogue("d", turns, "travel", {"package": "Beach Getaway"})
    tables = [turn.meta["table"] for turn in understood(dialogue, understander_of()).turns]
    assert [table.get("price") for table in tables] == [None, 9350, 7200, 8400]
    assert tables[-1]["amenities"] == [CRUISE, CABANA]
