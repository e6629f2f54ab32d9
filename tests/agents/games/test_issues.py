import json
import random

import pytest
from hypothesis import given

from agents.dialogue import ACCEPT, OFFER, REJECT, SIGN, WALK_AWAY, Act, Turn
from agents.errors import InputError
from agents.games import game_of
from agents.games.board import board_of
from tests.agents.tables import CAR, HOURS, JOB, SALARY, games, random_turn, seeds

GAME = game_of("job")
TERMS = {SALARY: "90,000 USD", JOB: "Programmer", HOURS: "9 hours"}
PACKAGE = Turn("candidate", "…", tuple(Act(OFFER, *term) for term in TERMS.items()))


def employer(*acts, **meta):
    return Turn("employer", "…", acts, meta=meta)


def signs(speaker):
    return Turn(speaker, event=SIGN)


@given(games, seeds)
def test_the_board_stays_consistent_whatever_is_said(game, seed):
    rng, turns = random.Random(seed), []
    while len(turns) < 40 and not (outcome := game.outcome(turns)):
        turns.append(random_turn(game, rng.choice(game.speakers), turns, rng))
        board = board_of(turns)
        first, second = (board.offers_by(speaker) for speaker in game.speakers)
        assert not board.agreed.keys() & (first | second).keys()
        assert not first.items() & second.items()
        assert board.agreed.items() <= board.table.items()
        json.dumps(game.panel(game.speakers[0], turns))
    if outcome:
        assert list(outcome.terms) == [issue.name for issue in game.domain.issues]
    again = game_of(game.name, game.scenario)
    assert again.panel(game.speakers[1], turns) == game.panel(game.speakers[1], turns)


def test_the_panel_shows_nothing_of_the_partners_scorecard_or_notes():
    scenario = json.loads(json.dumps(GAME.scenario))
    secret = scenario["scorecards"][1]
    secret["points"][SALARY]["90,000 USD"] = secret["reservation"] = secret["walk_away"] = 31337
    game = game_of("job", scenario)
    turns = [Turn("candidate", "…", PACKAGE.acts, meta={"solicited": 31337}), employer(Act(ACCEPT))]
    assert "31337" in json.dumps(game.panel("candidate", turns))
    assert game.panel("employer", turns) == GAME.panel("employer", turns)


def test_yes_but_accepts_only_the_rest():
    board = board_of([PACKAGE, employer(Act(ACCEPT), Act(OFFER, HOURS, "10 hours"))])
    assert board.agreed == {SALARY: "90,000 USD", JOB: "Programmer"}


def test_a_deal_needs_both_signatures_and_fills_in_defaults():
    turns = [PACKAGE, employer(Act(ACCEPT)), signs("employer")]
    assert GAME.outcome(turns) is None
    outcome = GAME.outcome([*turns, signs("candidate")])
    assert outcome.terms[CAR] == "No agreement"
    assert outcome.scores == {"employer": 420, "candidate": 330}


@pytest.mark.parametrize("change", [Act(REJECT, SALARY), Act(OFFER, CAR, "With leased car")])
def test_a_change_voids_a_signature(change):
    turns = [PACKAGE, employer(Act(ACCEPT)), signs("candidate"), employer(change)]
    assert GAME.outcome([*turns, signs("employer")]) is None


def test_signing_early_names_what_is_open():
    with pytest.raises(InputError, match="Salary, Job Description, Working Hours"):
        GAME.check_event("employer", SIGN, [PACKAGE])


def test_walking_away_pays_the_fallback():
    outcome = GAME.outcome([PACKAGE, Turn("employer", event=WALK_AWAY)])
    assert (outcome.status, outcome.scores) == ("no_deal", {"employer": 210, "candidate": 150})


def test_a_turn_is_not_lost_when_a_button_answers_the_rephrase_request():
    request = Turn("candidate", "…", (), meta={"move": "rephrase"})
    turns = [PACKAGE, employer(Act(ACCEPT)), request]
    assert board_of(turns).agreed == {}
    assert board_of([*turns, signs("employer")]).agreed == TERMS
