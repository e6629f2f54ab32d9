"""The two strategies of the paper, and the measure of their effect."""

import pytest

from agents.balance import intent_counts, total_variation
from agents.dialogue import ACCEPT, GREET, MAIN_INTENTS, OFFER, QUERY, QUIT, REJECT, Act, Turn
from agents.policies.solicit import accept_probability
from tests.agents.tables import HOURS, JOB, SALARY, Table, offers


@pytest.mark.parametrize(
    ("counts", "distance"),
    [((163, 200, 102, 26), 0.239), ((137, 130, 78, 14), 0.244), ((840, 237, 241, 74), 0.353)],
)
def test_total_variation_of_table_2(counts, distance):
    counts = dict(zip(MAIN_INTENTS, counts, strict=True)) | {GREET: 29}
    assert round(total_variation(counts), 3) == distance


def test_an_intent_counts_once_a_turn_and_a_guess_not_at_all():
    turns = [
        Turn("a", acts=(Act(OFFER, "x", 1), Act(OFFER, "y", 2))),
        Turn("a", acts=(Act(REJECT),), meta={"unsure": True}),
        Turn("b", acts=(Act(QUERY),)),
    ]
    assert intent_counts(turns, "a") == {OFFER: 1}


def test_the_chance_of_soliciting_accept_follows_the_formula_without_rephrases():
    yes, no = (Turn("a", acts=(Act(intent),)) for intent in (ACCEPT, REJECT))
    again = Turn("a", acts=(Act(ACCEPT),), meta={"rephrases": 0})
    assert accept_probability([], "a") == 0.5
    assert accept_probability([yes, again, no, no, no], "a") == 0.75


def test_accept_is_solicited_with_the_partners_best_value_and_reject_with_its_own():
    openings = [Table(seed=seed, solicit=True).opening for seed in range(100)]
    seen = [(m.notes["solicited"], offers(m)[SALARY], m.notes["probability"]) for m in openings]
    assert set(seen) == {(ACCEPT, "60,000 USD", 0.5), (REJECT, "120,000 USD", 0.5)}
    assert 35 < seen.count((ACCEPT, "60,000 USD", 0.5)) < 65


def test_an_offer_is_passed_over_with_a_word_and_settled_once_all_issues_are_raised():
    table = Table(solicit=True)
    move = table.say(Act(OFFER, HOURS, "8 hours"))
    assert [act.intent for act in move.acts] == [OFFER]
    assert "8 hours" in table.text
    while len(table.board.table) < 6:
        assert table.board.offers_to("candidate") == {HOURS: "8 hours"}
        table.say(Act(ACCEPT))
    assert Act(ACCEPT, HOURS, "8 hours") in table.say(Act(ACCEPT)).acts


@pytest.mark.parametrize("again", [Act(OFFER, HOURS, "8 hours"), Act(QUERY, HOURS), Act(QUIT)])
def test_a_worker_who_insists_gets_an_answer(again):
    table = Table(solicit=True)
    table.say(Act(OFFER, HOURS, "8 hours"))
    assert Act(ACCEPT, HOURS, "8 hours") in table.say(again).acts


def test_a_rephrased_turn_is_linked_and_applied_once():
    table = Table(rephrase=True)
    request = table.say(Act(ACCEPT))
    assert (request.kind, request.notes["solicited"]) == ("rephrase", ACCEPT)
    assert table.board.agreed == {}
    assert offers(table.say(Act(ACCEPT))) == {JOB: "Project Manager"}
    assert table.turns[3].meta["rephrases"] == 1
    assert table.board.agreed == {SALARY: "120,000 USD"}


def test_a_refusal_survives_a_rephrase_about_something_else():
    table = Table(rephrase=True)
    table.say(Act(REJECT))
    table.type(Act(OFFER, JOB, "QA"))
    assert table.board.offers_by("candidate") == {}


@pytest.mark.parametrize("answer", [{}, {"unsure": True}])
def test_the_original_stands_when_the_rephrase_cannot_be_read(answer):
    table = Table(rephrase=True)
    table.say(Act(ACCEPT))
    assert table.say(*([Act(REJECT)] if answer else []), **answer).kind == "negotiate"
    assert SALARY in table.board.agreed


@pytest.mark.parametrize("act", [Act(OFFER, JOB, "QA"), Act(GREET), Act(QUIT)])
def test_offers_greetings_and_farewells_are_not_asked_for_at_the_start(act):
    assert Table(rephrase=True).say(act).kind == "negotiate"


def test_the_same_intent_is_not_asked_for_twice_running():
    table = Table(rephrase=True)
    for _ in range(4):
        table.say(Act(OFFER, HOURS, "10 hours"))
    kinds = [table.say(Act(QUERY, JOB)).kind for _ in range(4)]
    assert kinds == ["rephrase", "negotiate", "negotiate", "rephrase"]


@pytest.mark.parametrize("limit", [0, 2])
def test_requests_are_capped(limit):
    table = Table(rephrase=True, max_rephrases=limit)
    acts = [Act(QUERY, JOB), Act(REJECT), Act(OFFER, JOB, "QA")] * 8
    assert [table.say(act).kind for act in acts].count("rephrase") == limit
