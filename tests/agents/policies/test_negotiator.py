import random

import pytest

from agents.dialogue import ACCEPT, GREET, OFFER, QUERY, QUIT, REJECT, SIGN, Act, Turn
from agents.errors import InputError
from agents.games import game_of
from agents.policies import agent_of
from agents.policies.history import history_of
from agents.policies.position import Position
from tests.agents.tables import CAR, HOURS, JOB, PENSION, PROMOTION, SALARY, Table, offers

LOW_PAY, NO_CAR = Act(OFFER, SALARY, "60,000 USD"), Act(OFFER, CAR, "Without leased car")
ESSENTIALS = [
    Act(OFFER, SALARY, "120,000 USD"),
    Act(OFFER, JOB, "Project Manager"),
    Act(OFFER, HOURS, "8 hours"),
]


def price_game():
    def card(role, low, high):
        points = {"Price": {"1000": low, "2000": high}}
        return {"name": role, "role": role, "points": points, "reservation": 30}

    issues = [{"name": "Price", "range": {"low": 1000, "high": 2000, "unit": "EUR"}}]
    cards = [card("buyer", 100, 0), card("seller", 0, 100)]
    roles = ["buyer", "seller"]
    return game_of(
        "issues", {"name": "Bike", "roles": roles, "issues": issues, "scorecards": cards}
    )


@pytest.mark.parametrize(
    ("role", "pay"), [("candidate", "120,000 USD"), ("employer", "60,000 USD")]
)
def test_opens_with_a_greeting_and_its_best_value(role, pay):
    assert Table(speaker=role).opening.acts == (Act(GREET), Act(OFFER, SALARY, pay))


def test_saying_yes_to_everything_ends_in_a_summary_and_a_signature():
    table = Table()
    moves = [table.say(Act(ACCEPT)) for _ in range(6)]
    assert [(m.kind, m.event) for m in moves[-2:]] == [("negotiate", None), ("wrap_up", SIGN)]
    assert "120,000 USD" in table.text
    assert "8 hours" in table.text
    assert table.say().event is None
    assert "Sign" in table.text
    table.sign()
    assert table.game.outcome(table.turns).scores["candidate"] == 635


def test_accepts_the_good_part_of_an_offer_and_counters_the_bad():
    move = Table().say(Act(OFFER, HOURS, "8 hours"), NO_CAR)
    assert Act(ACCEPT, HOURS, "8 hours") in move.acts
    assert Act(REJECT, CAR, "Without leased car") in move.acts
    assert offers(move) == {CAR: "With leased car"}


def test_answers_every_turn_of_a_run():
    table = Table()
    table.type(Act(OFFER, HOURS, "8 hours"))
    table.type(Act(QUERY, PENSION))
    move = table.say()
    assert move.acts == (Act(ACCEPT, HOURS, "8 hours"), Act(OFFER, PENSION, "20%"))


def test_concedes_on_a_number_step_by_step_but_not_past_its_reservation():
    table = Table(price_game(), "seller")
    bids = [offers(table.say(Act(OFFER, "Price", 1111))).get("Price") for _ in range(25)]
    bids = [bid for bid in bids if bid]
    assert bids == sorted(bids, reverse=True)
    assert len(set(bids)) > 5
    assert bids[-1] == 1300
    assert "Walk away" in table.text
    assert table.say(Act(OFFER, "Price", 1301.5)).event == SIGN


def test_a_higher_concession_rate_gives_way_sooner():
    def goes_needed(concession):
        table = Table(price_game(), "seller", concession=concession)
        return next(n for n in range(99) if table.say(Act(OFFER, "Price", 1400)).event)

    assert goes_needed(3) < goes_needed(1) < goes_needed(0.3)


def test_chatter_buys_no_concession():
    table = Table()
    for _ in range(20):
        table.say(Act(GREET))
        table.say()
    assert set(history_of("candidate", table.turns).bids[SALARY]) == {"120,000 USD"}


def test_keeps_its_side_of_a_trade():
    table = Table()
    trade = table.say(Act(OFFER, HOURS, "9 hours"))
    assert trade.notes["in_return"] == {HOURS: "9 hours"}
    assert "9 hours" in table.text
    assert HOURS not in table.board.agreed
    assert Act(ACCEPT, HOURS, "9 hours") in table.say(Act(ACCEPT)).acts
    assert table.board.agreed == offers(trade) | {HOURS: "9 hours"}


def test_half_of_a_trade_cannot_be_taken():
    table = Table()
    [wanted] = offers(table.say(Act(OFFER, HOURS, "9 hours")))
    table.say(Act(ACCEPT, HOURS, "9 hours"), Act(REJECT, wanted))
    assert table.board.agreed == {}


def test_learns_what_matters_from_what_the_partner_repeats():
    table = Table(concession=0)
    for value in ("QA", "Programmer"):
        table.say(LOW_PAY, Act(OFFER, JOB, value))
    position = Position(table.game.view("candidate"), history_of("candidate", table.turns))
    assert position.priority(SALARY) > position.priority(PENSION) > position.priority(JOB)


@pytest.mark.parametrize("act", [Act(REJECT), NO_CAR, LOW_PAY])
def test_does_not_make_the_same_move_three_times_running(act):
    table = Table()
    moves = [table.say(act).acts for _ in range(20)]
    assert not any(a == b == c for a, b, c in zip(moves, moves[1:], moves[2:], strict=False))


def test_answers_queries():
    table = Table()
    assert offers(table.say(Act(QUERY, JOB))) == {JOB: "Project Manager"}
    table.say(Act(ACCEPT))
    assert table.say(Act(QUERY, JOB)).notes["recall"] == {JOB: "Project Manager"}
    assert len(offers(table.say(Act(QUERY)))) == 3


def test_a_question_is_no_reason_to_concede():
    table = Table(price_game(), "seller", concession=3)
    bid = offers(table.say(Act(OFFER, "Price", 1000)))
    assert offers(table.say(Act(QUERY))) == bid


def test_holds_the_partner_to_what_was_agreed():
    table = Table()
    table.say(Act(ACCEPT))
    move = table.say(LOW_PAY)
    assert (offers(move), move.notes["cue"]) == ({SALARY: "120,000 USD"}, "reopened")


def test_a_threat_to_leave_brings_a_concession_or_the_way_out():
    table = Table(price_game(), "seller")
    move = table.say(Act(QUIT))
    assert offers(move)["Price"] < 2000
    assert move.notes["cue"] == "last_concession"
    table.say(Act(QUIT))
    table.say(Act(QUIT))
    assert "Walk away" in table.text


def test_an_early_signature_is_told_what_is_missing():
    table = Table()
    table.say(*ESSENTIALS)
    move = table.sign()
    assert (move.event, move.notes["cue"]) == (None, "before_signing")
    assert offers(move) == {CAR: "With leased car"}


def test_signs_with_a_minor_issue_left_at_its_default():
    table = Table()
    table.say(*ESSENTIALS, Act(OFFER, CAR, "With leased car"), Act(OFFER, PENSION, "20%"))
    assert table.sign().event == SIGN
    assert table.game.outcome(table.turns).terms[PROMOTION] == "No agreement"


def test_asks_when_unsure_and_agrees_to_nothing():
    table = Table()
    move = table.say(Act(ACCEPT, SALARY), unsure=True)
    assert (move.kind, table.board.agreed) == ("clarify", {})


def test_lists_the_values_when_one_is_not_in_the_game():
    table = Table()
    assert table.say(unclear=SALARY).kind == "clarify"
    assert "60,000 USD, 90,000 USD or 120,000 USD" in table.text
    table.say(Act(ACCEPT))
    assert table.board.agreed == {}


def test_small_talk_leads_back_to_the_offer():
    table = Table()
    assert table.say().kind == "clarify"
    table.say(Act(ACCEPT))
    assert table.board.agreed == {SALARY: "120,000 USD"}


@pytest.mark.parametrize(
    ("speaker", "options", "message"),
    [
        ("candidate", {"name": "negotiater"}, "Did you mean “negotiator”"),
        ("boss", {}, "Unknown role"),
        ("candidate", {"concession": -1}, "concession"),
    ],
)
def test_bad_settings_are_named(speaker, options, message):
    with pytest.raises(InputError, match=message):
        agent_of(game_of("job"), speaker, **options)


def test_gives_a_reason_when_asked_why():
    game = game_of("job")
    demand = Act(OFFER, SALARY, "120,000 USD")
    turns = [Turn("candidate", "120k?", (demand,)), Turn("employer", "Why so much?", ())]
    move = agent_of(game, "candidate").move(game.view("candidate"), turns, random.Random(0))
    assert (move.notes["cue"], move.acts) == ("reason", (demand,))
