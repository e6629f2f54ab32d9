"""What a live chat needs of every understander."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.dialogue import ACCEPT, GREET, OFFER, QUERY, QUIT, REJECT, Act, Turn
from agents.games import game_of
from agents.understanding import LOADERS, understander_of
from agents.understanding.division.extras import READERS
from agents.understanding.understander import SURE
from tests.agents.tables import CAR, HOURS, JOB, SALARY, games
from tests.agents.travel import travel_games
from tests.harness.encoders import trained_encoder
from tests.training.samples import job_dialogues, trained

GAME = game_of("job")
DEMAND = [Turn("candidate", "I want 120,000.", (Act(OFFER, SALARY, "120,000 USD"),))]
NINETY = Act(OFFER, SALARY, "90,000 USD")


@pytest.fixture(
    scope="module", params=["rules", *(kind for kind in LOADERS if kind not in READERS)]
)
def understander(request, tmp_path_factory):
    if request.param == "rules":
        return understander_of()
    folder = tmp_path_factory.mktemp("model")
    if request.param == "roberta":
        trained_encoder(folder, job_dialogues(), request.getfixturevalue("tiny_encoder"))
    else:
        {"svm": trained}[request.param](folder, job_dialogues())
    return understander_of(folder)


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("90k", {NINETY}),
        ("how about ninety thousand?", {NINETY}),
        ("no car", {Act(OFFER, CAR, "Without leased car")}),
        ("i can offer progammer", {Act(OFFER, JOB, "Programmer")}),
        ("90k and 9 hours", {NINETY, Act(OFFER, HOURS, "9 hours")}),
        ("sounds good", {Act(ACCEPT)}),
        ("no way", {Act(REJECT)}),
        ("what hours do you want?", {Act(QUERY, HOURS)}),
        ("hello", {Act(GREET)}),
        ("I quit", {Act(QUIT)}),
    ],
)
def test_plain_messages_are_read_with_confidence(understander, text, acts):
    reading = understander.read(GAME, DEMAND, "employer", text)
    assert set(reading.acts) == acts
    assert reading.confidence >= SURE


@pytest.mark.parametrize("text", ["100k", "ok, 100,000 then", "I can pay $89,999"])
def test_a_value_outside_the_game_is_never_snapped_or_taken_for_a_yes(understander, text):
    reading = understander.read(GAME, DEMAND, "employer", text)
    assert reading.unclear == SALARY
    assert reading.confidence < SURE
    assert all(act.value is None for act in reading.acts)


@pytest.mark.parametrize("text", ["", "asdf qwer", "???", "the moon is a balloon", "manager"])
def test_gibberish_and_ambiguity_make_the_agent_ask(understander, text):
    assert understander.read(GAME, DEMAND, "employer", text).confidence < SURE


PIECES = (
    "no ok but not , . ? - % $ k 0 1 -5 9 10 1,00 90k 1e999 car pension amount choice v0x1 v1x0"
)
texts = st.text(max_size=300) | st.lists(st.sampled_from(PIECES.split()), max_size=25).map(" ".join)


@given(game=games, text=texts)
def test_any_text_gives_the_same_legal_acts_each_time(understander, game, text):
    reading = understander.read(game, (), game.speakers[0], text)
    assert [game.check_act(act) for act in reading.acts] == list(reading.acts)
    offered = [act.issue for act in reading.acts if act.intent == OFFER]
    assert len(offered) == len(set(offered))
    assert 0 <= reading.confidence <= 1
    assert understander.read(game, (), game.speakers[0], text) == reading


@pytest.mark.parametrize(
    "text", ["9" * 5000, "1 " + "billion " * 200, "\ud800\0²½٩٠", "1" + " k" * 900]
)
def test_absurd_numbers_are_no_offer(understander, text):
    reading = understander.read(GAME, (), "employer", text)
    assert reading.confidence < SURE


def test_plain_talk_has_acts_without_issues(understander):
    assert understander.read(None, (), "a", "no way").acts == (Act(REJECT),)


TRAVEL_PIECES = "ok no not add swap for spa surf usb hub how much off more % - k 0 8 8000 1e9 , . ?"


@given(
    game=travel_games,
    side=st.integers(0, 1),
    text=texts | st.lists(st.sampled_from(TRAVEL_PIECES.split()), max_size=12).map(" ".join),
)
def test_any_text_gives_legal_acts_in_the_travel_game(game, side, text):
    turns = [Turn("traveler", "", (Act("Negotiate price decrease", "price", 500),))]
    reading = understander_of().read(game, turns, game.speakers[side], text)
    assert [game.check_act(act) for act in reading.acts] == list(reading.acts)
    assert sum(act.issue == "price" for act in reading.acts) <= 1
