import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.dialogue import Act, Turn, as_seen_by, press
from agents.errors import InputError
from agents.games import game_of, new_game

GAME = game_of(
    "division",
    {
        "counts": {"book": 2, "hat": 3, "ball": 1},
        "values": {"a": {"book": 2, "hat": 0, "ball": 6}, "b": {"book": 1, "hat": 2, "ball": 2}},
    },
)


def enter(speaker, book, hat, ball):
    return press(speaker, "select", {"book": book, "hat": hat, "ball": ball})


@given(st.integers(0, 2**31))
def test_a_drawn_scenario_is_worth_ten_to_each_side_and_has_a_conflict(seed):
    game = new_game("division", seed)
    a, b = game.view("a"), game.view("b")
    assert a.worth(game.counts) == b.worth(game.counts) == 10
    assert 5 <= sum(game.counts.values()) <= 7
    assert all(a.values[item] or b.values[item] for item in game.counts)
    assert any(a.values[item] and b.values[item] for item in game.counts)


def test_the_table_counts_what_a_gets_whoever_speaks():
    turns = [
        Turn("a", "x", (Act("Request", "book", 2), Act("Offer", "hat", 3))),
        Turn("b", "x", (Act("Request", "book", 1), Act("Offer", "ball", 1))),
    ]
    assert GAME.table(turns) == {"book": 1, "hat": 0, "ball": 1}


def test_a_deal_needs_two_entries_that_fit_together():
    assert GAME.outcome([enter("a", 1, 0, 1)]) is None
    deal = GAME.outcome([enter("a", 1, 0, 1), enter("b", 1, 3, 0)])
    assert (deal.status, deal.scores) == ("deal", {"a": 8, "b": 7})
    clash = GAME.outcome([enter("a", 1, 0, 1), enter("b", 1, 2, 0)])
    assert (clash.status, clash.reason, clash.scores) == ("no_deal", "mismatched", {"a": 0, "b": 0})


def test_a_new_proposal_wipes_an_earlier_entry():
    turns = [enter("a", 1, 0, 1), Turn("b", "x", (Act("Request", "book", 2),)), enter("b", 2, 3, 0)]
    assert GAME.outcome(turns) is None


def test_pareto_optimality():
    assert GAME.is_pareto_optimal({"book": 1, "hat": 0, "ball": 1})
    assert not GAME.is_pareto_optimal({"book": 1, "hat": 1, "ball": 1})


@pytest.mark.parametrize(
    "entry",
    [None, {"book": 1}, {"book": 3, "hat": 0, "ball": 0}, {"book": "1", "hat": 0, "ball": 0}],
)
def test_an_impossible_entry_is_refused(entry):
    with pytest.raises(InputError):
        GAME.check_event("a", "select", [], entry)


def test_neither_the_partners_values_nor_their_entry_can_be_seen():
    turns = [enter("a", 1, 0, 1)]
    assert as_seen_by("b", turns)[0].meta == {}
    panel = GAME.panel("b", turns)
    assert [item["points"] for item in panel["items"]] == [1, 2, 2]
    assert (panel["entry"], panel["partner_entered"]) == (None, True)
